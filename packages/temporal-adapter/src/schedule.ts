import { mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Client, ScheduleAlreadyRunning, type ScheduleHandle, ScheduleNotFoundError } from "@temporalio/client";
import { failure, ToolrailError, toFailure } from "@toolrail/error-shape";
import { type Loop, newRun, type Schedule, type ScheduleOptions } from "@toolrail/loop-runtime";
import {
  awaitsMerge,
  gitIn,
  isUnmerged,
  newRunId,
  nextTick,
  pickSchedule,
  readScheduledLoop,
  requireReadable,
  scheduleOf,
} from "@toolrail/loop-runtime/engine";
import type { Activities, Digest, Tick } from "./protocol.ts";
import { ensureClone, gitRemote, originOf } from "./remote.ts";
import { findRun, listRuns, queryRun } from "./runs.ts";
import type { Settings } from "./settings.ts";
import { plan, startRun } from "./start.ts";
import { type Engine, watch } from "./watch.ts";

const PREFIX = "toolrail-schedule-";

type Started = Awaited<ReturnType<Activities["startScheduled"]>>;

/**
 * Creates a Temporal schedule for the loop, and reports each run. Aborting the signal deletes the schedule, but a crash
 * does not.
 */
export async function runSchedule(engine: Engine, settings: Settings, file: string, options: ScheduleOptions) {
  const { client, host } = engine;
  const loop = await readScheduledLoop(file);
  const run = await newRun(loop, host, { directory: options.directory, trigger: { kind: "schedule" } });
  const tick = await plan(client, { ...run, warnings: [] }, settings);
  const { base_branch } = originOf(run);
  const listed = await gitIn(run.directory)(["ls-remote", "--", tick.route.remote, `refs/heads/${base_branch}`]);
  if (!base_branch || !listed) {
    const message = "Scheduled runs start from the remote's copy of the branch that you are on, and it has none";
    throw new ToolrailError("NO_COMMIT", message, "Push the branch, then schedule the loop again.");
  }
  const handle = await putSchedule(client, tick);
  await relay(engine, handle, loop, options);
  await handle.delete().catch(ignoreDeleted);
}

function ignoreDeleted(error: unknown): undefined {
  if (!(error instanceof ScheduleNotFoundError)) throw error;
}

async function findSchedules(client: Client): Promise<(Schedule & { handle: ScheduleHandle })[]> {
  const found = [];
  for await (const { scheduleId } of client.schedule.list()) {
    const handle = client.schedule.getHandle(scheduleId);
    const described = scheduleId.startsWith(PREFIX) ? await handle.describe().catch(ignoreDeleted) : undefined;
    const tick = described?.action.args?.[0] as Tick | undefined;
    if (tick) found.push({ ...scheduleOf(tick.run, tick.key), handle });
  }
  return found;
}

export const listSchedules = async (client: Client): Promise<Schedule[]> =>
  (await findSchedules(client)).map(({ handle: _, ...schedule }) => schedule);

export async function stopSchedule(client: Client, idOrName: string): Promise<Schedule> {
  const { handle, ...schedule } = pickSchedule(await findSchedules(client), idOrName);
  await handle.delete().catch(ignoreDeleted);
  return schedule;
}

async function putSchedule(client: Client, tick: Tick): Promise<ScheduleHandle> {
  const { schedule = "", timezone = new Intl.DateTimeFormat().resolvedOptions().timeZone } = tick.run.loop;
  const scheduleId = PREFIX + tick.key;
  const create = () =>
    client.schedule.create({
      scheduleId,
      spec: { cronExpressions: cronsOf(schedule), timezone },
      action: { type: "startWorkflow", workflowType: "toolrailTick", taskQueue: tick.route.task_queue, args: [tick] },
      policies: { overlap: "SKIP", catchupWindow: "1 minute" },
    });
  return create().catch(async (error) => {
    if (!(error instanceof ScheduleAlreadyRunning)) throw error;
    await client.schedule.getHandle(scheduleId).delete();
    return create();
  });
}

/** Temporal reads a sixth field as the year, and wants both the day and the weekday to match where cron wants either. */
function cronsOf(schedule: string): string[] {
  const fields = schedule.trim().split(/\s+/);
  if (fields.length === 1) return fields;
  const [second, minute, hour, day, month, weekday, year = "*"] = fields.length === 5 ? ["0", ...fields] : fields;
  const cron = (days?: string, weekdays?: string) => [second, minute, hour, days, month, weekdays, year].join(" ");
  return day === "*" || weekday === "*" ? [cron(day, weekday)] : [cron(day, "*"), cron("*", weekday)];
}

async function relay(engine: Engine, handle: ScheduleHandle, loop: Loop, options: ScheduleOptions): Promise<void> {
  const { signal, onWait, onResult } = options;
  let [told, due] = [0, 0];
  while (!signal?.aborted) {
    const next = nextTick(loop);
    if (next && next.getTime() !== due) onWait?.(next);
    due = next?.getTime() ?? 0;
    await sleep(1000, undefined, { signal }).catch(() => {});
    const found = await handle.describe().catch((error) => (error instanceof ScheduleNotFoundError ? null : undefined));
    if (found === null) return;
    for (const { takenAt, action } of found?.info.recentActions ?? []) {
      if (takenAt.getTime() <= told) continue;
      told = takenAt.getTime();
      const result = await awaitTick(engine, action.workflow.workflowId, options).catch(toFailure);
      onResult?.(result);
    }
  }
}

async function awaitTick(engine: Engine, tickId: string, options: ScheduleOptions) {
  const started: Started = await engine.client.workflow.getHandle(tickId).result();
  if ("skipped" in started) return failure(started.code, started.skipped, "The next turn is tried as usual.");
  return watch(engine, (await queryRun(engine.client, started.run_id)).state.run, 0, 0, options);
}

/** The activity that starts a scheduled run, from the tip of the base branch on the remote. */
export async function startScheduled({ client, host }: Engine, tick: Tick): Promise<Started> {
  const id = newRunId();
  const origin = originOf(tick.run);
  const folder = join(resolve(host.folder), id);
  const git_dir = join(folder, "clone.git");
  try {
    requireReadable(tick.run);
    const earlier = (await listRuns(client)).filter(({ key }) => key === tick.key);
    let success: Digest | undefined;
    for (const listed of earlier) {
      // The list can lag behind a run that has just halted.
      const seen = !listed.halt || listed.halt.gate ? await findRun(client, listed.run.id) : listed;
      if (seen?.halt?.gate) return { code: "LOOP_BUSY", skipped: `${seen.run.id} is awaiting approval` };
      if (seen?.halt?.outcome === "succeeded") success ??= seen;
    }
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    await ensureClone(folder, { ...origin, git_dir });
    await gitRemote(gitIn(git_dir), tick.route.remote, tick.run).fetchBase();
    const base = await gitIn(git_dir)(["rev-parse", "--verify", `refs/heads/${origin.base_branch}`]);
    if (success) {
      const { branch } = originOf(success.run);
      // A branch that was deleted cannot be fetched, and holds nothing back.
      await gitRemote(gitIn(git_dir), tick.route.remote, success.run)
        .fetchBranch()
        .catch(() => {});
      if (await isUnmerged(gitIn(git_dir), base, `refs/heads/${branch}`)) {
        throw new ToolrailError("LOOP_BUSY", awaitsMerge(branch), "Merge the branch, or delete it.");
      }
    }
    const run = { ...tick.run, id, origin: { ...origin, base, branch: origin.branch.replace(tick.run.id, id) } };
    await startRun(client, { ...tick, run }, git_dir);
    return { run_id: id };
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    const { code, message } = toFailure(error).error;
    return { code, skipped: message };
  }
}
