import { setTimeout as sleep } from "node:timers/promises";
import { type Failure, failure, isRecord, type ToolError, toFailure } from "@toolrail/error-shape";
import { inProgress, undoTrouble, unknownOutcome } from "./answers.ts";
import { catchUp } from "./catch-up.ts";
import { change, undoneFields } from "./change.ts";
import { assess, objection } from "./impact.ts";
import { handlerOf, inspect, inspectTwice, isReversed } from "./inspect.ts";
import { holding, leaseFrom } from "./lease.ts";
import { isBeingUndone, STANDING, type WriteRecord } from "./record.ts";
import { judge } from "./send-error.ts";
import type { Core, Impact, Standing, Undone } from "./types.ts";

const UNCHECKED = "The object could not be read, so neither other people's changes nor the result were checked.";
const NOT_FINISHED =
  "The API has accepted the undo, and is still carrying it out. Undo again to see if it has finished.";
const NOT_FOLLOWED = "The API has accepted the undo, and will carry it out later.";
const NOT_FOUND =
  "Nothing was sent, because the object cannot be found. It may have finished, moved or been deleted, or be out of reach for a moment, so the write still counts as made.";
const ACCEPTED = { state: "undo_unknown", is_undo_accepted: true, note: NOT_FINISHED } as const;

/** The pauses between looks at an object that an accepted inverse has not reversed yet. */
const PAUSES_MS = [100, 400, 1000];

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

/** Undoes one write that stands and has an inverse: look, send the inverse, look again. `accepted` are allowed doubts. */
export async function undoWrite(core: Core, record: WriteRecord, accepted: string[]): Promise<Undone | Failure> {
  const handler = handlerOf(core, record);
  if (!handler) {
    return failure("NOT_UNDOABLE", `No inverse named ${record.inverse?.name} is registered`, "Tell a person.", {
      write_id: record.id,
    });
  }
  let standing: Standing | undefined;
  let impact: Impact = {};
  try {
    standing = await inspectTwice(core, record, "before_undo");
    if (!standing || standing.state === "intact") impact = await assess(core, record);
  } catch (error) {
    return unreadable(record, error);
  }
  if (standing?.state === "missing") return undone(record, false, [NOT_FOUND], "not_found");

  const conflict = standing?.state === "changed" ? conflictNote(standing) : objection(impact, accepted);
  const moved = await change(core, record, ({ state, attempt }, now) => {
    if (!STANDING.includes(state) || attempt !== record.attempt) return undefined;
    if (standing?.state === "reverted") return undoneFields("It had been undone already, by other means.");
    if (standing?.state === "reverting") return ACCEPTED;
    if (conflict) return { state: "undo_conflict", note: conflict };
    return { state: "undoing", attempt: attempt + 1, lease: leaseFrom(core, now), is_undo_accepted: undefined };
  });
  if (!moved) return inProgress(record);
  if (moved.state === "undone") return undone(moved, false, [moved.note ?? ""]);
  if (isBeingUndone(moved)) return undone(moved, false, [NOT_FINISHED], "undoing");
  if (moved.state === "undo_conflict") return undoTrouble(moved, { changes: standing?.changes });

  const run = () => handler.run(record.inverse?.input, { write_id: record.id, version: standing?.version });
  const ending = await holding(core, moved, () => runAndCheck(core, record, run, standing !== undefined));
  const { fields, cause, isUnsent } = ending;
  const note = () =>
    change(core, moved, ({ state, attempt }) =>
      attempt === moved.attempt && (state === "undoing" || state === "undo_unknown") ? fields : undefined,
    );
  const warnings = [...(ending.warnings ?? []), ...(impact.warnings ?? [])];
  await note().catch((thrown) => warnings.push(catchUp(core, thrown, note)));

  const ended = { ...moved, ...fields };
  if (ended.state === "undone") return undone(ended, false, warnings);
  if (isBeingUndone(ended)) return undone(ended, false, [NOT_FINISHED, ...warnings], "undoing");
  if (ended.state === "undo_unknown") return unknownOutcome(ended, { cause });
  if (cause && isUnsent) return { ok: false, error: { ...cause, write_id: record.id } };
  return undoTrouble(ended, cause && { status: cause.status, upstream: cause.upstream });
}

type Ending = { fields: Partial<WriteRecord>; cause?: ToolError; warnings?: string[]; isUnsent?: boolean };

async function runAndCheck(
  core: Core,
  record: WriteRecord,
  run: () => Promise<unknown>,
  isReadable: boolean,
): Promise<Ending> {
  let isAccepted: boolean;
  try {
    const result = await run();
    isAccepted = isRecord(result) && result.state === "reverting";
  } catch (thrown) {
    const { delivery, error: cause } = judge(thrown, core.classify);
    if (cause.code === "UNDO_CONFLICT") return { fields: { state: "undo_conflict", note: cause.message }, cause };
    if (delivery === "not_sent") return { fields: { state: record.state }, cause, isUnsent: true };
    if (delivery === "refused") return { fields: { state: "undo_failed", note: cause.message }, cause };
    const after = await inspectTwice(core, record, "after_undo").catch(() => undefined);
    if (isReversed(after)) return { fields: undoneFields() };
    if (after?.state === "reverting") return { fields: ACCEPTED };
    return { fields: { state: "undo_unknown", note: cause.message }, cause };
  }

  const after = await waitForReversal(core, record);
  if (isReversed(after)) return { fields: undoneFields() };
  if (after?.state === "reverting" || (isAccepted && isReadable)) return { fields: ACCEPTED };
  if (!after) return { fields: undoneFields(), warnings: isAccepted ? [NOT_FOLLOWED, UNCHECKED] : [UNCHECKED] };
  return { fields: { state: "undo_failed", note: "The inverse was accepted, but the object is not back as it was." } };
}

/** A delete can take a moment, and so can a read that shows it. */
async function waitForReversal(core: Core, record: WriteRecord): Promise<Standing | undefined> {
  const look = () => inspect(core, record, "after_undo").catch(() => undefined);
  let standing = await look();
  for (const pause of PAUSES_MS) {
    if (!standing || isReversed(standing)) break;
    await sleep(pause);
    standing = (await look()) ?? standing;
  }
  return standing;
}

/** Settles an undo that was unfinished or of unknown outcome, if reading the object shows that it has happened. */
export async function settleUndo(core: Core, record: WriteRecord): Promise<Undone | Failure> {
  const standing = await inspectTwice(core, record, "after_undo").catch(() => undefined);
  const settled =
    isReversed(standing) &&
    (await change(core, record, ({ state }) => (state === "undo_unknown" ? undoneFields() : undefined)));
  if (settled) return undone(settled, true);
  const isUnderWay = isBeingUndone(record) || standing?.state === "reverting";
  return isUnderWay ? undone(record, true, [NOT_FINISHED], "undoing") : unknownOutcome(record);
}
