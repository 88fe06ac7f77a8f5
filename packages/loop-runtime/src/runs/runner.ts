import { join } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import { tryLock } from "@toolrail/sqlite";
import type { Host } from "../host.ts";
import { endSurvivors } from "../processes/supervisor.ts";
import { stateOf } from "../rules/advance.ts";
import type { LoopEvent } from "../rules/events.ts";
import type { Loop, Run } from "../rules/loop.ts";
import type { RunState } from "../rules/state.ts";
import { dataOf, type RunResult, resultOf } from "../views/result.ts";
import { digest } from "../workspace/files.ts";
import { drive, type Opening, type WatchOptions } from "./drive.ts";
import type { Journal } from "./journal.ts";

/** A run that this process has taken up. */
export type RunHandle = { run_id: string; result: Promise<RunResult> };

export type Runner = { host: Host; journal: Journal };

/** A loop is one file in one folder. */
export const keyOf = (loop: Loop, directory: string) => digest(`${loop.file}\0${directory}`);

export const runLock = (host: Host, id: string) => join(host.folder, id, "lock");
export const loopLock = (host: Host, key: string) => join(host.folder, "locks", key);

export function historyOf({ journal }: Runner, id: string): LoopEvent[] {
  const events = journal.events(id);
  if (events.length > 0) return events;
  throw new ToolrailError("UNKNOWN_RUN", `There is no run ${id}`, "See the runs with: toolrail loop list");
}

export function lockRun(host: Host, id: string): () => void {
  const free = tryLock(runLock(host, id));
  if (free) return free;
  const nextStep = `Watch it with toolrail loop show ${id}, or stop it with toolrail loop stop ${id}`;
  throw new ToolrailError("RUN_IN_PROGRESS", `${id} is running`, nextStep);
}

function lockLoop({ host, journal }: Runner, { loop, directory }: Run): () => void {
  const key = keyOf(loop, directory);
  const free = tryLock(loopLock(host, key));
  if (free) return free;
  const [other] = journal.runsOf(key, null);
  const nextStep = `Wait for it, or stop it with: toolrail loop stop ${other ?? "RUN"}`;
  throw new ToolrailError("LOOP_BUSY", `A run of ${loop.name} is under way, and runs never overlap`, nextStep);
}

/** Takes the locks, then drives the run in the background from what `begin` gives. */
function takeUp(
  runner: Runner,
  run: Run,
  locks: (() => () => void)[],
  begin: () => [RunState, Opening],
  options: WatchOptions,
) {
  const held: (() => void)[] = [];
  const freeAll = () => {
    for (const free of held) free();
  };
  try {
    for (const lock of locks) held.push(lock());
    const [state, opening] = begin();
    runner.journal.setStop(run.id, false);
    const result = drive(runner, state, opening, options).then((last) => resultOf(last, runner.host));
    return { run_id: run.id, result: result.finally(freeAll) };
  } catch (error) {
    freeAll();
    throw error;
  }
}

export async function startRun(runner: Runner, run: Run, options: WatchOptions): Promise<RunHandle> {
  const { host, journal } = runner;
  const key = keyOf(run.loop, run.directory);
  const freeLoop = lockLoop(runner, run);
  const begin = (): [RunState, Opening] => {
    const event: LoopEvent = { type: "started", run, at: Date.now(), ms: 0 };
    const state = stateOf([event]);
    journal.create(run, key, event, dataOf(state, host));
    options.onEvent?.(event, run);
    return [state, []];
  };
  try {
    // Holding the loop, this process knows that its unfinished runs have no runner.
    for (const crashed of journal.runsOf(key, null).slice(0, 5)) await endSurvivors(crashed);
  } catch (error) {
    freeLoop();
    throw error;
  }
  return takeUp(runner, run, [() => freeLoop, () => lockRun(host, run.id)], begin, options);
}

/** Takes up a run that has no runner. `reopen` says what to record, given where it stands, or refuses. */
export function continueRun(
  runner: Runner,
  id: string,
  reopen: (state: RunState) => Opening,
  options: WatchOptions & { isStopping?: boolean },
): RunHandle {
  const { host, journal } = runner;
  const { run } = stateOf(historyOf(runner, id).slice(0, 1));
  const begin = (): [RunState, Opening] => {
    const state = stateOf(historyOf(runner, id));
    const { ms = 0, usage = {} } = journal.row(id)?.pulse ?? {};
    const crash: Opening = state.halt ? [] : [{ type: "interrupted", usage, ms }];
    return [state, [...crash, ...reopen(state)]];
  };
  // Stopping starts no agent, so it need not wait for another run of the loop.
  const locks = [() => lockRun(host, id), ...(options.isStopping ? [] : [() => lockLoop(runner, run)])];
  return takeUp(runner, run, locks, begin, options);
}
