import type { Write } from "@toolrail/idempotency";
import type { Tool } from "@toolrail/schema-core";
import type { Scope } from "../types.ts";

/** Long enough for a client's time-out and a model's next turn, or for a person to settle a write and say so. */
const RECENT_SECONDS = 10 * 60;

/** The ledger's rule against a retry that it could not know by its key. `tools` are all that the request would run. */
export function duplicateRule(scope: Scope, tools: Tool[], key: string | undefined): Write["refuse_duplicate"] {
  const { allowDuplicates = key !== undefined, pretest } = scope;
  if (allowDuplicates || pretest || tools.every(isIdempotent)) return undefined;
  // A PATCH may append or increment. It has a derived inverse only if a read showed that it set the values it sent.
  const isUpdate = tools.length === 1 && tools[0]?.undo?.every(({ kind }) => kind === "update") === true;
  return {
    seconds: RECENT_SECONDS,
    unless: (inverse) => isUpdate && inverse?.name !== undefined && inverse.impossible === undefined,
  };
}

/** As HTTP defines it. Nothing says so of a function or of another server's tool. */
function isIdempotent({ effect, binding }: Tool): boolean {
  return effect === "read" || ("method" in binding && (binding.method === "PUT" || binding.method === "DELETE"));
}
