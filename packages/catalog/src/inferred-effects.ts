import type { Effect, Tool } from "@toolrail/schema-core";
import type { Catalog } from "@toolrail/schema-core/catalog";

const PAGE_SIZE = 1000;

/** A tool whose effect comes from its words rather than from its method. */
export type Inference = { tool: string; effect: Effect; reason: string };

export function inferencesIn(tools: Tool[]): Inference[] {
  return tools.flatMap(({ name, effect, effect_reason }) =>
    effect_reason ? { tool: name, effect, reason: effect_reason } : [],
  );
}

/** Lists the inferred effects of a whole catalog, a page at a time, since it may be too large to hold at once. */
export async function listInferences(catalog: Catalog): Promise<Inference[]> {
  const found: Inference[] = [];
  let page: Tool[] = [];
  do {
    page = await catalog.list({ after: page.at(-1)?.name, limit: PAGE_SIZE });
    found.push(...inferencesIn(page));
  } while (page.length === PAGE_SIZE);
  return found;
}
