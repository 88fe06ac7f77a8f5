import { fingerprint } from "@toolrail/idempotency";
import { type Tool, variablesOf } from "@toolrail/schema-core";
import type { Scope } from "./types.ts";

/** Tells apart the servers and credentials that a tool's name can stand for over time. */
export function accountOf(scope: Scope, { binding }: Tool): string {
  const secrets = binding.auth.flatMap(variablesOf).map(scope.credentials);
  // Twenty-four bits notice a change, and are too few to confirm a guess at a password.
  return `${serverOf({ binding })}.${fingerprint(secrets).slice(0, 4)}`;
}

export function serverOf({ binding }: Pick<Tool, "binding">): string {
  return fingerprint(binding.base_url).slice(0, 12);
}
