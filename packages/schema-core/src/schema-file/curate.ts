import { checkArguments } from "../arguments/check.ts";
import { isHttp } from "../http-binding.ts";
import { invalidSelect } from "../replies/select.ts";
import type { Tool } from "../tool.ts";
import { EntryFault } from "./declared-tool.ts";
import type { Curation, Paging } from "./format.ts";

/** `tool` with what its entry in a schema file says laid over it. Throws `EntryFault`. */
export function curate(original: Tool, curation: Curation): Tool {
  const { description, effect, examples, paging } = curation;
  const { undo, idempotency: inherited, ...tool } = original;
  const idempotency = curation.idempotency ?? inherited;
  for (const [index, example] of (examples ?? []).entries()) {
    const checked = checkArguments(tool, example);
    if (!checked.ok) throw new EntryFault(["examples", index], `is not a valid call: ${checked.error.message}`);
  }
  if (paging) checkPaging(paging, tool);
  const binding = paging !== undefined && isHttp(tool) ? { ...tool.binding, paging } : tool.binding;
  return {
    ...tool,
    ...(description && { description }),
    ...(effect && { effect }),
    ...(examples && { examples }),
    // A declared inverse is added later, once the tools that it names are known.
    ...(undo && curation.undo === undefined && { undo }),
    ...(idempotency && { idempotency }),
    binding,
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
