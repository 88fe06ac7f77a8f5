// Shares the event loop. Work that cannot leave it is cut into steps, and the next step is that of the waiting caller who
// has had the least time. A step lasts until the code that follows its wait gives the loop up.

import { performance } from "node:perf_hooks";
import { setImmediate as nextIteration, setTimeout as sleep } from "node:timers/promises";
import { isContended, isShared } from "./callers.ts";

const SLICE_MILLISECONDS = 5;
const MAX_PAUSE_MILLISECONDS = 20;
const LONG_STEP_MILLISECONDS = 10;
const MAX_REST_MILLISECONDS = 1000;
/** A caller counts as heavy for this long after a heavy step, since what follows from one is mostly heavy too. */
const HEAVY_MILLISECONDS = 1000;
/** While only one caller is active, this many of its light steps run together, which takes far less time for each. */
const MAX_STEPS_TOGETHER = 16;

/** `used` is the time that a caller's steps have taken, on a scale on which `leastUsed` is the present. */
type Account = { waiting: (() => void)[]; used: number; heavyUntil: number };

const accounts = new Map<string, Account>();
let leastUsed = 0;
let arrivals = 0;
let isRunning = false;
let restUntil = 0;
let slice = { start: 0, idleTime: Number.NaN };

/**
 * Waits for a caller's turn to do a heavy step. While several callers are active, a long step is followed by as long a
 * rest, in which only callers without heavy work go on.
 *
 * @example
 * await takeTurn(caller);
 * const data = JSON.parse(largeText);
 */
export const takeTurn = (caller: string) => enqueue(caller, { isNew: true, isHeavy: true });

/** `takeTurn` for a further step of some work. It goes before the caller's new work, so that little is held in memory. */
export const continueInTurn = (caller: string) => enqueue(caller, { isNew: false, isHeavy: true });

/**
 * Goes before a step that is mostly short, but that a caller can ask for many times over. It gives nothing to wait for,
 * unless the process is shared, and either the event loop has been busy for some milliseconds or the caller has heavy work.
 *
 * @example
 * for (const row of rows) {
 *   await yieldIfBusy(caller);
 *   texts.push(JSON.stringify(row));
 * }
 */
export function yieldIfBusy(caller: string, { isNew = false } = {}): Promise<void> | undefined {
  if (!isShared() || !(isSliceOver() || hasHeavyWork(accounts.get(caller)))) return undefined;
  return enqueue(caller, { isNew, isHeavy: false });
}

const hasHeavyWork = (account: Account | undefined) => account !== undefined && account.heavyUntil > performance.now();

function enqueue(caller: string, { isNew, isHeavy }: { isNew: boolean; isHeavy: boolean }): Promise<void> {
  const account = accounts.get(caller) ?? { waiting: [], used: 0, heavyUntil: 0 };
  accounts.set(caller, account);
  // A caller that was away has saved up no time.
  account.used = Math.max(account.used, leastUsed);
  if (isHeavy) account.heavyUntil = performance.now() + HEAVY_MILLISECONDS;
  arrivals++;
  if (!isRunning) void runWaiting();
  return new Promise((start) => account.waiting[isNew ? "push" : "unshift"](start));
}

async function runWaiting(): Promise<void> {
  isRunning = true;
  await pause();
  for (let waiting = findWaiting(); waiting.length > 0; waiting = findWaiting()) {
    const next = performance.now() < restUntil ? waiting.find((account) => !hasHeavyWork(account)) : waiting[0];
    if (next) await runStep(next, waiting.length === 1 && !isContended());
    else await sleep(1);
    if (isSliceOver()) await pause();
  }
  isRunning = false;
}

/** The accounts that have a step waiting, least used first. It forgets those that no longer matter. */
function findWaiting(): Account[] {
  const waiting = [...accounts.values()].filter((account) => account.waiting.length > 0);
  for (const [caller, account] of accounts) {
    if (account.waiting.length > 0 || hasHeavyWork(account)) continue;
    if (waiting.length === 0 || account.used <= leastUsed) accounts.delete(caller);
  }
  return waiting.sort((a, b) => a.used - b.used);
}

async function runStep(account: Account, isAlone: boolean): Promise<void> {
  const [started, isHeavy] = [performance.now(), hasHeavyWork(account)];
  leastUsed = Math.max(leastUsed, account.used);
  const count = isAlone && !isHeavy ? MAX_STEPS_TOGETHER : 1;
  for (const start of account.waiting.splice(0, count)) start();
  // This callback runs once no promise is left to go on with, which is when the step has ended.
  await new Promise((ended) => process.nextTick(ended));
  const ended = performance.now();
  account.used += ended - started;
  if (!isHeavy || ended - started < LONG_STEP_MILLISECONDS) return;
  restUntil = isContended() ? ended + Math.min(ended - started, MAX_REST_MILLISECONDS) : 0;
  account.heavyUntil = Math.max(restUntil, ended) + HEAVY_MILLISECONDS;
}

/** A slice starts with the first step after the event loop was idle, or after a pause. */
function isSliceOver(): boolean {
  const { idleTime } = performance.nodeTiming;
  if (idleTime !== slice.idleTime) slice = { start: performance.now(), idleTime };
  return performance.now() - slice.start > SLICE_MILLISECONDS;
}

/** Lets input be read. Node accepts one connection in an iteration and reads it in the next, so this lasts while more comes. */
async function pause(): Promise<void> {
  const until = performance.now() + MAX_PAUSE_MILLISECONDS;
  for (let seen = -1; seen !== arrivals && performance.now() < until; ) {
    seen = arrivals;
    await nextIteration();
    await nextIteration();
  }
  slice = { start: performance.now(), idleTime: performance.nodeTiming.idleTime };
}
