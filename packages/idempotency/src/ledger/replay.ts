import type { Failure } from "@toolrail/error-shape";
import { beingUndone, expired, inProgress, notFound, rejection, stale, undoError, unknownOutcome } from "./errors.ts";
import { inspectWithRetry, isAsLeft, loadMadeWrites, whyCannotUndo } from "./inspect.ts";
import { IN_PROGRESS, isBeingUndone, type WriteRecord } from "./record.ts";
import { written } from "./send.ts";
import type { Context, Written } from "./types.ts";
import { undoneFields, updateRecord } from "./update-record.ts";

const UNCHECKED = "This replay could not be checked against the object, which may have changed or gone since.";
const NOT_JSON = "This write was made, but its reply was not JSON, and was not kept.";
const EVICTED =
  "This write was made, but its large reply has been dropped to make room. Read the object; do not write again.";
const UNDONE_ELSEWHERE = "It was found to have been undone by other means.";

/** Returns the stored result for a key that was used before with the same arguments. It sends only reads. */
export async function replay<Data>(context: Context, record: WriteRecord): Promise<Written<Data> | Failure> {
  const { state } = record;
  if (IN_PROGRESS.includes(state)) return inProgress(record);
  if (record.is_stale) return stale(record);
  if (record.is_pruned) return expired(record);
  if (record.error) return rejection(record, record.error, true);
  if (isBeingUndone(record)) return beingUndone(record);
  if (state === "unknown" || state === "undo_unknown") return unknownOutcome(record);
  if (state !== "succeeded") return undoError(record);

  const writes = record.ops ? await loadMadeWrites(context, record) : [record];
  const { gone, isMissing, isChecked } = await readBack(context, record, writes);
  const current =
    gone.length > 0 ? await markGone(context, record, gone, writes.length) : await context.store.get(record.id);
  // Somebody may have undone the write while its object was being read.
  if (current && (current.state !== "succeeded" || current.is_stale)) return replay(context, current);
  if (isMissing) return notFound(record);

  const warnings = [
    ...(record.reply ? [] : ["A person settled this write as made, so its reply is not known."]),
    ...(record.reply?.is_dropped ? [record.reply.is_evicted ? EVICTED : NOT_JSON] : []),
    ...(isChecked ? [] : [UNCHECKED]),
  ];
  return {
    ...written(record, record.reply?.data as Data, true, whyCannotUndo(context, writes)),
    ...(warnings.length > 0 && { warnings }),
  };
}

async function readBack(context: Context, record: WriteRecord, writes: WriteRecord[]) {
  const gone: WriteRecord[] = [];
  let isMissing = false;
  let isChecked = true;
  for (const write of writes) {
    const status = await inspectWithRetry(context, write, "replay").catch(() => undefined);
    if (!status) isChecked = false;
    else if (isAsLeft(record, write, status)) continue;
    else if (status.state === "reverted") gone.push(write);
    else isMissing ||= status.state === "missing" || status.state === "reverting";
  }
  return { gone, isMissing, isChecked };
}

async function markGone(context: Context, record: WriteRecord, gone: WriteRecord[], total: number) {
  const ifSucceeded = (fields: Partial<WriteRecord>) => (current: WriteRecord) =>
    current.state === "succeeded" ? fields : undefined;
  for (const write of gone) await updateRecord(context, write, ifSucceeded(undoneFields(UNDONE_ELSEWHERE)));
  // What is left of a batch can still be undone.
  if (record.ops)
    await updateRecord(
      context,
      record,
      ifSucceeded(gone.length === total ? undoneFields(UNDONE_ELSEWHERE) : { is_stale: true }),
    );
  return context.store.get(record.id);
}
