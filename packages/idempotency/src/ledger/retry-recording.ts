import { toFailure } from "@toolrail/error-shape";
import type { WriteRecord } from "./record.ts";
import type { Context } from "./types.ts";
import { updateRecord } from "./update-record.ts";

const RETRY_DELAY_MS = 500;
const MAX_RETRIES = 7200;

/**
 * Retries in the background when the store failed to record an outcome for a transient reason, such as a lost connection
 * or a full disk. If no retry succeeds, the lease expires and the write becomes unknown, which is safe. Returns a warning
 * to add to the caller's result.
 */
export function retryRecording(context: Context, thrown: unknown, attempt: () => Promise<unknown>): string {
  const { code, message } = toFailure(thrown).error;
  if (context.store.isRemote || code === "STORAGE_UNAVAILABLE") retryInBackground(attempt);
  return `It succeeded, but the ledger could not record that: ${message}`;
}

/** Frees the key of a write that this process never sent. A remote commit can succeed even though its reply is lost. */
export function releaseKey(context: Context, record: WriteRecord): void {
  if (!context.store.isRemote) return;
  retryInBackground(() =>
    updateRecord(context, record, ({ state, attempt }) =>
      attempt === record.attempt && ["reserved", "sent", "unknown"].includes(state) ? "delete" : undefined,
    ),
  );
}

/** Retries on a timer that does not keep the process alive. */
function retryInBackground(attempt: () => Promise<unknown>, triesLeft = MAX_RETRIES): void {
  if (triesLeft > 0)
    setTimeout(() => attempt().catch(() => retryInBackground(attempt, triesLeft - 1)), RETRY_DELAY_MS).unref();
}
