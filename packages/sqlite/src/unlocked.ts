import { setTimeout as sleep } from "node:timers/promises";
import { isBusy } from "./errors.ts";
import { WAIT_MILLISECONDS } from "./open.ts";

const MAX_RETRY_MILLISECONDS = 25;

/** The delay before the next attempt at a lock, which grows with the time that has been spent on it. */
export const retryDelay = (since: number) => Math.min(1 + (performance.now() - since) / 4, MAX_RETRY_MILLISECONDS);

/** Runs `work`, and again after a pause for as long as another process's lock fails it, up to `wait_ms`. */
export async function whenUnlocked<Result>(work: () => Result, wait_ms = WAIT_MILLISECONDS): Promise<Result> {
  for (let since: number | undefined; ; await sleep(retryDelay(since))) {
    try {
      return work();
    } catch (error) {
      since ??= performance.now();
      if (!isBusy(error) || performance.now() - since >= wait_ms) throw error;
    }
  }
}
