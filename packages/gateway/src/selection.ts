import { type Failure, nearest, ToolrailError } from "@toolrail/error-shape";
import { type Entry, unknownWrite } from "@toolrail/idempotency";
import type { Among, Catalog, Namespace } from "@toolrail/schema-core/catalog";
import type { RequestContext } from "./pipeline/types.ts";
import { matchesAny } from "./policy.ts";
import type { Selection, Settings } from "./types.ts";

/** A view of `catalog` with only the selected tools. Their steps and inverses are still found. Throws for an unknown selection. */
export function selectTools(catalog: Catalog, selection: Selection, { selections = {} }: Settings): Catalog {
  const patterns = typeof selection === "string" ? patternsNamed(selection, selections) : selection;
  const isSelected = (name: string) => matchesAny(patterns, name);
  const among = <Options extends Among>(options: Options): Options => ({
    ...options,
    accept: (name: string) => isSelected(name) && (options.accept?.(name) ?? true),
  });
  return {
    ...catalog,
    async lookup(name, options) {
      const tool = await catalog.lookup(name, options);
      return tool && (options?.isInner || isSelected(tool.name)) ? tool : undefined;
    },
    search: (query, options) => catalog.search(query, among(options)),
    list: (options) => catalog.list(among(options)),
    names: async (namespace) => (await catalog.names(namespace)).filter(isSelected),
    namespaces: () => listNamespaces(catalog, isSelected),
    // Problems would name files and tools outside the selection.
    problems: async () => [],
  };
}

/** The namespaces that have an accepted tool, each counting only those. */
export async function listNamespaces(catalog: Catalog, accept: (name: string) => boolean): Promise<Namespace[]> {
  const counts = new Map<string | undefined, number>();
  for (const name of (await catalog.names()).filter(accept)) {
    const [namespace] = name.split("_");
    counts.set(namespace, (counts.get(namespace) ?? 0) + 1);
  }
  const all = await catalog.namespaces();
  return all.filter(({ name }) => counts.has(name)).map((each) => ({ ...each, tools: counts.get(each.name) ?? 0 }));
}

/** Reports a write as unknown if it used a tool outside the request's selection. One caller may use several selections. */
export async function checkWriteInSelection(
  { catalog }: RequestContext,
  entry: Entry | undefined,
): Promise<Failure | undefined> {
  if (!entry) return undefined;
  for (const { tool } of (entry.tool === "batch" && entry.ops) || [entry]) {
    // It may have been renamed since.
    const { name = tool } = (await catalog.lookup(tool, { isInner: true })) ?? {};
    if (!(await catalog.lookup(name))) return unknownWrite(entry.write_id);
  }
  return undefined;
}

function patternsNamed(name: string, selections: Record<string, readonly string[]>): readonly string[] {
  const patterns = Object.hasOwn(selections, name) && selections[name];
  if (patterns) return patterns;
  const meant = nearest(name, Object.keys(selections));
  throw new ToolrailError(
    "UNKNOWN_SELECTION",
    `There is no selection named ${name.slice(0, 100)}${meant ? `; did you mean ${meant}?` : ""}`,
    "Ask a person to put it under selections in config.yaml.",
  );
}
