import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Host, type LoopEngine, newRun, type RunState, type WatchOptions } from "@toolrail/loop-runtime";
import type { Fact } from "@toolrail/loop-runtime/decide";
import {
  approving,
  checkHost,
  dataOf,
  resuming,
  runInProgress,
  stopping,
  summaryOf,
  type TemporalSettings,
} from "@toolrail/loop-runtime/engine";
import { connect } from "./connection.ts";
import { isParked, reopen } from "./protocol.ts";
import { originOf } from "./remote.ts";
import { eventsOf, findRun, indexedRuns, knownRun, type Seen, standingOf } from "./runs.ts";
import { keepSchedule } from "./schedule.ts";
import { withDefaults } from "./settings.ts";
import { giveUpTurn, plan, startRun, takeTurn } from "./start.ts";
import { askToStop, bringHome, type Engine, news, watch } from "./watch.ts";

/** The runs in a Temporal namespace. Workers do them; `host` only vets a loop's agents and keeps copies of reports. */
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
    resume: (id, options = {}) => goOn(engine, id, (state) => resuming(state, options.caps ?? {}), options),
    approve: (id, options = {}) => goOn(engine, id, approving, options),
    async stop(id) {
      if (!isParked(await knownRun(client, id))) await askToStop(client, id);
      const { state } = await standingOf(client, id);
      if (!isParked(state)) await watch(engine, state.run, 0, 0, { signal: AbortSignal.abort() });
      return (await goOn(engine, id, stopping, { isStopping: true })).result;
    },
    schedule: (file, options = {}) => keepSchedule(engine, settings, file, options),
    async list(limit = 20) {
      const latest = (await indexedRuns(client)).slice(0, limit);
      const fresh = await Promise.all(latest.map(({ run }) => findRun(client, run.id)));
      return fresh.flatMap((seen) => (seen ? [summarize(seen, host)] : []));
    },
    async show(id) {
      const [seen, now] = [await knownRun(client, id), await standingOf(client, id)];
      if (isParked(now.state)) await bringHome(engine, now);
      return { summary: summarize(seen, host), state: now.state, events: await eventsOf(client, id, 0, now.count) };
    },
    async *follow(id, signal) {
      for await (const { events } of news(client, id, 0, 0, signal)) {
        yield* events;
        if (signal?.aborted) return;
      }
    },
    async remove(id) {
      const seen = await knownRun(client, id);
      if (!isParked(seen)) throw runInProgress(id);
      await client.workflow.getHandle(id).terminate("Removed");
      await giveUpTurn(client, seen.key, id);
      rmSync(join(host.folder, seen.run.id), { recursive: true, force: true });
    },
    close: () => client.connection.close(),
  };
}

const summarize = (seen: Seen, host: Host) => summaryOf(dataOf(seen, host), { ...seen, isLive: true });

/** Takes up a halted run. `factsFor` says what to record, given where it stands, or refuses. */
async function goOn(
  engine: Engine,
  id: string,
  factsFor: (state: RunState) => Fact[] | Promise<Fact[]>,
  options: WatchOptions & { isStopping?: boolean },
) {
  const { client } = engine;
  const { state, count, route } = await standingOf(client, id);
  if (!isParked(state)) throw runInProgress(id);
  const facts = await factsFor(state);
  if (facts.length > 0) {
    // Stopping starts no agent, so it need not wait for another run of the loop.
    if (!options.isStopping) await takeTurn(client, (await knownRun(client, id)).key, route, { run_id: id, count });
    await client.workflow.getHandle(id).signal(reopen, { facts, count });
  }
  return { run_id: id, result: watch(engine, state.run, count, count + facts.length, options) };
}
