import { visibleTo } from "./steps/policy.ts";
import type { Result, Scope } from "./types.ts";

/** A namespace as one caller sees it, with the variables that its tools wait for. */
export type SourceStatus = { name: string; tools: number; missing_credentials: string[] };

/** It reads every tool, so it is for a health check and not for each request. */
export async function sources(scope: Scope): Promise<Result<SourceStatus[]>> {
  const data: SourceStatus[] = [];
  for (const { name, tools: limit } of await scope.catalog.namespaces()) {
    const tools = await scope.catalog.list({ namespace: name, accept: visibleTo(scope), limit });
    const needed = new Set(tools.flatMap(({ requires = [] }) => requires));
    const missing_credentials = [...needed].filter((variable) => !scope.credentials(variable));
    if (tools.length > 0) data.push({ name, tools: tools.length, missing_credentials });
  }
  return { ok: true, data };
}
