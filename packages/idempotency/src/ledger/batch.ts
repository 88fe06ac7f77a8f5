import { type Failure, failure, toFailure } from "@toolrail/error-shape";
import { claim, commit } from "./claim.ts";
import { unavailable, unknownOutcome } from "./errors.ts";
import { loadOpStates } from "./history.ts";
import { MAX_OPS } from "./inspect.ts";
import { withLease } from "./lease.ts";
import type { WriteRecord } from "./record.ts";
import { replay } from "./replay.ts";
import { runBatch, toPlanned } from "./run-batch.ts";
import type { Batch, Context, Written } from "./types.ts";

/** Returns an error if an operation before the last has no inverse, because a later failure could not roll it back. */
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

export async function batch<Data>(context: Context, request: Batch<Data>): Promise<Written<Data> | Failure> {
  if ((request.ops.length < 1 && !request.conduct) || request.ops.length > MAX_OPS) {
    return failure("INVALID_ARGUMENT", `A batch has 1 to ${MAX_OPS} operations`, "Call again with that many.", {
      path: "ops",
    });
  }
  // A key that has been used replays its result, even if the inverses have changed since.
  try {
    const isRepeat =
      request.key !== undefined && (await context.store.getByKey(request.caller ?? "local", request.key));
    const refusal = !isRepeat && irreversibleOp(request);
    if (refusal) return refusal;
  } catch (error) {
    return unavailable(error);
  }

  const claimed = await claim(context, { ...request, tool: request.tool ?? "batch", ops: request.ops.map(toPlanned) });
  if (!claimed.ok) return claimed;
  if (!claimed.isNew) return repeat(context, claimed.record);

  return withLease(context, claimed.record, async () => {
    const committed = await commit(context, claimed.record, request.prepare);
    if (!committed.ok) return committed;
    const result = (await runBatch(context, committed.record, request).catch((thrown) =>
      // Operations may have been sent, so the store's own advice, to try again, would be wrong.
      unknownOutcome(committed.record, { cause: toFailure(thrown).error }),
    )) as Written<Data> | Failure | undefined;
    return result ?? repeat<Data>(context, (await context.store.get(claimed.record.id)) ?? committed.record);
  });
}

async function repeat<Data>(context: Context, record: WriteRecord): Promise<Written<Data> | Failure> {
  const answer = await replay<Data>(context, record);
  if (answer.ok || record.is_pruned) return answer;
  const interrupted = answer.error.code === "OUTCOME_UNKNOWN" && {
    message: `Batch ${record.id} was interrupted, and may be partly done`,
    next_step: `Do not send it again. ops has the state of each operation; undo ${record.id} rolls them back.`,
  };
  return { ok: false, error: { ...answer.error, ...interrupted, ops: await loadOpStates(context, record) } };
}
