import { type Failure, failure, type ToolError, toFailure } from "@toolrail/error-shape";
import { rejection } from "./errors.ts";
import { loadOpStates } from "./history.ts";
import { hashStatus, inspect, loadMadeWrites, MAX_OPS, whyCannotUndo } from "./inspect.ts";
import type { PlannedOp, WriteRecord } from "./record.ts";
import { retryRecording } from "./retry-recording.ts";
import { rollBack } from "./roll-back.ts";
import { resend, toStoredReply, UNRECORDED, written } from "./send.ts";
import { SendError } from "./send-error.ts";
import type { Batch, BatchOp, Context, OpResult, Written } from "./types.ts";
import { updateRecord } from "./update-record.ts";
import { write } from "./write.ts";

/** The state of a running batch. */
type Run = {
  context: Context;
  record: WriteRecord;
  request: Batch<unknown>;
  /** The plan as the ledger has it. */
  ops: PlannedOp[];
  /** The data that each finished operation returned. */
  earlier: unknown[];
  /** The index of the operation that a failure would be attributed to. */
  at: number;
  /** Why the last write cannot be undone, after which nothing more may run. */
  notUndoable?: string;
};

export const toPlanned = (op: BatchOp): PlannedOp => ({ tool: op.tool, handle: op.handle, is_read: "read" in op });

/** Runs a batch whose record is `sent`, rolling it back if it fails. Returns undefined if another process has taken it over. */
export async function runBatch(
  context: Context,
  record: WriteRecord,
  request: Batch<unknown>,
): Promise<Written | Failure | undefined> {
  const run: Run = { context, record, request, ops: structuredClone(record.ops ?? []), earlier: [], at: 0 };
  const { conduct = inOrder(request.ops) } = request;
  let data: unknown;
  try {
    data = await conduct((op) => perform(run, op));
  } catch (thrown) {
    return fail(run, toFailure(thrown).error);
  }

  const writes = await loadMadeWrites(context, record);
  const ops = await markAsLeft(context, run.ops.slice(0, run.earlier.length), writes);
  const succeed = () => update(run, { state: "succeeded", reply: toStoredReply(data), ops, note: undefined });
  try {
    const done = await succeed();
    return done && written(done, data, false, whyCannotUndo(context, writes));
  } catch (error) {
    return { ...written(record, data, false, UNRECORDED), warnings: [retryRecording(context, error, succeed)] };
  }
}

/** Notes in `ops` how each write's object stands now, since a later operation may have changed it. */
export async function markAsLeft(context: Context, ops: PlannedOp[], writes: WriteRecord[]): Promise<PlannedOp[]> {
  for (const write of writes.slice(0, -1)) {
    const status = await inspect(context, write, "before_undo").catch(() => undefined);
    const planned = ops[write.position ?? -1];
    if (status && planned) planned.left_as = hashStatus(status);
  }
  return ops;
}

function inOrder(ops: BatchOp[]): NonNullable<Batch["conduct"]> {
  return async (perform) => {
    const results: OpResult[] = [];
    for (const op of ops) results.push({ tool: op.tool, handle: op.handle, data: await perform(op) });
    return results;
  };
}

async function perform(run: Run, op: BatchOp): Promise<unknown> {
  const position = run.earlier.length;
  if (run.notUndoable) {
    run.at = position - 1;
    const message = `${run.request.conduct ? "the write before it" : "it"} succeeded, but cannot be undone (${run.notUndoable}), so the batch stopped there`;
    throw new SendError("not_sent", failure("NOT_UNDOABLE", message, "Tell a person: that write still stands.").error);
  }
  run.at = position;
  const result = await runOp(run, op, position).catch(toFailure);
  run.earlier.push(result.ok ? result.data : undefined);
  if (!result.ok) throw new SendError("refused", result.error);
  run.at = position + 1;
  if ("not_undoable" in result && !run.request.allow_irreversible) run.notUndoable = result.not_undoable;
  return result.data;
}

async function runOp(run: Run, op: BatchOp, position: number) {
  const { context, record, request, earlier } = run;
  if (request.signal?.aborted)
    return failure("CANCELLED", "The batch was cancelled", "Send it again if it is still wanted.");
  if (position >= MAX_OPS) return failure("CANCELLED", `A batch has at most ${MAX_OPS} operations`, "Send fewer.");
  const planned = run.ops[position];
  const isPlanned = planned?.tool === op.tool && planned.handle === op.handle;
  if (!isPlanned) run.ops = [...run.ops.slice(0, position), toPlanned(op)];
  // After a long stall another process may have treated this one as dead, and rolled its batch back.
  const current = await (isPlanned ? context.store.get(record.id) : update(run, { ops: run.ops }));
  if (current?.attempt !== record.attempt) return failure("CANCELLED", "The batch was taken over", "Tell a person.");
  if ("read" in op) return { ok: true as const, data: await op.read(earlier) };

  const step = {
    ...(await op.write(earlier)),
    caller: record.caller,
    tool: op.tool,
    parent: record.id,
    position,
    isDistinct: record.key !== undefined,
  };
  const result = await write(context, step);
  const unknown =
    !result.ok && result.error.code === "OUTCOME_UNKNOWN" && (await context.store.get(String(result.error.write_id)));
  return (unknown && unknown.parent === record.id && (await resend(context, unknown, step))) || result;
}

async function fail(run: Run, cause: ToolError): Promise<Failure> {
  const { context, record, request, at, ops } = run;
  const { state, warnings } = await rollBack(context, record);
  const isUndone = state === "undone";
  // A write can report a failure without saying how much it had done by then.
  const isClean = isUndone && (cause.safe_to_retry || cause.code !== "UPSTREAM_ERROR");
  const [subject, advice] = request.conduct
    ? [record.tool, "Deal with the cause, then call again."]
    : [`Operation ${at} (${ops[at]?.tool})`, "Fix that operation, then send the whole batch again."];
  const { error } = failure(
    "BATCH_FAILED",
    `${subject} failed: ${cause.message}. ${isClean ? "Nothing of the batch is left" : "Part of the batch may still stand"}`,
    isClean ? advice : "Do not send it again. ops has the state of each operation; tell a person.",
    {
      safe_to_retry: isClean,
      ...(!request.conduct && { path: `ops[${at}]` }),
      failed_op: at,
      cause,
      ...(warnings.length > 0 && { warnings }),
    },
  );
  const ended = await update(run, { state: isUndone ? "rejected" : state, error, note: error.message });
  return rejection(ended ?? record, { ...error, ops: await loadOpStates(context, { ...record, ops, error }) }, false);
}

function update({ context, record }: Run, fields: Partial<WriteRecord>) {
  return updateRecord(context, record, ({ state, attempt }) =>
    attempt === record.attempt && (state === "sent" || state === "unknown") ? fields : undefined,
  );
}
