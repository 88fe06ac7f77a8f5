import { join } from "node:path";
import { tryLock } from "@toolrail/sqlite";
import type { Host } from "../host.ts";
import { killOrphans } from "../processes/supervisor.ts";
import { stateOf } from "../rules/advance.ts";
import type { LoopEvent } from "../rules/events.ts";
import type { Loop, Run } from "../rules/loop.ts";
import type { RunState } from "../rules/state.ts";
import { dataOf, type RunResult, resultOf } from "../views/result.ts";
import { digest } from "../workspace/files.ts";
import { drive, type InitialEvents, type WatchOptions } from "./drive.ts";
import { loopBusy, requireReadable, runInProgress, unknownRun } from "./errors.ts";
import type { Journal } from "./journal.ts";
import { saveVariables, withLostVariables } from "./variables.ts";

/** A run that has been started or resumed, and the promise of its result. */
export type RunHandle = { run_id: string; result: Promise<RunResult> };

export type Runner = { host: Host; journal: Journal };

/** Returns the key that identifies a loop, which is made of its file and its working folder. */
export const keyOf = (loop: Loop, directory: string) => digest(`${loop.file}\0${directory}`);

export const runLock = (host: Host, id: string) => join(host.folder, id, "lock");
export const loopLock = (host: Host, key: string) => join(host.folder, "locks", key);

/** Loads a run's events. Throws if the run is unknown or a later release started it. */
export function loadHistory({ journal }: Runner, id: string): { run: Run; events: LoopEvent[] } {
  const events = journal.events(id);
  const [first] = events;
  if (first?.type !== "started") throw unknownRun(id);
  requireReadable(first.run);
  return { run: first.run, events };
}

export function lockRun(host: Host, id: string): () => void {
  const free = tryLock(runLock(host, id));
  if (!free) throw runInProgress(id);
  return free;
}

function lockLoop({ host, journal }: Runner, { loop, directory }: Run): () => void {
  const key = keyOf(loop, directory);
  const free = tryLock(loopLock(host, key));
  if (!free) throw loopBusy(journal.runsOf(key, null)[0]);
  return free;
}

/** Takes a run's locks, passing each to `hold`, and returns the run's history and the events to record first. */
type Begin = (hold: (free: () => void) => void) => Promise<[LoopEvent[], InitialEvents]>;

/** Drives a run in the background. */
async function launch(runner: Runner, run_id: string, options: WatchOptions, begin: Begin): Promise<RunHandle> {
  const held: (() => void)[] = [];
  const freeAll = () => held.forEach((free) => void free());
  try {
    const [history, opening] = await begin((free) => held.push(free));
    const result = drive(runner, history, opening, options).then((last) => resultOf(last, runner.host));
    return { run_id, result: result.finally(freeAll) };
  } catch (error) {
    freeAll();
    throw error;
  }
}

export function startRun(runner: Runner, run: Run, options: WatchOptions): Promise<RunHandle> {
  const { host, journal } = runner;
  const key = keyOf(run.loop, run.directory);
  return launch(runner, run.id, options, async (hold) => {
    hold(lockLoop(runner, run));
    // This process holds the loop's lock, so any unfinished run of the loop has crashed.
    for (const crashed of journal.runsOf(key, null).slice(0, 5)) await killOrphans(crashed);
    hold(lockRun(host, run.id));
    const event: LoopEvent = { type: "started", run, at: Date.now(), ms: 0 };
    saveVariables(host, run.id);
    journal.create(run, key, event, dataOf(stateOf([event]), host));
    options.onEvent?.(event, run);
    return [[event], []];
  });
}

/** Continues a run that has no runner. `reopen` gets the run's state, and returns the events to record or throws. */
export function continueRun(
  runner: Runner,
  id: string,
  reopen: (state: RunState) => InitialEvents | Promise<InitialEvents>,
  options: WatchOptions & { isStopping?: boolean },
): Promise<RunHandle> {
  const { host, journal } = runner;
  return launch(runner, id, options, async (hold) => {
    const { run } = loadHistory(runner, id);
    hold(lockRun(host, id));
    // Stopping starts no agent, so it need not wait for another run of the loop.
    if (!options.isStopping) hold(lockLoop(runner, run));
    // Read the history again, now that the lock stops other processes from adding to it.
    const history = journal.events(id);
    const state = stateOf(history);
    const { ms = 0, usage = {} } = journal.row(id)?.pulse ?? {};
    const crash: InitialEvents = state.halt ? [] : [{ type: "interrupted", usage, ms }];
    // Clear the old stop request before any `await`, so that a new one is not lost.
    journal.setStop(id, false);
    const facts = await reopen(state);
    return [history, [...crash, ...(options.isStopping ? facts : withLostVariables(host, run, facts))]];
  });
}
