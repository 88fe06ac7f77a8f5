import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Host, type LoopEngine, newRun, type RunState, type WatchOptions } from "@toolrail/loop-runtime";
import type { Fact } from "@toolrail/loop-runtime/decide";
import {
  approveEvents,
  checkHost,
  dataOf,
  messageEvents,
  resumeEvents,
  runInProgress,
  stopEvents,
  summaryOf,
  type TemporalSettings,
} from "@toolrail/loop-runtime/engine";
import { connect } from "./connection.ts";
import { isHalted, message, reopen } from "./protocol.ts";
import { originOf } from "./remote.ts";
import { findRun, listRuns, outputOf, queryEvents, queryRun, type RunStatus, requireRun } from "./runs.ts";
import { listSchedules, runSchedule, stopSchedule } from "./schedule.ts";
import { withDefaults } from "./settings.ts";
import { acquireLoopLock, plan, releaseLoopLock, startRun } from "./start.ts";
import { type Engine, fetchDiff, fetchResult, pollEvents, requestStop, watch } from "./watch.ts";

/**
 * Opens the runs in a Temporal namespace. Workers run the steps. `host` is used only to validate a loop's agents and to
 * keep copies of reports.
 *
 * @example
 * const loops = await openTemporalLoops({ folder: "reports" }, { address: "127.0.0.1:7233" });
 * const { result } = await loops.start(await readLoopFile("loop.yaml"));
 * console.log((await result).data.outcome);
 * await loops.close();
 */
export async function openTemporalLoops(host: Host, given: TemporalSettings): Promise<LoopEngine> {
  checkHost(host);
  const settings = withDefaults(given);
  const client = await connect(settings);
  const engine = { client, host };
  return {
    async start(loop, options = {}) {
      const run = await newRun(loop, host, options);
      await startRun(client, await plan(client, run, settings), originOf(run).git_dir);
      return { run_id: run.id, result: watch(engine, run, 0, 0, options) };
    },
    resume: (id, options = {}) =>
      reopenRun(engine, id, (state) => resumeEvents(state, options.caps, options.message), options),
    approve: (id, options = {}) => reopenRun(engine, id, (state) => approveEvents(state, options), options),
    async message(id, text) {
      const facts = messageEvents((await queryRun(client, id)).state, text ?? "");
      await client.workflow.getHandle(id).signal(message, facts);
    },
    async stop(id) {
      if (!isHalted(await requireRun(client, id))) await requestStop(client, id);
      const { state } = await queryRun(client, id);
      if (!isHalted(state)) await watch(engine, state.run, 0, 0, { signal: AbortSignal.abort() });
      return (await reopenRun(engine, id, stopEvents, { isStopping: true })).result;
    },
    schedule: (file, options = {}) => runSchedule(engine, settings, file, options),
    schedules: () => listSchedules(client),
    unschedule: (idOrName) => stopSchedule(client, idOrName),
    output: async (id, offset) => outputOf(await requireRun(client, id), offset),
    diff: async (id) => fetchDiff(engine, await queryRun(client, id)),
    async list(limit = 20, { open } = {}) {
      const latest = (await listRuns(client)).filter(({ halt }) => !open || !halt || halt.gate).slice(0, limit);
      const fresh = await Promise.all(latest.map(({ run }) => findRun(client, run.id)));
      return fresh.flatMap((seen) => (seen ? [summarize(seen, host)] : []));
    },
    async show(id) {
      const [seen, now] = [await requireRun(client, id), await queryRun(client, id)];
      if (isHalted(now.state)) await fetchResult(engine, now);
      return { summary: summarize(seen, host), state: now.state, events: await queryEvents(client, id, 0, now.count) };
    },
    async *follow(id, signal) {
      for await (const { events } of pollEvents(client, id, 0, 0, signal)) {
        yield* events;
        if (signal?.aborted) return;
      }
    },
    async remove(id) {
      const seen = await requireRun(client, id);
      if (!isHalted(seen)) throw runInProgress(id);
      await client.workflow.getHandle(id).terminate("Removed");
      await releaseLoopLock(client, seen.key, id);
      rmSync(join(host.folder, seen.run.id), { recursive: true, force: true });
    },
    close: () => client.connection.close(),
  };
}

const summarize = (seen: RunStatus, host: Host) => summaryOf(dataOf(seen, host), { ...seen, isLive: true });

/** Continues a halted run. `factsFor` gets the run's state, and returns the events to record or throws. */
async function reopenRun(
  engine: Engine,
  id: string,
  factsFor: (state: RunState) => Fact[] | Promise<Fact[]>,
  options: WatchOptions & { isStopping?: boolean },
) {
  const { client } = engine;
  const { state, count, route } = await queryRun(client, id);
  if (!isHalted(state)) throw runInProgress(id);
  const facts = await factsFor(state);
  if (facts.length > 0) {
    // Stopping starts no agent, so it need not wait for another run of the loop.
    if (!options.isStopping)
      await acquireLoopLock(client, (await requireRun(client, id)).key, route, { run_id: id, count });
    await client.workflow.getHandle(id).signal(reopen, { facts, count });
  }
  return { run_id: id, result: watch(engine, state.run, count, count + facts.length, options) };
}
