import { fingerprint } from "@toolrail/idempotency";
import { isHttp, type Tool, variablesOf } from "@toolrail/schema-core";
import type { Scope } from "./types.ts";

/** Tells apart the servers and credentials that a tool's name can stand for over time. */
export function accountOf(scope: Scope, tool: Tool): string {
  const secrets = variablesUsedBy(tool).map(scope.credentials);
  // Twenty-four bits notice a change, and are too few to confirm a guess at a password.
  return `${serverOf(tool)}.${fingerprint(secrets).slice(0, 4)}`;
}

export function serverOf({ binding }: Tool): string {
  return fingerprint(binding.base_url).slice(0, 12);
}

/** With the optional ones, which `requires` leaves out. */
export function variablesUsedBy(tool: Tool): string[] {
  return isHttp(tool) ? tool.binding.auth.flatMap(variablesOf) : (tool.requires ?? []);
}
