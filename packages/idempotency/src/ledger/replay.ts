import type { Failure } from "@toolrail/error-shape";
import {
  beingUndone,
  expired,
  inProgress,
  notFound,
  rejection,
  stale,
  undoTrouble,
  unknownOutcome,
} from "./answers.ts";
import { change, undoneFields } from "./change.ts";
import { firstReason, inspectTwice, isAsLeft, writesOf } from "./inspect.ts";
import { IN_PROGRESS, isBeingUndone, type WriteRecord } from "./record.ts";
import { written } from "./send.ts";
import type { Core, Written } from "./types.ts";

const UNCHECKED = "This replay could not be checked against the object, which may have changed or gone since.";
const OUTSIDE = "It was found to have been undone by other means.";

/** The answer to a key that has been used before, with the same arguments. Nothing is sent but reads. */
export async function replay<Data>(core: Core, record: WriteRecord): Promise<Written<Data> | Failure> {
  const { state } = record;
  if (IN_PROGRESS.includes(state)) return inProgress(record);
  if (record.is_stale) return stale(record);
  if (record.is_pruned) return expired(record);
  if (record.error) return rejection(record, record.error, true);
  if (isBeingUndone(record)) return beingUndone(record);
  if (state === "unknown" || state === "undo_unknown") return unknownOutcome(record);
  if (state !== "succeeded") return undoTrouble(record);

  const writes = record.ops ? await writesOf(core, record) : [record];
  const { gone, isMissing, isChecked } = await readBack(core, record, writes);
  const current = gone.length > 0 ? await markGone(core, record, gone, writes.length) : await core.store.get(record.id);
  // Reading takes time, in which somebody may have undone it.
  if (current && (current.state !== "succeeded" || current.is_stale)) return replay(core, current);
  if (isMissing) return notFound(record);

  const warnings = [
    ...(record.reply ? [] : ["A person settled this write as made, so its reply is not known."]),
    ...(record.reply?.is_dropped ? ["This write was made, but its reply was not JSON, and was not kept."] : []),
    ...(isChecked ? [] : [UNCHECKED]),
  ];
  return {
    ...written(record, record.reply?.data as Data, true, firstReason(core, writes)),
    ...(warnings.length > 0 && { warnings }),
  };
}

async function readBack(core: Core, record: WriteRecord, writes: WriteRecord[]) {
  const gone: WriteRecord[] = [];
  let isMissing = false;
  let isChecked = true;
  for (const write of writes) {
    const standing = await inspectTwice(core, write, "replay").catch(() => undefined);
    if (!standing) isChecked = false;
    else if (isAsLeft(record, write, standing)) continue;
    else if (standing.state === "reverted") gone.push(write);
    else isMissing ||= standing.state === "missing" || standing.state === "reverting";
  }
  return { gone, isMissing, isChecked };
}

async function markGone(core: Core, record: WriteRecord, gone: WriteRecord[], total: number) {
  const ifSucceeded = (fields: Partial<WriteRecord>) => (current: WriteRecord) =>
    current.state === "succeeded" ? fields : undefined;
  for (const write of gone) await change(core, write, ifSucceeded(undoneFields(OUTSIDE)));
  // What is left of a batch can still be undone.
  if (record.ops)
    await change(core, record, ifSucceeded(gone.length === total ? undoneFields(OUTSIDE) : { is_stale: true }));
  return core.store.get(record.id);
}
