import { type Failure, failure, type ToolError, toFailure } from "@toolrail/error-shape";
import { inProgress, undoTrouble, unknownOutcome } from "./answers.ts";
import { catchUp } from "./catch-up.ts";
import { change, undoneFields } from "./change.ts";
import { handlerOf, inspect } from "./inspect.ts";
import { holding, leaseFrom } from "./lease.ts";
import { STANDING, type WriteRecord } from "./record.ts";
import { judge } from "./send-error.ts";
import type { Core, Standing, Undone } from "./types.ts";

const UNCHECKED = "The object could not be read, so neither other people's changes nor the result were checked.";

export function undone({ id }: WriteRecord, replayed: boolean, warnings: string[] = []): Undone {
  return { ok: true, data: { write_id: id, state: "undone" }, replayed, ...(warnings.length > 0 && { warnings }) };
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

/** Undoes one write that stands and has an inverse: look, send the inverse, look again. */
export async function undoWrite(core: Core, record: WriteRecord): Promise<Undone | Failure> {
  const handler = handlerOf(core, record);
  if (!handler) {
    return failure("NOT_UNDOABLE", `No inverse named ${record.inverse?.name} is registered`, "Tell a person.", {
      write_id: record.id,
    });
  }
  let standing: Standing | undefined;
  try {
    standing = await inspect(core, record, "before_undo");
  } catch (error) {
    return unreadable(record, error);
  }

  const moved = await change(core, record, ({ state, attempt }, now) => {
    if (!STANDING.includes(state) || attempt !== record.attempt) return undefined;
    if (standing?.state === "reverted") return undoneFields("It had been undone already, by other means.");
    if (standing?.state === "changed") return { state: "undo_conflict", note: conflictNote(standing) };
    return { state: "undoing", attempt: attempt + 1, lease: leaseFrom(core, now) };
  });
  if (!moved) return inProgress(record);
  if (moved.state === "undone") return undone(moved, false, [moved.note ?? ""]);
  if (moved.state === "undo_conflict") return undoTrouble(moved, { changes: standing?.changes });

  const run = () => handler.run(record.inverse?.input, { write_id: record.id, version: standing?.version });
  const { fields, cause, isChecked, isUnsent } = await holding(core, moved, () => runAndCheck(core, record, run));
  const note = () =>
    change(core, moved, ({ state, attempt }) =>
      attempt === moved.attempt && (state === "undoing" || state === "undo_unknown") ? fields : undefined,
    );
  const warnings = isChecked ? [] : [UNCHECKED];
  await note().catch((thrown) => warnings.push(catchUp(core, thrown, note)));

  const ended = { ...moved, ...fields };
  if (ended.state === "undone") return undone(ended, false, warnings);
  if (ended.state === "undo_unknown") return unknownOutcome(ended, { cause });
  if (cause && isUnsent) return { ok: false, error: { ...cause, write_id: record.id } };
  return undoTrouble(ended, cause && { status: cause.status, upstream: cause.upstream });
}

type Ending = { fields: Partial<WriteRecord>; cause?: ToolError; isChecked?: boolean; isUnsent?: boolean };

async function runAndCheck(core: Core, record: WriteRecord, run: () => Promise<unknown>): Promise<Ending> {
  const check = () => inspect(core, record, "after_undo").catch(() => undefined);
  try {
    await run();
  } catch (thrown) {
    const { delivery, error: cause } = judge(thrown, core.classify);
    if (cause.code === "UNDO_CONFLICT") return { fields: { state: "undo_conflict", note: cause.message }, cause };
    if (delivery === "not_sent") return { fields: { state: record.state }, cause, isUnsent: true };
    if (delivery === "refused") return { fields: { state: "undo_failed", note: cause.message }, cause };
    const isDone = (await check())?.state === "reverted";
    return isDone
      ? { fields: undoneFields(), isChecked: true }
      : { fields: { state: "undo_unknown", note: cause.message }, cause };
  }
  const after = await check();
  if (!after || after.state === "reverted") return { fields: undoneFields(), isChecked: after !== undefined };
  return { fields: { state: "undo_failed", note: "The inverse was accepted, but the object is not back as it was." } };
}

/** Settles an undo of unknown outcome, if reading the object shows that it happened. */
export async function settleUndo(core: Core, record: WriteRecord): Promise<Undone | Failure> {
  const standing = await inspect(core, record, "after_undo").catch(() => undefined);
  const settled =
    standing?.state === "reverted" &&
    (await change(core, record, ({ state }) => (state === "undo_unknown" ? undoneFields() : undefined)));
  return settled ? undone(settled, true) : unknownOutcome(record);
}
