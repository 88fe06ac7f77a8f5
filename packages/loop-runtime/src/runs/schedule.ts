import { realpathSync } from "node:fs";
import { type Failure, failure, ToolrailError, toFailure } from "@toolrail/error-shape";
import { tryLock } from "@toolrail/sqlite";
import { nextTick, readLoopFile, readScheduledLoop } from "../loop-file/read.ts";
import { sleepUntil } from "../steps/perform.ts";
import type { RunResult } from "../views/result.ts";
import type { WatchOptions } from "./drive.ts";
import { newRun } from "./new-run.ts";
import { keyOf, loopLock, type Runner, startRun } from "./runner.ts";

/** The options of a schedule. `signal` ends the schedule and stops the current run. */
export type ScheduleOptions = WatchOptions & {
  directory?: string;
  /** Called before each wait, with when the next run is due. */
  onWait?(next: Date): void;
  /** Called with each run's result, or with why a tick started none. */
  onResult?(result: RunResult | Failure): void;
};

/**
 * Runs a loop on its schedule, reading the file again each time. Times that pass during a run are skipped, not queued.
 */
export async function runSchedule(runner: Runner, file: string, options: ScheduleOptions): Promise<void> {
  const { signal, onWait, onResult } = options;
  const directory = realpathSync(options.directory ?? process.cwd());
  let loop = await readScheduledLoop(file);
  // Validate the loop now, so that a problem is reported at once instead of at the first scheduled time.
  await newRun(loop, runner.host, { directory });
  const key = keyOf(loop, directory);
  const free = tryLock(loopLock(runner.host, `${key}-schedule`));
  if (!free) throw new ToolrailError("LOOP_BUSY", `${loop.name} is already scheduled`, "Stop that process first.");

  async function tick(): Promise<RunResult | Failure> {
    loop = await readLoopFile(file);
    const [parked] = runner.journal.runsOf(key, "awaiting_approval");
    if (parked) return failure("LOOP_BUSY", `${parked} is awaiting approval`, "Approve it or stop it.");
    const run = await newRun(loop, runner.host, { directory, trigger: { kind: "schedule" } });
    return (await startRun(runner, run, options)).result;
  }

  try {
    for (let next = nextTick(loop); next && !signal?.aborted; next = nextTick(loop)) {
      onWait?.(next);
      await sleepUntil(next.getTime(), signal).catch(() => {});
      if (signal?.aborted) return;
      const result = await tick().catch(toFailure);
      onResult?.(result);
    }
  } finally {
    free();
  }
}
