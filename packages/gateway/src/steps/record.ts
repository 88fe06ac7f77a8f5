import { type BatchOp, createLedger, type Ledger, type Write, type Written } from "@toolrail/idempotency";
import { type Args, type Reply, type Tool, toPlainJson } from "@toolrail/schema-core";
import type { BeforeWrite } from "@toolrail/schema-core/undo";
import { senderOf } from "../account.ts";
import { requireCompleteResults } from "../batch/partial.ts";
import { isAllowed } from "../policy.ts";
import type { Scope, Success } from "../types.ts";
import { findInverse, planReadBefore } from "../undo/find.ts";
import { toolInverse, withinItsTask } from "../undo/handler.ts";
import { execute, orThrow, sendWrite } from "./execute.ts";

/** The ledger, with inverses that run under this request's policy and are not cancelled with it. */
export function ledgerOf(scope: Scope): Ledger {
  const inverses = {
    tool: withinItsTask((task) => toolInverse({ ...scope, task, signal: undefined, forceSignal: undefined })),
  };
  return createLedger({ ...scope.settings.ledger, store: scope.stores.ledger, inverses });
}

/** A checked call as a write for the ledger. `permit` runs once its key is held, and throws to hold it back. */
export async function toWrite(
  scope: Scope,
  tool: Tool,
  args: Args,
  permit?: () => Promise<void>,
): Promise<Write<Reply, BeforeWrite | undefined>> {
  const { idempotency } = tool;
  const needsBefore = await planReadBefore(scope, tool, args);
  const prepare = async () => {
    await permit?.();
    return needsBefore?.();
  };
  return {
    caller: scope.caller,
    tool: tool.name,
    args: toPlainJson(args),
    account: senderOf(scope, tool),
    resend_seconds: idempotency && idempotency.retention_hours * 3600,
    ...((permit || needsBefore) && { prepare }),
    send: ({ write_id, is_resend }) =>
      sendWrite(scope, tool, args, idempotency && { [idempotency.header]: write_id }, is_resend),
    ...(tool.undo && {
      inverse: (reply, before) => findInverse({ ...scope, signal: undefined }, { tool, args, reply, before }),
    }),
  };
}

/** A call as one operation of a batch, whose arguments may depend on what the earlier ones gave. `key` is the batch's. */
export function toBatchOp(
  scope: Scope,
  tool: Tool,
  handle: string | undefined,
  argsAfter: (earlier: unknown[]) => Args,
  key: string | undefined,
): BatchOp {
  const named = { tool: tool.name, handle };
  const noRetry = key !== undefined;
  if (tool.effect === "read")
    return { ...named, read: async (earlier) => orThrow(await execute(scope, tool, argsAfter(earlier), { noRetry })) };
  return {
    ...named,
    has_inverse: hasInverse(scope, tool),
    write(earlier) {
      requireCompleteResults(earlier);
      return toWrite(scope, tool, argsAfter(earlier)) as Promise<Write>;
    },
  };
}

/** Whether a write has an inverse, or a candidate for one, that the policy would let run. */
function hasInverse({ policies, task }: Scope, tool: Tool): boolean {
  return (tool.undo ?? []).some((undo) => {
    const inverse = undo.kind === "update" ? tool.name : undo.inverse?.tool;
    return inverse !== undefined && isAllowed(policies, inverse, task);
  });
}

/** What a result says about its write. */
export function writeFields(scope: Scope, tools: Tool[], { ok: _, data: __, ...fields }: Written): Omit<Success, "ok"> {
  const isForbidden = fields.undoable && !tools.every((tool) => tool.effect === "read" || hasInverse(scope, tool));
  return isForbidden ? { ...fields, undoable: false, not_undoable: "the policy does not allow its inverse" } : fields;
}
