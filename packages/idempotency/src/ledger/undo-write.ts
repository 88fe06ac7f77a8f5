import { setTimeout as sleep } from "node:timers/promises";
import { type Failure, failure, isRecord, type ToolError, toFailure } from "@toolrail/error-shape";
import { inProgress, undoError, unknownOutcome } from "./errors.ts";
import { assess, whyBlocked } from "./impact.ts";
import { findHandler, inspect, inspectWithRetry, isReversed } from "./inspect.ts";
import { newLease, withLease } from "./lease.ts";
import { IN_EFFECT, isBeingUndone, type WriteRecord } from "./record.ts";
import { retryRecording } from "./retry-recording.ts";
import { classifyThrown } from "./send-error.ts";
import type { Context, Impact, Standing, Undone } from "./types.ts";
import { undoneFields, updateRecord } from "./update-record.ts";

const UNCHECKED = "The object could not be read, so neither other people's changes nor the result were checked.";
const NOT_FINISHED =
  "The API has accepted the undo, and is still carrying it out. Undo again to see if it has finished.";
const NOT_FOLLOWED = "The API has accepted the undo, and will carry it out later.";
const NOT_FOUND =
  "Nothing was sent, because the object cannot be found. It may have finished, moved or been deleted, or be out of reach for a moment, so the write still counts as made.";
const ACCEPTED = { state: "undo_unknown", is_undo_accepted: true, note: NOT_FINISHED } as const;

/** The delays between reads of an object that an accepted inverse has not reversed yet. */
const POLL_DELAYS_MS = [100, 400, 1000];

export function undone(
  { id }: WriteRecord,
  replayed: boolean,
  warnings: string[] = [],
  state: Undone["data"]["state"] = "undone",
): Undone {
  return { ok: true, data: { write_id: id, state }, replayed, ...(warnings.length > 0 && { warnings }) };
}

export function conflictNote({ changes }: Standing): string {
  const fields = Object.keys(changes ?? {})
    .slice(0, 10)
    .join(", ")
    .slice(0, 200);
  return `Somebody has since changed ${fields || "it"}.`;
}

export function unreadable(record: WriteRecord, thrown: unknown): Failure {
  const { error } = toFailure(thrown);
  const message = `Nothing was undone, because the object could not be read first: ${error.message}`;
  return { ok: false, error: { ...error, message, safe_to_retry: true, write_id: record.id } };
}

/** Undoes one write: reads its object, sends the inverse, and reads again. `accepted` lists the doubts that a person accepted. */
export async function undoWrite(context: Context, record: WriteRecord, accepted: string[]): Promise<Undone | Failure> {
  const handler = findHandler(context, record);
  if (!handler) {
    return failure("NOT_UNDOABLE", `No inverse named ${record.inverse?.name} is registered`, "Tell a person.", {
      write_id: record.id,
    });
  }
  let status: Standing | undefined;
  let impact: Impact = {};
  try {
    status = await inspectWithRetry(context, record, "before_undo");
    if (!status || status.state === "intact") impact = await assess(context, record);
  } catch (error) {
    return unreadable(record, error);
  }
  if (status?.state === "missing") return undone(record, false, [NOT_FOUND], "not_found");

  const conflict = status?.state === "changed" ? conflictNote(status) : whyBlocked(impact, accepted);
  const moved = await updateRecord(context, record, ({ state, attempt }, now) => {
    if (!IN_EFFECT.includes(state) || attempt !== record.attempt) return undefined;
    if (status?.state === "reverted") return undoneFields("It had been undone already, by other means.");
    if (status?.state === "reverting") return ACCEPTED;
    if (conflict) return { state: "undo_conflict", note: conflict };
    return { state: "undoing", attempt: attempt + 1, lease: newLease(context, now), is_undo_accepted: undefined };
  });
  if (!moved) return inProgress(record);
  if (moved.state === "undone") return undone(moved, false, [moved.note ?? ""]);
  if (isBeingUndone(moved)) return undone(moved, false, [NOT_FINISHED], "undoing");
  if (moved.state === "undo_conflict") return undoError(moved, { changes: status?.changes });

  const run = () => handler.run(record.inverse?.input, { write_id: record.id, version: status?.version });
  const outcome = await withLease(context, moved, () => runAndCheck(context, record, run, status !== undefined));
  const { cause, isUnsent } = outcome;
  const warnings = [...(outcome.warnings ?? []), ...(impact.warnings ?? [])];
  const fields = outcome.fields.state === "undone" ? undoneFields(warnings.join(" ") || undefined) : outcome.fields;
  const save = () =>
    updateRecord(context, moved, ({ state, attempt }) =>
      attempt === moved.attempt && (state === "undoing" || state === "undo_unknown") ? fields : undefined,
    );
  await save().catch((thrown) => warnings.push(retryRecording(context, thrown, save)));

  const ended = { ...moved, ...fields };
  if (ended.state === "undone") return undone(ended, false, warnings);
  if (isBeingUndone(ended)) return undone(ended, false, [NOT_FINISHED, ...warnings], "undoing");
  if (ended.state === "undo_unknown") return unknownOutcome(ended, { cause });
  if (cause && isUnsent) return { ok: false, error: { ...cause, write_id: record.id } };
  return undoError(ended, cause && { status: cause.status, upstream: cause.upstream });
}

type UndoOutcome = { fields: Partial<WriteRecord>; cause?: ToolError; warnings?: string[]; isUnsent?: boolean };

async function runAndCheck(
  context: Context,
  record: WriteRecord,
  run: () => Promise<unknown>,
  isReadable: boolean,
): Promise<UndoOutcome> {
  let isAccepted: boolean;
  try {
    const result = await run();
    isAccepted = isRecord(result) && result.state === "reverting";
  } catch (thrown) {
    const { delivery, error: cause } = classifyThrown(thrown, context.classify);
    if (cause.code === "UNDO_CONFLICT") return { fields: { state: "undo_conflict", note: cause.message }, cause };
    if (delivery === "not_sent") return { fields: { state: record.state }, cause, isUnsent: true };
    if (delivery === "refused") return { fields: { state: "undo_failed", note: cause.message }, cause };
    const after = await inspectWithRetry(context, record, "after_undo").catch(() => undefined);
    if (isReversed(after)) return { fields: undoneFields() };
    if (after?.state === "reverting") return { fields: ACCEPTED };
    return { fields: { state: "undo_unknown", note: cause.message }, cause };
  }

  const after = await waitForReversal(context, record);
  if (isReversed(after)) return { fields: undoneFields() };
  if (after?.state === "reverting" || (isAccepted && isReadable)) return { fields: ACCEPTED };
  if (!after) return { fields: undoneFields(), warnings: isAccepted ? [NOT_FOLLOWED, UNCHECKED] : [UNCHECKED] };
  return { fields: { state: "undo_failed", note: "The inverse was accepted, but the object is not back as it was." } };
}

/** A delete can take a moment, and so can a read that shows it. */
async function waitForReversal(context: Context, record: WriteRecord): Promise<Standing | undefined> {
  const read = () => inspect(context, record, "after_undo").catch(() => undefined);
  let status = await read();
  for (const pause of POLL_DELAYS_MS) {
    if (!status || isReversed(status)) break;
    await sleep(pause);
    status = (await read()) ?? status;
  }
  return status;
}

/** Settles an undo that was unfinished or of unknown outcome, if reading the object shows that it has happened. */
export async function settleUndo(context: Context, record: WriteRecord): Promise<Undone | Failure> {
  const status = await inspectWithRetry(context, record, "after_undo").catch(() => undefined);
  const settled =
    isReversed(status) &&
    (await updateRecord(context, record, ({ state }) => (state === "undo_unknown" ? undoneFields() : undefined)));
  if (settled) return undone(settled, true);
  const isUnderWay = isBeingUndone(record) || status?.state === "reverting";
  return isUnderWay ? undone(record, true, [NOT_FINISHED], "undoing") : unknownOutcome(record);
}
