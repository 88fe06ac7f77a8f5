import { toFailure } from "@toolrail/error-shape";
import { change } from "./change.ts";
import type { WriteRecord } from "./record.ts";
import type { Core } from "./types.ts";

const PAUSE_MS = 500;
const TRIES = 7200;

/**
 * For an outcome that the store missed. While the cause may pass, as a lost connection or a full disk may, `attempt` is
 * tried again. If it never gets through, the lease lapses and the write is unknown, which is the safe side. Gives the
 * warning for the caller, who must still hear the outcome.
 */
export function catchUp(core: Core, thrown: unknown, attempt: () => Promise<unknown>): string {
  const { code, message } = toFailure(thrown).error;
  if (core.store.isRemote || code === "STORAGE_UNAVAILABLE") keepTrying(attempt);
  return `It succeeded, but the ledger could not record that: ${message}`;
}

/** Frees the key of a write that this process never sent: a remote commit can happen though its answer is lost. */
export function withdraw(core: Core, record: WriteRecord): void {
  if (!core.store.isRemote) return;
  keepTrying(() =>
    change(core, record, ({ state, attempt }) =>
      attempt === record.attempt && ["reserved", "sent", "unknown"].includes(state) ? "delete" : undefined,
    ),
  );
}

/** Without keeping the process alive. */
function keepTrying(attempt: () => Promise<unknown>, triesLeft = TRIES): void {
  if (triesLeft > 0) setTimeout(() => attempt().catch(() => keepTrying(attempt, triesLeft - 1)), PAUSE_MS).unref();
}
