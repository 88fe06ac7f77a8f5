import { fingerprint } from "@toolrail/idempotency";
import { isHttp, type Tool } from "@toolrail/schema-core";
import { pinnedVariables } from "@toolrail/schema-core/calls";
import { variablesOf } from "@toolrail/schema-core/http";
import type { Scope } from "./types.ts";

/** Tells apart the servers and credentials that a tool's name can stand for over time. */
export function accountOf(scope: Scope, tool: Tool): string {
  return `${serverOf(tool)}.${markOf(scope, variablesUsedBy(tool))}`;
}

/** `accountOf`, and the pins: all that a request depends on beside its arguments. */
export function senderOf(scope: Scope, tool: Tool): string {
  const account = accountOf(scope, tool);
  const pins = tool.concealed?.pins ?? {};
  if (Object.keys(pins).length === 0) return account;
  return `${account}.${fingerprint(pins).slice(0, 12)}.${markOf(scope, pinnedVariables(tool))}`;
}

/** `senderOf` for the calls of a batch or a task together. */
export function sendersOf(scope: Scope, tools: Tool[]): string {
  return fingerprint([...new Set(tools.map((tool) => senderOf(scope, tool)))]).slice(0, 16);
}

/** Twenty-four bits notice a change in the variables' values, and are too few to confirm a guess at a password. */
export function markOf(scope: Scope, variables: string[]): string {
  return fingerprint(variables.map(scope.credentials)).slice(0, 4);
}

export function serverOf({ binding }: Tool): string {
  return fingerprint(binding.base_url).slice(0, 12);
}

/** Those that say who is calling: with the optional ones, which `requires` leaves out, and without the pinned ones. */
function variablesUsedBy(tool: Tool): string[] {
  if (isHttp(tool)) return tool.binding.auth.flatMap(variablesOf);
  return (tool.requires ?? []).filter((variable) => !pinnedVariables(tool).includes(variable));
}
