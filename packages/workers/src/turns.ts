import { setImmediate as nextIteration, setTimeout as sleep } from "node:timers/promises";
import { isContended } from "./callers.ts";
import { createSlots } from "./slots.ts";

const MAX_REST_MILLISECONDS = 1000;

const turns = createSlots({ name: "heavy steps", total: 1, perCaller: 1 });

/**
 * Waits for a caller's turn to do heavy work on the event loop. The turn lasts until the code that follows gives the loop
 * up. Callers take turns in rotation, and while there are several, the loop is then left free for as long again.
 *
 * @example
 * await takeTurn(caller);
 * const data = JSON.parse(largeText);
 */
export const takeTurn = (caller: string) => waitForTurn(caller, false);

/** `takeTurn` for a further step of some work. It goes before the caller's new work, so that little is held in memory. */
export const continueInTurn = (caller: string) => waitForTurn(caller, true);

function waitForTurn(caller: string, isFirst: boolean): Promise<void> {
  return new Promise((start) => {
    const turn = async () => {
      await nextIteration();
      const started = performance.now();
      start();
      await nextIteration();
      if (isContended()) await sleep(Math.min(performance.now() - started, MAX_REST_MILLISECONDS));
    };
    void turns.run(caller, turn, { isFirst });
  });
}
