import { type Failure, failure } from "@toolrail/error-shape";
import { inProgress, undoError, unknownOutcome, unknownWrite } from "./errors.ts";
import { loadOpStates } from "./history.ts";
import { assessAll, describeOp } from "./impact.ts";
import { inspect, isAsLeft, whyCannotUndo } from "./inspect.ts";
import { newLease, recover, withLease } from "./lease.ts";
import { IN_EFFECT, IN_PROGRESS, isBeingUndone, type WriteRecord, whyNotUndoable } from "./record.ts";
import { loadCurrentOps, rollBack } from "./roll-back.ts";
import type { Context, Undone, UndoRequest } from "./types.ts";
import { conflictNote, settleUndo, undone, undoWrite, unreadable } from "./undo-write.ts";
import { undoneFields, updateRecord } from "./update-record.ts";

export async function undo(
  context: Context,
  { write_id, caller = "local", partial = false, allow }: UndoRequest,
): Promise<Undone | Failure> {
  if (typeof write_id !== "string") {
    return failure("INVALID_ARGUMENT", "A ledger's undo takes { write_id }", "Call again in that form.", {
      path: "write_id",
    });
  }
  const record = await recover(context, await context.store.get(write_id));
  if (record?.caller !== caller) return unknownWrite(write_id);
  if (record.state === "undone") return undone(record, true);
  if (IN_PROGRESS.includes(record.state)) return inProgress(record);
  if (!record.ops && record.state === "unknown") return unknownOutcome(record);
  if (!record.ops && record.state === "undo_unknown") return settleUndo(context, record);

  const writes = record.ops
    ? (await loadCurrentOps(context, record)).filter(({ state }) => IN_EFFECT.includes(state))
    : [record];
  const reason = whyNot(context, record, partial && record.ops ? [] : writes);
  if (reason) {
    const nextStep = record.parent
      ? `Undo ${record.parent}.`
      : `${record.ops ? "Pass partial: true to undo the other operations. " : ""}If it must be reversed, do that with other calls, or tell a person.`;
    return failure("NOT_UNDOABLE", `Write ${write_id} cannot be undone: ${reason}`, nextStep, { write_id });
  }

  const inverses = writes.flatMap((write) => (whyNotUndoable(write) ? [] : (write.inverse ?? [])));
  let impact: Awaited<ReturnType<typeof assessAll>>;
  try {
    impact = await assessAll(context, record, writes);
  } catch (error) {
    return unreadable(record, error);
  }
  const { conflict, doubts } = impact;
  const age_seconds = ((await context.store.now()) - record.created_at) / 1000;
  const refusal = await allow?.({ inverses, age_seconds, doubts });
  // A person may have taken long to answer, so each write is assessed again just before its inverse is sent.
  const accepted = allow ? doubts : [];
  return (
    refusal ??
    (record.ops
      ? undoBatch(context, record, writes, { conflict: partial ? undefined : conflict, accepted, partial })
      : undoWrite(context, record, accepted))
  );
}

function whyNot(context: Context, record: WriteRecord, writes: WriteRecord[]): string | undefined {
  if (record.parent) return "it is part of a batch, which is undone as one";
  if (record.state === "rejected") return "it was refused, and changed nothing";
  if (record.is_pruned) return whyNotUndoable(record);
  // A batch that never finished is rolled back as far as it can be. One that did is undone whole or not at all.
  return record.ops && !record.reply ? undefined : whyCannotUndo(context, writes);
}

async function undoBatch(
  context: Context,
  batch: WriteRecord,
  writes: WriteRecord[],
  assessed: { conflict?: string; accepted: string[]; partial: boolean },
): Promise<Undone | Failure> {
  const move = (from: WriteRecord, fields: (now: number) => Partial<WriteRecord>) =>
    updateRecord(context, from, ({ attempt, state }, now) =>
      attempt === from.attempt && state === from.state ? fields(now) : undefined,
    );

  // A batch that never finished is rolled back as far as its first conflict.
  let conflict = batch.reply && assessed.conflict;
  try {
    // Once part of it has been undone, its objects are no longer as it left them.
    if (batch.reply && !assessed.partial && !batch.is_stale && !isBeingUndone(batch))
      conflict ??= await findConflict(context, batch, writes);
  } catch (error) {
    return unreadable(batch, error);
  }
  const claimed = await move(batch, (now) =>
    conflict
      ? { state: "undo_conflict", note: conflict }
      : { state: "undoing", attempt: batch.attempt + 1, lease: newLease(context, now), is_undo_accepted: undefined },
  );
  if (!claimed) return inProgress(batch);
  if (conflict) return undoError(claimed);

  const { state, warnings, outcome, remaining } = await withLease(context, claimed, () =>
    rollBack(context, claimed, assessed.accepted, assessed.partial),
  );
  const ops = await loadOpStates(context, batch);
  const is_stale = batch.reply && ops.some((op) => op.state === "undone");
  const reason = state === "unknown" ? "An operation is of unknown outcome." : "Some operations have no inverse.";
  const isPartlyUndone = assessed.partial && !outcome && state !== "unknown";
  const unfinished: Partial<WriteRecord> = {
    state,
    is_stale,
    note: warnings.join(" ") || reason,
    ...(outcome === "undoing" && { state: "undo_unknown", is_undo_accepted: true }),
    ...((outcome === "not_found" || isPartlyUndone) && batch.reply && { state: "succeeded" }),
  };
  const fields = state === "undone" ? undoneFields(warnings.join(" ") || undefined) : unfinished;
  const ended = (await move(claimed, () => fields)) ?? { ...claimed, ...fields };
  if (outcome) return undone(ended, false, warnings, outcome);
  if (isPartlyUndone) {
    const positions = remaining.map(({ position }) => `Operation ${position}:`);
    const others = warnings.filter((warning) => !positions.some((start) => warning.startsWith(start)));
    return { ...undone(ended, false, others), data: { write_id: batch.id, state: "partly_undone", remaining } };
  }
  const open = (await loadCurrentOps(context, batch)).find(
    (op) => op.state === "unknown" || op.state === "undo_unknown",
  );
  const { error } = open ? unknownOutcome(open) : undoError(ended);
  return { ok: false, error: { ...error, write_id: batch.id, ops } };
}

/** Checks every object for other people's changes before anything is undone. */
async function findConflict(context: Context, batch: WriteRecord, writes: WriteRecord[]): Promise<string | undefined> {
  for (const write of writes) {
    const status = await inspect(context, write, "before_undo");
    if (status?.state === "changed" && !isAsLeft(batch, write, status)) {
      return describeOp(write, conflictNote(status));
    }
  }
  return undefined;
}
