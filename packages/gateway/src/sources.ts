import { setImmediate as nextTurn } from "node:timers/promises";
import { missingCredentials } from "./credentials.ts";
import type { RequestContext } from "./pipeline/types.ts";
import { visibilityFilter } from "./policy.ts";
import type { Result } from "./types.ts";

/** A namespace as one caller sees it, with the variables that its tools need and that are not set. */
export type SourceStatus = { name: string; tools: number; missing_credentials: string[] };

/** Lists the status of each namespace. It goes through every tool, so it is for a health check and not for each request. */
export async function sources(context: RequestContext): Promise<Result<SourceStatus[]>> {
  const data: SourceStatus[] = [];
  for (const { name, tools: limit } of await context.catalog.namespaces()) {
    const tools = await context.catalog.list({
      namespace: name,
      accept: visibilityFilter(context),
      limit,
      outlines: true,
    });
    const missing = await Promise.all(tools.map((tool) => missingCredentials(context, tool)));
    const missing_credentials = [...new Set(missing.flat())];
    if (tools.length > 0) data.push({ name, tools: tools.length, missing_credentials });
    // A server answers its other requests in between.
    await nextTurn();
  }
  return { ok: true, data };
}
