import { setTimeout as sleep } from "node:timers/promises";
import type { LoopEngine } from "@toolrail/loop-runtime";
import { describeCost } from "@toolrail/loop-runtime/decide";
import { liveProgress, say } from "./progress.ts";

const POLL_MILLISECONDS = 200;
const COST_MILLISECONDS = 2000;

/** Prints a run's timeline so far, and then its events, its agents' output and its cost until it halts. */
export async function followRun(loops: LoopEngine, id: string): Promise<void> {
  const { summary, state, events } = await loops.show(id);
  for (const event of events) liveProgress.onEvent(event, state.run);
  if (summary.outcome) return;

  let offset: number | undefined;
  async function printOutput(): Promise<void> {
    const read = await loops.output(id, offset);
    offset = read.offset;
    for (const line of read.text.split("\n").slice(0, -1)) say(`  | ${line}`);
    if (read.text) await printOutput();
  }
  let [cost, costTime]: [string | undefined, number] = [undefined, 0];
  async function printCost(): Promise<void> {
    if (Date.now() - costTime < COST_MILLISECONDS) return;
    const { cost: spent } = (await loops.show(id)).summary;
    const latest = spent.tokens || spent.usd ? describeCost(spent) : undefined;
    if (latest && latest !== cost) say(`  Cost so far: ${latest}`);
    [cost, costTime] = [latest, Date.now()];
  }

  const stream = loops.follow(id)[Symbol.asyncIterator]();
  for (let seen = 0, next = stream.next(); ; ) {
    const item = await Promise.race([next, sleep(POLL_MILLISECONDS, undefined)]);
    const isPast = item && !item.done && ++seen <= events.length;
    // `follow` reports a lasting failure, and waits for a server that is only restarting.
    if (!isPast)
      await printOutput()
        .then(printCost)
        .catch(() => {});
    if (item?.done) return;
    if (!item) continue;
    if (!isPast) liveProgress.onEvent(item.value, state.run);
    next = stream.next();
  }
}
