import { type Failure, failure } from "@toolrail/error-shape";
import { inProgress, unknownWrite } from "./errors.ts";
import { type Entry, loadOpStates, toEntry } from "./history.ts";
import { recover } from "./lease.ts";
import { IN_EFFECT, IN_PROGRESS, type State, UNSETTLED, type WriteRecord } from "./record.ts";
import { loadCurrentOps, stateAfterRollBack } from "./roll-back.ts";
import type { Context } from "./types.ts";
import { undoneFields, updateRecord } from "./update-record.ts";

const NOTE = "A person settled it.";
const NOT_MADE = failure(
  "WRITE_FAILED",
  "A person settled that this write did not happen",
  "Send it again if it is still wanted.",
);
const PARTLY_MADE = failure(
  "BATCH_FAILED",
  "A person settled this batch as it stands, with only part of it done",
  "Do not send it again. ops has the state of each operation.",
  { safe_to_retry: false },
);

const isUnknown = ({ state }: WriteRecord) => state === "unknown" || state === "undo_unknown";

/** The outcomes that `resolve` accepts for a write now. A batch has none while one of its `ops` is of unknown outcome. */
export function possibleOutcomes(record: WriteRecord, ops: WriteRecord[]): State[] {
  if (!UNSETTLED.includes(record.state) || ops.some(isUnknown)) return [];
  const mayNotHaveHappened = record.state === "unknown" && !ops.some(({ state }) => IN_EFFECT.includes(state));
  return mayNotHaveHappened ? ["succeeded", "rejected", "undone"] : ["succeeded", "undone"];
}

export async function resolve(
  context: Context,
  id: string,
  outcome: string | undefined,
): Promise<{ ok: true; data: Entry } | Failure> {
  const record = await recover(context, await context.store.get(id));
  if (!record) return unknownWrite(id);
  if (IN_PROGRESS.includes(record.state)) return inProgress(record);
  if (!UNSETTLED.includes(record.state)) {
    return failure("INVALID_ARGUMENT", `Write ${id} is settled: it is ${record.state}`, "Nothing needs doing.", {
      write_id: id,
    });
  }
  const ops = record.ops ? await loadCurrentOps(context, record) : [];
  const open = ops.find(isUnknown);
  if (open) {
    const message = `Operation ${open.position} (${open.tool}) of this batch is of unknown outcome`;
    return failure("INVALID_ARGUMENT", message, `Resolve ${open.id} first.`, { write_id: open.id });
  }

  const options = possibleOutcomes(record, ops);
  const state = options.find((option) => option === outcome?.toLowerCase());
  if (!state) {
    const nextStep =
      "Look at the system itself. Then give succeeded if the write stands, rejected if it never happened, or undone if it has been reversed.";
    return failure(
      "INVALID_ARGUMENT",
      `Write ${id} (${record.tool}) is ${record.state}, and needs an outcome`,
      nextStep,
      {
        path: "outcome",
        valid_options: options,
      },
    );
  }

  const partly = state === "succeeded" &&
    (await isPartlyDone(context, record)) && { error: { ...PARTLY_MADE.error, failed_op: record.error?.failed_op } };
  const settled = await updateRecord(context, record, (current) =>
    current.state === record.state ? { ...resolvedFields(state, current), ...partly } : undefined,
  );
  if (!settled) return resolve(context, id, outcome);
  if (settled.parent) await settleBatch(context, settled.parent);
  return { ok: true, data: await toEntry(context, settled) };
}

function resolvedFields(state: State, { inverse, error }: WriteRecord): Partial<WriteRecord> {
  if (state === "undone") return undoneFields(NOTE);
  if (state === "rejected") return { state, note: NOTE, error: error ?? NOT_MADE.error };
  return { state, note: NOTE, error: undefined, inverse: inverse ?? { impossible: "its reply never came" } };
}

/** Whether only part of a batch ran. A person may keep that part, but the batch's key must not replay a success. */
async function isPartlyDone(context: Context, record: WriteRecord): Promise<boolean> {
  if (!record.ops || record.reply) return false;
  return (await loadOpStates(context, record)).some(({ state }) => state !== "succeeded" && state !== "read");
}

/** A batch that was waiting only for this operation is settled with it. */
async function settleBatch(context: Context, id: string): Promise<void> {
  const batch = await recover(context, await context.store.get(id));
  if (!batch || stateAfterRollBack(await loadCurrentOps(context, batch)) !== "undone") return;
  await updateRecord(context, batch, ({ state, reply }) => {
    if (!UNSETTLED.includes(state)) return undefined;
    return reply ? undoneFields(NOTE) : { state: "rejected", note: NOTE, error: NOT_MADE.error };
  });
}
