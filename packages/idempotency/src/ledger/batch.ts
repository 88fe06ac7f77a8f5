import { type Failure, failure, toFailure } from "@toolrail/error-shape";
import { unavailable, unknownOutcome } from "./answers.ts";
import { claim, commit } from "./claim.ts";
import { opStates } from "./history.ts";
import { MAX_OPS } from "./inspect.ts";
import { holding } from "./lease.ts";
import type { WriteRecord } from "./record.ts";
import { replay } from "./replay.ts";
import { runBatch, toPlanned } from "./run-batch.ts";
import type { Core, Write, Written } from "./types.ts";

/** One operation. It is given the data of those before it, in order, and a throw fails the batch. */
export type BatchOp = { tool: string; handle?: string } & (
  | { read(earlier: unknown[]): Promise<unknown> }
  | {
      write(
        earlier: unknown[],
      ): Omit<Write, "caller" | "key" | "tool"> | Promise<Omit<Write, "caller" | "key" | "tool">>;
      /** Said ahead, so that a batch which could not be rolled back is refused before it starts. */
      has_inverse: boolean;
    }
);

/** Operations that happen all together or, by undoing them, not at all. Others can see them half done. */
export type Batch<Data = OpResult[]> = Pick<
  Write,
  "caller" | "key" | "args" | "account" | "refuse_duplicate" | "prepare"
> & {
  /** Its name in the history, to which its key is bound. `batch` by default. */
  tool?: string;
  ops: BatchOp[];
  /**
   * Chooses the operations as it goes, of which `ops` is then only a forecast, and gives the batch's data. `perform` runs
   * one and throws its failure. Whatever `conduct` throws fails the batch.
   */
  conduct?(perform: (op: BatchOp) => Promise<unknown>): Promise<Data>;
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

export async function batch<Data>(core: Core, request: Batch<Data>): Promise<Written<Data> | Failure> {
  if ((request.ops.length < 1 && !request.conduct) || request.ops.length > MAX_OPS) {
    return failure("INVALID_ARGUMENT", `A batch has 1 to ${MAX_OPS} operations`, "Call again with that many.", {
      path: "ops",
    });
  }
  // A key that has been used gets its answer, whatever has become of the inverses since.
  try {
    const isRepeat = request.key !== undefined && (await core.store.getByKey(request.caller ?? "local", request.key));
    const refusal = !isRepeat && irreversibleOp(request);
    if (refusal) return refusal;
  } catch (error) {
    return unavailable(error);
  }

  const claimed = await claim(core, { ...request, tool: request.tool ?? "batch", ops: request.ops.map(toPlanned) });
  if (!claimed.ok) return claimed;
  if (!claimed.isNew) return repeat(core, claimed.record);

  return holding(core, claimed.record, async () => {
    const committed = await commit(core, claimed.record, request.prepare);
    if (!committed.ok) return committed;
    const result = (await runBatch(core, committed.record, request).catch((thrown) =>
      // Operations may have been sent, so the store's own advice, to try again, would be wrong.
      unknownOutcome(committed.record, { cause: toFailure(thrown).error }),
    )) as Written<Data> | Failure | undefined;
    return result ?? repeat<Data>(core, (await core.store.get(claimed.record.id)) ?? committed.record);
  });
}

async function repeat<Data>(core: Core, record: WriteRecord): Promise<Written<Data> | Failure> {
  const answer = await replay<Data>(core, record);
  if (answer.ok || record.is_pruned) return answer;
  const interrupted = answer.error.code === "OUTCOME_UNKNOWN" && {
    message: `Batch ${record.id} was interrupted, and may be partly done`,
    next_step: `Do not send it again. ops has the state of each operation; undo ${record.id} rolls them back.`,
  };
  return { ok: false, error: { ...answer.error, ...interrupted, ops: await opStates(core, record) } };
}
