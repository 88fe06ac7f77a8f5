import { type Failure, type ToolError, toFailure } from "@toolrail/error-shape";
import { isStorable, toStored } from "../json.ts";
import { rejection, unknownOutcome } from "./answers.ts";
import { catchUp } from "./catch-up.ts";
import { change } from "./change.ts";
import { firstReason } from "./inspect.ts";
import { holding, leaseFrom } from "./lease.ts";
import type { Inverse, WriteRecord } from "./record.ts";
import { type Delivery, judge } from "./send-error.ts";
import type { Core, Write, Written } from "./types.ts";

export const UNRECORDED = "the ledger could not record its outcome";

/** Sends a write whose record is `sent`, and records what came of it. */
export async function send<Data, Before>(
  core: Core,
  record: WriteRecord,
  write: Write<Data, Before>,
): Promise<Written<Data> | Failure> {
  const before = record.before as Before;
  let data: Data;
  try {
    data = await write.send({ write_id: record.id, before, is_resend: record.attempt > 1 });
  } catch (thrown) {
    return recordFailure(core, record, judge(thrown, core.classify));
  }

  const reply = replyOf(data);
  const succeed = (from: WriteRecord, fields: Partial<WriteRecord>) =>
    // A reply settles it even when it comes late, after the lease has lapsed or a person has guessed otherwise.
    change(core, from, ({ state }) =>
      ["sent", "unknown", "rejected"].includes(state)
        ? { reply, error: undefined, note: undefined, ...fields }
        : undefined,
    );
  let inverse: Inverse | undefined = write.inverse && { impossible: "the ledger could not be reached when it ended" };
  try {
    // Finding the inverse can take requests of its own, so the reply is made safe first.
    const replied = write.inverse ? await succeed(record, {}) : record;
    inverse = await inverseOf(write, data, before);
    const done = await succeed(replied ?? record, { state: "succeeded", inverse, before: undefined });
    const ended = done ?? (await core.store.get(record.id)) ?? record;
    return written(ended, data, false, firstReason(core, [ended]));
  } catch (error) {
    const warning = catchUp(core, error, () => succeed(record, { state: "succeeded", inverse, before: undefined }));
    return { ...written(record, data, false, UNRECORDED), warnings: [warning] };
  }
}

/** Sends an unknown write again, if the other side would recognise it. Gives nothing otherwise. */
export async function resend<Data, Before>(core: Core, record: WriteRecord, write: Write<Data, Before>) {
  const claimed = await change(core, record, ({ state, attempt, resend_until = 0 }, now) =>
    state === "unknown" && write.resend_seconds && now < resend_until
      ? { state: "sent", attempt: attempt + 1, lease: leaseFrom(core, now) }
      : undefined,
  );
  return claimed && holding(core, claimed, () => send(core, claimed, write));
}

export function written<Data>(record: WriteRecord, data: Data, replayed: boolean, reason: string): Written<Data> {
  const undoing = { undoable: !reason, ...(reason && { not_undoable: reason }) };
  return { ok: true, data, write_id: record.id, ...undoing, replayed } as Written<Data>;
}

async function inverseOf<Data, Before>(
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

/** A cycle would stop the store from recording a write that has happened. */
export function replyOf(data: unknown): WriteRecord["reply"] {
  try {
    return { data: toStored(data) };
  } catch {
    return { is_dropped: true };
  }
}

async function recordFailure(
  core: Core,
  record: WriteRecord,
  { delivery, error }: { delivery: Delivery; error: ToolError },
): Promise<Failure> {
  // A resend that got nowhere says nothing about the first try.
  const isUnknown = delivery === "unknown" || (delivery === "not_sent" && record.attempt > 1);
  const note = () =>
    change(core, record, ({ state, attempt }) => {
      if (attempt !== record.attempt || (state !== "sent" && state !== "unknown")) return undefined;
      if (isUnknown) return { state: "unknown", note: error.message };
      return delivery === "not_sent" ? "delete" : { state: "rejected", error, before: undefined, note: undefined };
    });
  const recorded = await note().catch((thrown) => void catchUp(core, thrown, note));

  if (isUnknown) {
    const canResend =
      record.key !== undefined && (record.resend_until ?? 0) > (recorded?.updated_at ?? Number.POSITIVE_INFINITY);
    return unknownOutcome(record, { cause: error, canResend });
  }
  return delivery === "not_sent" ? { ok: false, error } : rejection(recorded ?? record, error, false);
}
