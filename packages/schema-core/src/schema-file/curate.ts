import { checkArguments } from "../arguments/check.ts";
import { invalidSelect } from "../replies/select.ts";
import type { Tool } from "../tool.ts";
import { EntryFault } from "./declared-tool.ts";
import type { Curation, Paging } from "./format.ts";

/** `tool` with what its entry in a schema file says laid over it. Throws `EntryFault`. */
export function curate(tool: Tool, { description, effect, examples, paging, undo }: Curation): Tool {
  for (const [index, example] of (examples ?? []).entries()) {
    const checked = checkArguments(tool, example);
    if (!checked.ok) throw new EntryFault(["examples", index], `is not a valid call: ${checked.error.message}`);
  }
  if (paging) checkPaging(paging, tool);
  return {
    ...tool,
    ...(description && { description }),
    ...(effect && { effect }),
    ...(examples && { examples }),
    ...(undo && { undo }),
    ...(paging !== undefined && { binding: { ...tool.binding, paging } }),
  };
}

function checkPaging(paging: Paging, tool: Tool): void {
  if (paging.param && !Object.hasOwn(tool.input.properties, paging.param)) {
    throw new EntryFault(["paging", "param"], `names ${paging.param}, which is not an argument of this tool`);
  }
  for (const key of ["next", "items"] as const) {
    const expression = paging[key];
    if (expression && invalidSelect(expression)) throw new EntryFault(["paging", key], "is not valid JMESPath");
  }
}
