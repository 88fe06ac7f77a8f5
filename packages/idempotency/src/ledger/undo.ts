import { type Failure, failure } from "@toolrail/error-shape";
import { inProgress, undoTrouble, unknownOutcome, unknownWrite } from "./answers.ts";
import { change, undoneFields } from "./change.ts";
import { opStates } from "./history.ts";
import { aboutOp, assessAll } from "./impact.ts";
import { firstReason, inspect, isAsLeft } from "./inspect.ts";
import { holding, leaseFrom, recovered } from "./lease.ts";
import { IN_PROGRESS, isBeingUndone, STANDING, type WriteRecord, whyNotUndoable } from "./record.ts";
import { currentOps, rollBack } from "./roll-back.ts";
import type { Core, Undone, UndoRequest } from "./types.ts";
import { conflictNote, settleUndo, undone, undoWrite, unreadable } from "./undo-write.ts";

export async function undo(core: Core, { write_id, caller = "local", allow }: UndoRequest): Promise<Undone | Failure> {
  if (typeof write_id !== "string") {
    return failure(
      "INVALID_ARGUMENT",
      "A ledger's undo takes { write_id }, and a gateway's the id alone",
      "Call again in that form.",
      { path: "write_id" },
    );
  }
  const record = await recovered(core, await core.store.get(write_id));
  if (record?.caller !== caller) return unknownWrite(write_id);
  if (record.state === "undone") return undone(record, true);
  if (IN_PROGRESS.includes(record.state)) return inProgress(record);
  if (!record.ops && record.state === "unknown") return unknownOutcome(record);
  if (!record.ops && record.state === "undo_unknown") return settleUndo(core, record);

  const writes = record.ops
    ? (await currentOps(core, record)).filter(({ state }) => STANDING.includes(state))
    : [record];
  const reason = whyNot(core, record, writes);
  if (reason) {
    const nextStep = record.parent
      ? `Undo ${record.parent}.`
      : "If it must be reversed, do that with other calls, or tell a person.";
    return failure("NOT_UNDOABLE", `Write ${write_id} cannot be undone: ${reason}`, nextStep, { write_id });
  }

  const inverses = writes.flatMap((write) => (whyNotUndoable(write) ? [] : (write.inverse ?? [])));
  let impact: Awaited<ReturnType<typeof assessAll>>;
  try {
    impact = await assessAll(core, record, writes);
  } catch (error) {
    return unreadable(record, error);
  }
  const { conflict, doubts } = impact;
  const age_seconds = ((await core.store.now()) - record.created_at) / 1000;
  const refusal = await allow?.({ inverses, age_seconds, doubts });
  // A person may have taken long to answer, so each write is assessed again just before its inverse is sent.
  const accepted = allow ? doubts : [];
  return (
    refusal ??
    (record.ops ? undoBatch(core, record, writes, { conflict, accepted }) : undoWrite(core, record, accepted))
  );
}

function whyNot(core: Core, record: WriteRecord, writes: WriteRecord[]): string | undefined {
  if (record.parent) return "it is part of a batch, which is undone as one";
  if (record.state === "rejected") return "it was refused, and changed nothing";
  if (record.is_pruned) return whyNotUndoable(record);
  // A batch that never finished is rolled back as far as it can be. One that did is undone whole or not at all.
  return record.ops && !record.reply ? undefined : firstReason(core, writes);
}

async function undoBatch(
  core: Core,
  batch: WriteRecord,
  writes: WriteRecord[],
  assessed: { conflict?: string; accepted: string[] },
): Promise<Undone | Failure> {
  const move = (from: WriteRecord, fields: (now: number) => Partial<WriteRecord>) =>
    change(core, from, ({ attempt, state }, now) =>
      attempt === from.attempt && state === from.state ? fields(now) : undefined,
    );

  // A batch that never finished is rolled back as far as its first conflict.
  let conflict = batch.reply && assessed.conflict;
  try {
    // Once part of it has been undone, its objects no longer stand as it left them.
    if (batch.reply && !batch.is_stale && !isBeingUndone(batch)) conflict ??= await findConflict(core, batch, writes);
  } catch (error) {
    return unreadable(batch, error);
  }
  const claimed = await move(batch, (now) =>
    conflict
      ? { state: "undo_conflict", note: conflict }
      : { state: "undoing", attempt: batch.attempt + 1, lease: leaseFrom(core, now), is_undo_accepted: undefined },
  );
  if (!claimed) return inProgress(batch);
  if (conflict) return undoTrouble(claimed);

  const { state, warnings, outcome } = await holding(core, claimed, () => rollBack(core, claimed, assessed.accepted));
  const ops = await opStates(core, batch);
  const is_stale = batch.reply && ops.some((op) => op.state === "undone");
  const reason = state === "unknown" ? "An operation is of unknown outcome." : "Some operations have no inverse.";
  const unfinished: Partial<WriteRecord> = {
    state,
    is_stale,
    note: warnings.join(" ") || reason,
    ...(outcome === "undoing" && { state: "undo_unknown", is_undo_accepted: true }),
    ...(outcome === "not_found" && batch.reply && { state: "succeeded" }),
  };
  const fields = state === "undone" ? undoneFields() : unfinished;
  const ended = (await move(claimed, () => fields)) ?? { ...claimed, ...fields };
  if (outcome) return undone(ended, false, warnings, outcome);
  const open = (await currentOps(core, batch)).find((op) => op.state === "unknown" || op.state === "undo_unknown");
  const { error } = open ? unknownOutcome(open) : undoTrouble(ended);
  return { ok: false, error: { ...error, write_id: batch.id, ops } };
}

/** Looks at everything before touching anything. */
async function findConflict(core: Core, batch: WriteRecord, writes: WriteRecord[]): Promise<string | undefined> {
  for (const write of writes) {
    const standing = await inspect(core, write, "before_undo");
    if (standing?.state === "changed" && !isAsLeft(batch, write, standing)) {
      return aboutOp(write, conflictNote(standing));
    }
  }
  return undefined;
}
