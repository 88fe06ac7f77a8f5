import type { Tool } from "@toolrail/schema-core";
import type { Entry } from "./entry.ts";

/** The `include` and `exclude` of a schema file that keep off what a client has switched off. */
export function toFilters({ enabledTools, disabledTools }: Entry, tools: Tool[]) {
  // A long or unusual name is changed in the catalog. One that is not listed is kept, since the tool may appear later.
  const inCatalog = (name: string) =>
    tools.find(({ binding }) => "tool" in binding && binding.tool === name)?.name ?? name;
  const exclude = enabledTools?.length === 0 ? ["*"] : disabledTools.map(inCatalog);
  return {
    ...(enabledTools?.length && { include: enabledTools.map(inCatalog) }),
    ...(exclude.length > 0 && { exclude }),
  };
}
