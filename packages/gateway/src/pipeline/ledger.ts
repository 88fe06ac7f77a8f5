import { ToolrailError } from "@toolrail/error-shape";
import { type BatchOp, createLedger, type Ledger, type Write } from "@toolrail/idempotency";
import { type Args, type Reply, type Tool, toPlainJson } from "@toolrail/schema-core";
import { shorten } from "@toolrail/schema-core/calls";
import type { BeforeWrite } from "@toolrail/schema-core/undo";
import { isShared, yieldIfBusy } from "@toolrail/workers";
import { senderHash } from "../credentials.ts";
import { confirmByRules } from "../guards/send.ts";
import { measureInTurns } from "../heavy/measure.ts";
import { hasAllowedInverse, hasGuards, needsConfirmationIfIrreversible, withTaskGrants } from "../policy.ts";
import { findInverse, isRuledOut, planReadBefore } from "../undo/find.ts";
import { toolInverse, withinItsTask } from "../undo/handler.ts";
import { requireApproval } from "./authorize.ts";
import { execute, orThrow, sendWrite } from "./execute.ts";
import type { Authorize, RequestContext } from "./types.ts";

const MAX_HELD_MEGABYTES = 32;

const UNREADABLE = "It cannot be undone, because its object could not be read beforehand.";

/** The ledger for one request. Inverses run under the request's policy, but cancelling it does not cancel them. */
export function openLedger(context: RequestContext): Ledger {
  const uncancellable = { ...context, signal: undefined, forceSignal: undefined };
  const inverses = { tool: withinItsTask((task) => toolInverse(withTaskGrants(uncancellable, task))) };
  return createLedger({ ...context.settings.ledger, store: context.stores.ledger, inverses });
}

/**
 * Describes a checked call to the ledger. Once the ledger holds the key, it calls `prepare`, `send` and `inverse` in
 * that order. `task` names the task that the call is a step of, and is stored with the inverse.
 */
export async function toLedgerWrite(
  context: RequestContext,
  tool: Tool,
  args: Args,
  { authorize, task = context.task }: { authorize?: Authorize; task?: string },
): Promise<Write<Reply, BeforeWrite | undefined>> {
  const { idempotency } = tool;
  const readBefore = await planReadBefore(context, tool, args);
  await yieldIfBusy(context.caller);
  const prepare = async () => {
    await authorize?.();
    // A person is asked before the write counts as sent, so that a crash meanwhile leaves no unknown outcome.
    await confirmByRules(context, tool, args);
    const before = await readBefore?.();
    if (isRuledOut(tool, before) && needsConfirmationIfIrreversible(context.policies, tool)) {
      const question = { calls: [{ tool: tool.name, args }], warnings: [UNREADABLE] };
      await requireApproval(context, { tools: [tool], question }, tool.name);
    }
    return before;
  };
  return {
    caller: context.caller,
    tool: tool.name,
    args: toPlainJson(args),
    account: await senderHash(context, tool),
    resend_seconds: idempotency && idempotency.retention_hours * 3600,
    ...((authorize || readBefore || hasGuards(context.policies)) && { prepare }),
    send: ({ write_id, is_resend }) =>
      sendWrite(context, tool, args, idempotency && { [idempotency.header]: write_id }, is_resend),
    ...(tool.undo && {
      inverse: (reply, before) => findInverse({ ...context, signal: undefined }, { tool, args, reply, before }, task),
    }),
  };
}

type OperationOptions = {
  handle: string | undefined;
  /** Returns the arguments, which may depend on the replies of the earlier operations. */
  resolveArgs(earlier: unknown[]): Args | Promise<Args>;
  /** The idempotency key of the whole batch or task. */
  key: string | undefined;
  task?: string;
};

/** Describes one operation of a batch, or one step of a task, to the ledger. */
export function toLedgerOperation(
  context: RequestContext,
  tool: Tool,
  { handle, resolveArgs, key, task }: OperationOptions,
): BatchOp {
  const named = { tool: tool.name, handle };
  const noRetry = key !== undefined;
  const argsAfter = async (earlier: unknown[]) => {
    if (isShared()) await requireRoom(context.caller, earlier as (Reply | undefined)[]);
    return resolveArgs(earlier);
  };
  if (tool.effect === "read")
    return {
      ...named,
      read: async (earlier) => orThrow(await execute(context, tool, await argsAfter(earlier), { noRetry })),
    };
  return {
    ...named,
    has_inverse: hasAllowedInverse(context.policies, tool),
    async write(earlier) {
      requireCompleteResults(earlier as (Reply | undefined)[]);
      return toLedgerWrite(context, tool, await argsAfter(earlier), { task }) as Promise<Write>;
    },
  };
}

/**
 * Whether this key was used for the same tool before its effect changed from write to read. If so, the stored result is
 * replayed. If the ledger cannot be reached, the read goes ahead like any other.
 */
export async function isKeyOfEarlierWrite(context: RequestContext, tool: Tool, key: unknown): Promise<boolean> {
  if (typeof key !== "string") return false;
  try {
    return (await context.stores.ledger.getByKey(context.caller, key))?.tool === tool.name;
  } catch {
    return false;
  }
}

const replyBytes = new WeakMap<Reply, number>();

/** Throws if the replies so far fill the caller's share. They all stay in memory, and are stored as one record at the end. */
async function requireRoom(caller: string, earlier: (Reply | undefined)[]): Promise<void> {
  let total = 0;
  for (const reply of earlier) {
    if (!reply) continue;
    const bytes = replyBytes.get(reply) ?? (await measureInTurns(caller, reply));
    replyBytes.set(reply, bytes);
    total += bytes;
  }
  if (total <= MAX_HELD_MEGABYTES * 2 ** 20) return;
  throw new ToolrailError(
    "REPLY_TOO_LARGE",
    `It was not sent, because the replies before it are over ${MAX_HELD_MEGABYTES} MB together`,
    "Make the calls that have large replies one by one.",
  );
}

/** Throws if an earlier operation gave a partial result, since the next write may depend on all of it. */
function requireCompleteResults(earlier: (Reply | undefined)[]): void {
  const position = earlier.findIndex((reply) => reply?.partial);
  if (position < 0) return;
  throw new ToolrailError(
    "PARTIAL_RESULT",
    `It was not sent, because operation ${position} reported errors beside its result`,
    "Read that result in upstream, and make the calls that are still needed one by one.",
    { upstream: shorten(earlier[position]?.data) },
  );
}
