import { type Failure, type ToolError, toFailure } from "@toolrail/error-shape";
import { isStorable } from "../json.ts";
import { rejection, unknownOutcome } from "./errors.ts";
import { whyCannotUndo } from "./inspect.ts";
import { copyReply } from "./large-records.ts";
import { newLease, withLease } from "./lease.ts";
import type { Inverse, WriteRecord } from "./record.ts";
import { retryRecording } from "./retry-recording.ts";
import { classifyThrown, type Delivery } from "./send-error.ts";
import type { Context, Write, Written } from "./types.ts";
import { updateRecord } from "./update-record.ts";

export const UNRECORDED = "the ledger could not record its outcome";

/** Sends a write whose record is `sent`, and records its outcome. */
export async function send<Data, Before>(
  context: Context,
  record: WriteRecord,
  write: Write<Data, Before>,
): Promise<Written<Data> | Failure> {
  const before = record.before as Before;
  let data: Data;
  try {
    data = await write.send({ write_id: record.id, before, is_resend: record.attempt > 1 });
  } catch (thrown) {
    return recordFailure(context, record, classifyThrown(thrown, context.classify));
  }

  const reply = toStoredReply(data);
  const succeed = (from: WriteRecord, fields: Partial<WriteRecord>) =>
    // A late reply still decides the outcome, even if the lease has expired or a person has resolved the write.
    updateRecord(context, from, ({ state }) =>
      ["sent", "unknown", "rejected"].includes(state)
        ? { reply, error: undefined, note: undefined, ...fields }
        : undefined,
    );
  let inverse: Inverse | undefined = write.inverse && { impossible: "the ledger could not be reached when it ended" };
  try {
    // Finding the inverse can take requests of its own, so the reply is stored first.
    const replied = write.inverse ? await succeed(record, {}) : record;
    inverse = await findInverse(write, data, before);
    const done = await succeed(replied ?? record, { state: "succeeded", inverse, before: undefined });
    const ended = done ?? (await context.store.get(record.id)) ?? record;
    return written(ended, data, false, whyCannotUndo(context, [ended]));
  } catch (error) {
    const warning = retryRecording(context, error, () =>
      succeed(record, { state: "succeeded", inverse, before: undefined }),
    );
    return { ...written(record, data, false, UNRECORDED), warnings: [warning] };
  }
}

/** Sends an unknown write again, if the API would recognise it as a repeat. Otherwise returns undefined. */
export async function resend<Data, Before>(context: Context, record: WriteRecord, write: Write<Data, Before>) {
  const claimed = await updateRecord(context, record, ({ state, attempt, resend_until = 0 }, now) =>
    state === "unknown" && write.resend_seconds && now < resend_until
      ? { state: "sent", attempt: attempt + 1, lease: newLease(context, now) }
      : undefined,
  );
  return claimed && withLease(context, claimed, () => send(context, claimed, write));
}

export function written<Data>(record: WriteRecord, data: Data, replayed: boolean, reason: string): Written<Data> {
  const undoing = { undoable: !reason, ...(reason && { not_undoable: reason }) };
  return { ok: true, data, write_id: record.id, ...undoing, replayed } as Written<Data>;
}

async function findInverse<Data, Before>(
  write: Write<Data, Before>,
  data: Data,
  before: Before,
): Promise<Inverse | undefined> {
  try {
    const inverse = await write.inverse?.(data, before);
    return isStorable(inverse) ? inverse : { impossible: "its inverse's input is not JSON" };
  } catch (error) {
    return { impossible: toFailure(error).error.message };
  }
}

/** Converts a reply for storage. Data with a cycle is dropped, because the write must still be recorded. */
export function toStoredReply(data: unknown): WriteRecord["reply"] {
  try {
    return copyReply(data);
  } catch {
    return { is_dropped: true };
  }
}

async function recordFailure(
  context: Context,
  record: WriteRecord,
  { delivery, error }: { delivery: Delivery; error: ToolError },
): Promise<Failure> {
  // If a resend was not delivered, the outcome of the first attempt is still unknown.
  const isUnknown = delivery === "unknown" || (delivery === "not_sent" && record.attempt > 1);
  const save = () =>
    updateRecord(context, record, ({ state, attempt }) => {
      if (attempt !== record.attempt || (state !== "sent" && state !== "unknown")) return undefined;
      if (isUnknown) return { state: "unknown", note: error.message };
      return delivery === "not_sent" ? "delete" : { state: "rejected", error, before: undefined, note: undefined };
    });
  const recorded = await save().catch((thrown) => void retryRecording(context, thrown, save));

  if (isUnknown) {
    const canResend =
      record.key !== undefined && (record.resend_until ?? 0) > (recorded?.updated_at ?? Number.POSITIVE_INFINITY);
    return unknownOutcome(record, { cause: error, canResend });
  }
  return delivery === "not_sent" ? { ok: false, error } : rejection(recorded ?? record, error, false);
}
