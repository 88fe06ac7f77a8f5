import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { type Failure, failure, ToolrailError, toFailure } from "@toolrail/error-shape";
import { writeWhole } from "@toolrail/schema-core/files";
import { isLocked, tryLock } from "@toolrail/sqlite";
import type { Host } from "../host.ts";
import { nextTick, readLoopFile, readScheduledLoop } from "../loop-file/read.ts";
import type { Run } from "../rules/loop.ts";
import { sleepUntil } from "../steps/perform.ts";
import type { RunResult } from "../views/result.ts";
import { readRecord, remove } from "../workspace/files.ts";
import { gitIn } from "../workspace/git.ts";
import { isUnmerged } from "../workspace/merge.ts";
import type { WatchOptions } from "./drive.ts";
import { newRun } from "./new-run.ts";
import { keyOf, loopLock, type Runner, startRun } from "./runner.ts";

const POLL_MILLISECONDS = 500;

/** A loop that runs on a schedule. `interrupted` means that its process died, so it starts no more runs. */
export type Schedule = {
  id: string;
  name: string;
  file: string;
  directory: string;
  schedule: string;
  status: "active" | "interrupted";
  next_run?: string;
};

/** Describes the active schedule of a run's loop. `key` identifies the loop. */
export function scheduleOf({ loop, directory }: Pick<Run, "loop" | "directory">, key: string): Schedule {
  const { name, file, schedule = "" } = loop;
  const next_run = nextTick(loop)?.toISOString();
  return { id: `s_${key.slice(0, 10)}`, name, file, directory, schedule, status: "active", next_run };
}

/** Picks the one schedule with this id or name. Throws if there is none, or more than one. */
export function pickSchedule<Listed extends Schedule>(schedules: Listed[], idOrName: string): Listed {
  const [found, other] = schedules.filter(({ id, name }) => id === idOrName || name === idOrName);
  if (found && !other) return found;
  const nextStep = "Give an id from: toolrail loop schedules";
  if (found) throw new ToolrailError("INVALID_ARGUMENT", `More than one schedule is named ${idOrName}`, nextStep);
  throw new ToolrailError("NO_SCHEDULE", `There is no schedule ${idOrName}`, nextStep);
}

/** Why a schedule skips its turn while `branch` is not merged. */
export const awaitsMerge = (branch: string) => `The work of an earlier run waits on ${branch}, which is not merged`;

const scheduleLock = (host: Host, key: string) => loopLock(host, `${key}-schedule`);
const recordOf = (host: Host, key: string) => join(host.folder, "schedules", `${key}.json`);

function readSchedules(host: Host): (Schedule & { key: string })[] {
  const folder = join(host.folder, "schedules");
  const keys = (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => /^(\w+)\.json$/.exec(name)?.[1] ?? []);
  return keys.flatMap((key) => {
    const saved = readRecord<Schedule>(recordOf(host, key));
    const ended = !isLocked(scheduleLock(host, key)) && { status: "interrupted" as const, next_run: undefined };
    return saved ? { ...saved, ...ended, key } : [];
  });
}

export const listSchedules = (host: Host): Schedule[] => readSchedules(host).map(({ key: _, ...schedule }) => schedule);

/** Deletes a schedule's record, which its process takes as the request to end. */
export function stopSchedule(host: Host, idOrName: string): Schedule {
  const { key, ...schedule } = pickSchedule(readSchedules(host), idOrName);
  remove(recordOf(host, key));
  return schedule;
}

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
  const free = tryLock(scheduleLock(runner.host, key));
  if (!free) {
    const nextStep = `End that first, with: toolrail loop unschedule ${scheduleOf({ loop, directory }, key).id}`;
    throw new ToolrailError("LOOP_BUSY", `${loop.name} is already scheduled`, nextStep);
  }
  const record = recordOf(runner.host, key);
  const isEnded = () => signal?.aborted || !existsSync(record);

  async function tick(): Promise<RunResult | Failure> {
    loop = await readLoopFile(file);
    const [parked] = runner.journal.runsOf(key, "awaiting_approval");
    if (parked) return failure("LOOP_BUSY", `${parked} is awaiting approval`, "Approve it or stop it.");
    const run = await newRun(loop, runner.host, { directory, trigger: { kind: "schedule" } });
    const waiting = await findUnmergedBranch(runner, key, run);
    if (waiting) return failure("LOOP_BUSY", awaitsMerge(waiting), "Merge the branch, or delete it.");
    return (await startRun(runner, run, options)).result;
  }

  try {
    for (let next = nextTick(loop); next && !signal?.aborted; next = nextTick(loop)) {
      writeWhole(record, JSON.stringify(scheduleOf({ loop, directory }, key)));
      onWait?.(next);
      while (Date.now() < next.getTime() && !isEnded()) {
        await sleepUntil(Math.min(next.getTime(), Date.now() + POLL_MILLISECONDS), signal).catch(() => {});
      }
      if (isEnded()) return;
      const result = await tick().catch(toFailure);
      onResult?.(result);
      if (isEnded()) return;
    }
  } finally {
    remove(record);
    free();
  }
}

/** Finds the branch of the loop's latest success, if `run` would start without its work. */
async function findUnmergedBranch({ journal }: Runner, key: string, { origin, directory }: Run) {
  const [latest] = journal.runsOf(key, "succeeded");
  const branch = latest && journal.row(latest)?.data.branch;
  return origin && branch && (await isUnmerged(gitIn(directory), origin.base, `refs/heads/${branch}`))
    ? branch
    : undefined;
}
