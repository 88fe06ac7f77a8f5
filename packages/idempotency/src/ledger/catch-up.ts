import { change } from "./change.ts";
import type { WriteRecord } from "./record.ts";
import type { Core } from "./types.ts";

const PAUSE_MS = 500;
const TRIES = 7200;

/**
 * Keeps trying a change that a remote store missed, without keeping the process alive. If it never gets through, the
 * lease lapses and the write is unknown, which is the safe side.
 */
export function catchUp(core: Core, attempt: () => Promise<unknown>, triesLeft = TRIES): void {
  if (!core.store.isRemote || triesLeft === 0) return;
  setTimeout(() => attempt().catch(() => catchUp(core, attempt, triesLeft - 1)), PAUSE_MS).unref();
}

/** Frees the key of a write that this process never sent: a commit can happen though its answer is lost. */
export function withdraw(core: Core, record: WriteRecord): void {
  catchUp(core, () =>
    change(core, record, ({ state, attempt }) =>
      attempt === record.attempt && ["reserved", "sent", "unknown"].includes(state) ? "delete" : undefined,
    ),
  );
}
