import { type Failure, failure, type ToolError, toFailure } from "@toolrail/error-shape";
import type { WriteRecord } from "./record.ts";

const LEDGER_CODES = new Set([
  "IDEMPOTENCY_KEY_MISMATCH",
  "IDEMPOTENCY_KEY_STALE",
  "IDEMPOTENCY_KEY_EXPIRED",
  "WRITE_IN_PROGRESS",
  "DUPLICATE_WRITE",
  "LEDGER_UNAVAILABLE",
  "UNDO_CONFLICT",
  "UNDO_FAILED",
]);

/** Whether an error comes from the ledger's records, and not from an attempt that was just made. */
export function isLedgerError({ code, replayed, cause }: ToolError): boolean {
  return LEDGER_CODES.has(code) || replayed === true || (code === "OUTCOME_UNKNOWN" && cause === undefined);
}

const writeDetails = ({ id }: WriteRecord, safe_to_retry = true) => ({ write_id: id, safe_to_retry });

export function mismatch(record: WriteRecord, differing: string): Failure {
  return failure(
    "IDEMPOTENCY_KEY_MISMATCH",
    `This key belongs to write ${record.id}, which had ${differing}`,
    ["succeeded", "rejected", "undone"].includes(record.state)
      ? "To retry that write, send it exactly as before. For a different write, use a new key."
      : "That write is not settled. Send it exactly as before to see how it stands.",
    writeDetails(record, record.state !== "succeeded"),
  );
}

/** The error for an identical write after a change of token or address. A new key would probably repeat the write. */
export function otherAccount(record: WriteRecord): Failure {
  const isGone = record.state === "rejected" || record.state === "undone";
  const advice =
    record.state === "succeeded"
      ? "That write succeeded. Do not send it again, with any key: read the object, or tell a person."
      : "That write may have happened. Do not send it again, with any key: check with a read, and tell a person.";
  return failure(
    "IDEMPOTENCY_KEY_MISMATCH",
    `This key belongs to write ${record.id}, which was the same but had another server or credential`,
    isGone ? "That write is not in effect. If it is still wanted, use a new key." : advice,
    writeDetails(record, isGone),
  );
}

export function duplicate(earlier: WriteRecord, now: number): Failure {
  const seconds = Math.max(0, Math.round((now - earlier.updated_at) / 1000));
  const outcome = earlier.error ? "was left partly done" : "was recorded as made";
  return failure(
    "DUPLICATE_WRITE",
    `Nothing was sent: an identical write, ${earlier.id} (${earlier.tool}), ${outcome} ${seconds} s ago`,
    "If this was a retry, do not send it again: read the object for its state. Only if a second one is meant, send it with a new idempotency_key.",
    writeDetails(earlier, false),
  );
}

export function inProgress(record: WriteRecord, isDuplicate = false): Failure {
  return failure(
    "WRITE_IN_PROGRESS",
    `${isDuplicate ? "An identical write" : "This write"}, ${record.id}, is in progress`,
    isDuplicate
      ? "Do not send it again. Wait, then check with a read whether it is done."
      : "Wait a moment, then send exactly the same again.",
    { ...writeDetails(record, !isDuplicate), retry_after_seconds: 1 },
  );
}

/** The error for a write of unknown outcome. `cause` is given if the failure has only just happened. */
export function unknownOutcome(record: WriteRecord, options: { cause?: ToolError; canResend?: boolean } = {}): Failure {
  const { cause, canResend = false } = options;
  const subject = record.state === "undo_unknown" ? `The undo of write ${record.id}` : `Write ${record.id}`;
  return failure(
    "OUTCOME_UNKNOWN",
    `${subject} was sent, and may or may not have happened`,
    canResend
      ? "Send exactly the same again, with the same key: the API will not carry it out twice."
      : "Do not send it again. Check with a read whether it happened, and ask a person to settle it.",
    {
      ...writeDetails(record, canResend),
      ...(cause && { cause: { code: cause.code, message: cause.message } }),
      ...(cause?.status !== undefined && { status: cause.status }),
      ...(cause?.upstream !== undefined && { upstream: cause.upstream }),
    },
  );
}

export function stale(record: WriteRecord): Failure {
  const isWhole = record.state === "undone";
  return failure(
    "IDEMPOTENCY_KEY_STALE",
    `Write ${record.id}, made with this key, has since been ${isWhole ? "" : "partly "}undone`,
    isWhole
      ? "Somebody meant to undo it. Only if it is wanted again, and a read shows that it is not there, use a new key."
      : "Do not send it again, with any key: part of it may still be in effect. Tell a person.",
    writeDetails(record, isWhole),
  );
}

/** The error for a replay whose object was not found. The write did happen, so nothing here may suggest repeating it. */
export function notFound(record: WriteRecord): Failure {
  return failure(
    "IDEMPOTENCY_KEY_STALE",
    `Write ${record.id} succeeded, but what it wrote cannot be found now. It may have finished, moved or been deleted, or be out of reach for a moment`,
    "Do not repeat it under another key. The same key looks again and writes nothing. If it stays missing, tell a person.",
    writeDetails(record, false),
  );
}

export function beingUndone(record: WriteRecord): Failure {
  return failure(
    "IDEMPOTENCY_KEY_STALE",
    `Write ${record.id}, made with this key, is being undone`,
    `Do not send it again. Undo ${record.id} shows whether that has finished.`,
    writeDetails(record, false),
  );
}

export function expired(record: WriteRecord): Failure {
  return failure(
    "IDEMPOTENCY_KEY_EXPIRED",
    `Write ${record.id} ${record.state === "succeeded" ? "succeeded" : "was refused"} with this key, too long ago for its reply to be kept`,
    "Read the object for its state. Use a new key only for a new write.",
    writeDetails(record, record.state !== "succeeded"),
  );
}

/** The error for a write whose undo found a conflict or failed. */
export function undoError(record: WriteRecord, details?: Partial<ToolError>): Failure {
  const isConflict = record.state === "undo_conflict";
  return failure(
    isConflict ? "UNDO_CONFLICT" : "UNDO_FAILED",
    `Write ${record.id} succeeded, and could not be undone. ${record.note ?? ""}`.trim(),
    isConflict
      ? "Tell a person: only they can decide whose change should stay."
      : "Deal with the cause and undo it again, or tell a person.",
    { ...details, ...writeDetails(record) },
  );
}

/** The error for a write that does not exist or belongs to another caller. It does not say which. */
export function unknownWrite(id: string): Failure {
  return failure(
    "UNKNOWN_WRITE",
    `This caller has no write ${id.slice(0, 64)}`,
    "Use the write_id from the write's result.",
    {
      path: "write_id",
    },
  );
}

/** A write's own error, with its id. Its key now replays this error, so the next step says to use a new one. */
export function rejection(record: WriteRecord, error: ToolError, replayed: boolean): Failure {
  const isSpent = record.key !== undefined && record.state === "rejected";
  const next_step = isSpent ? `${error.next_step} This key keeps this answer, so use a new one.` : error.next_step;
  return { ok: false, error: { ...error, next_step, write_id: record.id, replayed } };
}

export function unavailable(thrown: unknown): Failure {
  const { code, message, next_step } = toFailure(thrown).error;
  return failure(
    "LEDGER_UNAVAILABLE",
    `The write was not sent, because it could not be recorded: ${message}`,
    code === "INTERNAL_ERROR" ? "Try again later, or tell a person." : next_step,
    { cause: { code, message } },
  );
}
