import { createGuard, fingerprint } from "@toolrail/idempotency";
import { passedLimit } from "@toolrail/schema-core/calls";
import { senderHashes } from "../credentials.ts";
import type { Middleware, ToolCall } from "../pipeline/types.ts";

/** Stops a request that has kept failing in the same way. */
export const repeatGuard: Middleware<ToolCall> = async (call, next) => {
  if (call.request.dry_run) return next();
  const { context, tools } = call;
  const { caller, settings, stores } = context;
  const key = call.request.idempotency_key;
  const args =
    call.kind === "batch"
      ? [call.request.ops, call.request.allow_irreversible]
      : [
          call.request.args ?? {},
          call.page,
          ...(call.request.unchecked ? ["unchecked"] : []),
          ...(call.request.save_to ? [call.request.save_to] : []),
        ];
  const guard = createGuard({ store: stores.guard, ...settings.repeat_guard });
  return guard(
    {
      caller,
      tool: call.kind === "batch" ? "batch" : (tools[0]?.name ?? call.name),
      // Arguments that are nested too deeply cannot be hashed. The plan will refuse them.
      args: passedLimit(args, { depth: 100 }) ?? args,
      scopes: [...new Set(tools.map(({ namespace }) => namespace))],
      is_write: tools.some(({ effect }) => effect !== "read"),
      async version() {
        const senders = await senderHashes(context, tools);
        return fingerprint(tools.map((tool, index) => [tool, senders[index]]));
      },
      isExempt: async () => key !== undefined && (await stores.ledger.getByKey(caller, key)) !== undefined,
    },
    next,
  );
};
