import { fingerprint } from "@toolrail/idempotency";
import type { Tool } from "@toolrail/schema-core";
import { passedLimit } from "@toolrail/schema-core/calls";
import { senderOf } from "../account.ts";
import type { Result, Scope } from "../types.ts";

type Attempt = { name: string; tools: Tool[]; request: unknown; key: string | undefined };

/** Runs the rest of the pipeline, unless this very request has kept failing. */
export async function guarded(
  scope: Scope,
  { name, tools, request, key }: Attempt,
  run: () => Promise<Result>,
): Promise<Result> {
  if (scope.pretest) return run();
  const { caller } = scope;
  return scope.guard(
    {
      caller,
      tool: name,
      // Too deep to hash; the check of the arguments says so.
      args: passedLimit(request, { depth: 100 }) ?? request,
      scopes: [...new Set(tools.map(({ namespace }) => namespace))],
      is_write: tools.some(({ effect }) => effect !== "read"),
      version: () => fingerprint(tools.map((tool) => [tool, senderOf(scope, tool)])),
      isExempt: async () => key !== undefined && (await scope.stores.ledger.getByKey(caller, key)) !== undefined,
    },
    run,
  );
}
