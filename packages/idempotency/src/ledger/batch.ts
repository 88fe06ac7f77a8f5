import { type Failure, failure, type ToolError, toFailure } from "@toolrail/error-shape";
import { rejection } from "./answers.ts";
import { change } from "./change.ts";
import { claim, commit } from "./claim.ts";
import { opStates } from "./history.ts";
import { inspect, MOST_OPS, markOf, opsOf } from "./inspect.ts";
import { holding } from "./lease.ts";
import type { PlannedOp, WriteRecord } from "./record.ts";
import { firstReason, replay } from "./replay.ts";
import { rollBack } from "./roll-back.ts";
import { resend, written } from "./send.ts";
import type { Core, Write, Written } from "./types.ts";
import { write } from "./write.ts";

/** One operation. It is given the data of those before it, in order, and a throw fails the batch. */
export type BatchOp = { tool: string; handle?: string } & (
  | { read(earlier: unknown[]): Promise<unknown> }
  | { write(earlier: unknown[]): Omit<Write, "caller" | "key" | "tool">; has_inverse: boolean }
);

/** Operations that happen all together or, by undoing them, not at all. Others can see them half done. */
export type Batch = Pick<Write, "caller" | "key" | "args" | "account" | "prepare"> & {
  ops: BatchOp[];
  /** Goes ahead although a failure might leave part of it standing. */
  allow_irreversible?: boolean;
  /** Stops it between operations. The rollback is not cancelled. */
  signal?: AbortSignal;
};

/** What one operation gave. */
export type OpResult = { tool: string; handle?: string; data: unknown };

/** The refusal for a batch that a late failure could leave half done. */
export function irreversibleOp({
  ops,
  allow_irreversible,
}: Pick<Batch, "ops" | "allow_irreversible">): Failure | undefined {
  const index = ops.slice(0, -1).findIndex((op) => "write" in op && !op.has_inverse);
  if (index < 0 || allow_irreversible) return undefined;
  return failure(
    "NOT_UNDOABLE",
    `Operation ${index} (${ops[index]?.tool}) has no inverse, so a later failure would leave it standing`,
    "Put it last, make it a call of its own, or pass allow_irreversible. Nothing was sent.",
    { path: `ops[${index}]` },
  );
}

export async function batch(core: Core, request: Batch): Promise<Written<OpResult[]> | Failure> {
  if (request.ops.length < 1 || request.ops.length > MOST_OPS) {
    return failure("INVALID_ARGUMENT", `A batch has 1 to ${MOST_OPS} operations`, "Call again with that many.", {
      path: "ops",
    });
  }
  // A key that has been used gets its answer, whatever has become of the inverses since.
  const isRepeat = request.key !== undefined && (await core.store.getByKey(request.caller ?? "local", request.key));
  const refusal = !isRepeat && irreversibleOp(request);
  if (refusal) return refusal;

  const ops = request.ops.map((op): PlannedOp => ({ tool: op.tool, handle: op.handle, is_read: "read" in op }));
  const claimed = await claim(core, { ...request, tool: "batch", ops });
  if (!claimed.ok) return claimed;
  if (!claimed.isNew) return repeat(core, claimed.record);

  return holding(core, claimed.record, async () => {
    const committed = await commit(core, claimed.record, request.prepare);
    return committed.ok ? run(core, committed.record, request) : committed;
  });
}

async function repeat(core: Core, record: WriteRecord): Promise<Written<OpResult[]> | Failure> {
  const answer = await replay<OpResult[]>(core, record);
  if (answer.ok || record.is_pruned) return answer;
  const interrupted = answer.error.code === "OUTCOME_UNKNOWN" && {
    message: `Batch ${record.id} was interrupted, and may be partly done`,
    next_step: `Do not send it again. ops has the state of each operation; undo ${record.id} rolls them back.`,
  };
  return { ok: false, error: { ...answer.error, ...interrupted, ops: await opStates(core, record) } };
}

async function run(core: Core, record: WriteRecord, request: Batch): Promise<Written<OpResult[]> | Failure> {
  const earlier: unknown[] = [];
  for (const [index, op] of request.ops.entries()) {
    const result = await runOp(core, record, request, index, earlier).catch(toFailure);
    if (!result.ok) return fail(core, record, { index, tool: op.tool, cause: result.error });
    earlier.push(result.data);
  }

  const data = request.ops.map(({ tool, handle }, index) => ({ tool, handle, data: earlier[index] }));
  const writes = await opsOf(core, record);
  const ops = structuredClone(record.ops ?? []);
  for (const write of writes.slice(0, -1)) {
    const standing = await inspect(core, write, "before_undo").catch(() => undefined);
    const planned = ops[write.position ?? -1];
    if (standing && planned) planned.left_as = markOf(standing);
  }
  const done = await finish(core, record, { state: "succeeded", reply: { data }, ops, note: undefined });
  return done
    ? written(done, data, false, firstReason(writes))
    : repeat(core, (await core.store.get(record.id)) ?? record);
}

async function runOp(core: Core, record: WriteRecord, request: Batch, position: number, earlier: unknown[]) {
  const op = request.ops[position] as BatchOp;
  if (request.signal?.aborted)
    return failure("CANCELLED", "The batch was cancelled", "Send it again if it is still wanted.");
  // After a long stall this process may have been taken for dead, and its batch rolled back.
  if ((await core.store.get(record.id))?.attempt !== record.attempt)
    return failure("CANCELLED", "The batch was taken over", "Tell a person.");
  if ("read" in op) return { ok: true as const, data: await op.read(earlier) };

  const step = {
    ...op.write(earlier),
    caller: record.caller,
    tool: op.tool,
    parent: record.id,
    position,
    isDistinct: record.key !== undefined,
  };
  let result = await write(core, step);
  const unknown =
    !result.ok && result.error.code === "OUTCOME_UNKNOWN" && (await core.store.get(String(result.error.write_id)));
  if (unknown && unknown.parent === record.id) result = (await resend(core, unknown, step)) ?? result;

  if (!result.ok || result.undoable || request.allow_irreversible || position === request.ops.length - 1) return result;
  const message = `it succeeded, but cannot be undone (${result.not_undoable}), so the batch stopped there`;
  return failure("NOT_UNDOABLE", message, "Tell a person: this operation still stands.");
}

async function fail(
  core: Core,
  record: WriteRecord,
  failed: { index: number; tool: string; cause: ToolError },
): Promise<Failure> {
  const { state, warnings } = await rollBack(core, record);
  const isClean = state === "undone";
  const { error } = failure(
    "BATCH_FAILED",
    `Operation ${failed.index} (${failed.tool}) failed: ${failed.cause.message}. ${isClean ? "Nothing of the batch is left" : "Part of the batch may still stand"}`,
    isClean
      ? "Fix that operation as cause says, then send the whole batch again."
      : "Do not send it again. ops has the state of each operation; tell a person.",
    {
      safe_to_retry: isClean,
      path: `ops[${failed.index}]`,
      failed_op: failed.index,
      cause: failed.cause,
      ...(warnings.length > 0 && { warnings }),
    },
  );
  const ended = await finish(core, record, { state: isClean ? "rejected" : state, error, note: error.message });
  return rejection(ended ?? record, { ...error, ops: await opStates(core, { ...record, error }) }, false);
}

function finish(core: Core, record: WriteRecord, fields: Partial<WriteRecord>) {
  return change(core, record, ({ state, attempt }) =>
    attempt === record.attempt && (state === "sent" || state === "unknown") ? fields : undefined,
  );
}
