import { setImmediate } from "node:timers";

const MAX_WAIT_MILLISECONDS = 2;
/** A turn of the event loop that is shorter than this had nothing to do. */
const IDLE_TURN_MILLISECONDS = 0.03;

/**
 * Calls `commit` once the event loop has no other work, or after 2 ms. A commit costs as much as ten changes do, so under
 * load it pays to wait for the changes that are on their way. A lone change does not wait.
 */
export function gather(commit: () => void): void {
  const since = performance.now();
  function check(lastTurn: number): void {
    const now = performance.now();
    if (now - lastTurn > IDLE_TURN_MILLISECONDS && now - since < MAX_WAIT_MILLISECONDS) setImmediate(check, now);
    else commit();
  }
  setImmediate(check, since);
}
