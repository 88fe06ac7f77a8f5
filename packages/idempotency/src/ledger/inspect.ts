import { fingerprint } from "../fingerprint.ts";
import { type WriteRecord, whyNotUndoable } from "./record.ts";
import type { Context, Inspection, InverseHandler, Standing } from "./types.ts";

/** The maximum number of operations in one batch. */
export const MAX_OPS = 200;

export function findHandler(context: Context, { inverse }: WriteRecord): InverseHandler<unknown> | undefined {
  const name = inverse?.name;
  return name !== undefined && Object.hasOwn(context.inverses, name)
    ? (context.inverses[name] as InverseHandler<unknown>)
    : undefined;
}

/** Reads the status of a write's object. Returns undefined if it has no read-back, and throws if the read fails. */
export async function inspect(
  context: Context,
  record: WriteRecord,
  purpose: Inspection["purpose"],
): Promise<Standing | undefined> {
  const handler = findHandler(context, record);
  if (!handler?.inspect) return undefined;
  const undoneSince = () =>
    context.store.list({ caller: record.caller, states: ["undone"], after: record.id, limit: MAX_OPS });
  return handler.inspect(record.inverse?.input, { purpose, undoneSince });
}

/** Like `inspect`, but reads again if the object is not found, because a proxy or a replica can say so by mistake. */
export async function inspectWithRetry(context: Context, record: WriteRecord, purpose: Inspection["purpose"]) {
  const status = await inspect(context, record, purpose);
  return status?.state === "missing" ? inspect(context, record, purpose) : status;
}

/** Whether an object is as its inverse, which has been sent, should leave it. */
export const isReversed = (status?: Standing) => status?.state === "reverted" || status?.state === "missing";

/** A hash of an object's status. It distinguishes changes by a batch's later operations from changes by somebody else. */
export function hashStatus({ state, changes }: Standing): string {
  // Stored hashes do not distinguish `missing` from `reverted`.
  return fingerprint([state === "missing" ? "reverted" : state, changes]);
}

/** The records of a batch's writes, in order. */
export async function loadOps(
  context: Context,
  batch: WriteRecord,
  { summaries = false } = {},
): Promise<WriteRecord[]> {
  const limit = Math.max(MAX_OPS, batch.ops?.length ?? 0);
  const records = await context.store.list({ parent: batch.id, limit, summaries });
  return records.sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
}

/** The writes of a finished batch that were made. The batch may have continued after one that was refused. */
export async function loadMadeWrites(context: Context, batch: WriteRecord): Promise<WriteRecord[]> {
  return (await loadOps(context, batch)).filter(({ state }) => state !== "rejected");
}

/** Whether an operation's object is still as its batch left it. */
export function isAsLeft(batch: WriteRecord, op: WriteRecord, status: Standing): boolean {
  return batch.ops?.[op.position ?? -1]?.left_as === hashStatus(status);
}

/** The first reason why one of these writes cannot be undone, or an empty string if all of them can. */
export function whyCannotUndo(context: Context, writes: WriteRecord[]): string {
  for (const write of writes) {
    const reason =
      whyNotUndoable(write) ??
      (!findHandler(context, write) && `no inverse named ${write.inverse?.name} is registered`);
    if (reason) return write.parent ? `operation ${write.position} (${write.tool}): ${reason}` : reason;
  }
  return "";
}
