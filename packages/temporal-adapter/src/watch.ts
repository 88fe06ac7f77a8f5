// Following a run from the machine that asked for it.
import { existsSync, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@temporalio/client";
import { ToolrailError, toFailure } from "@toolrail/error-shape";
import { type Host, type Run, type RunResult, resultOf, type WatchOptions } from "@toolrail/loop-runtime";
import { gitIn, readDiff, writeReport } from "@toolrail/loop-runtime/engine";
import { withTimeout } from "./connection.ts";
import { isHalted, stop, type WorkflowState } from "./protocol.ts";
import { ensureClone, gitRemote, originOf } from "./remote.ts";
import { queryEvents, queryRun, requireRun } from "./runs.ts";

const POLL_MILLISECONDS = 200;

export type Engine = { client: Client; host: Host };

/**
 * Retries a request while Temporal is unavailable, so that watching a run survives a restart of Temporal or its
 * workers.
 */
async function retryWhileDown<Value>(request: () => Promise<Value>, signal?: AbortSignal): Promise<Value> {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (signal?.aborted || toFailure(error).error.code !== "TEMPORAL_UNAVAILABLE") throw error;
      await sleep(1000);
    }
  }
}

/** Polls for new events, until the run has halted with at least `minCount` events. */
export async function* pollEvents(client: Client, id: string, from: number, minCount: number, signal?: AbortSignal) {
  for (let seen = from; ; await sleep(POLL_MILLISECONDS)) {
    const { count, activity, ...now } = await retryWhileDown(() => requireRun(client, id), signal);
    yield { activity, events: await retryWhileDown(() => queryEvents(client, id, seen, count), signal) };
    seen = count;
    if (isHalted(now) && count >= minCount) return;
  }
}

/** Asks a run to stop. Temporal keeps the signal until a worker receives it, and a halted run ignores it. */
export const requestStop = (client: Client, id: string) =>
  withTimeout(client, () => client.workflow.getHandle(id).signal(stop));

export async function watch(engine: Engine, run: Run, from: number, minCount: number, options: WatchOptions) {
  const { client } = engine;
  const { signal, shutdown, onEvent, onActivity } = options;
  const givenUp = AbortSignal.any([signal, shutdown].filter((one) => one !== undefined));
  // Send the stop at once, because a poll may be waiting for a worker. If it is lost, the next poll sends another.
  const stopNow = () => requestStop(client, run.id).catch(() => {});
  signal?.addEventListener("abort", stopNow);
  try {
    for await (const { events, activity } of pollEvents(client, run.id, from, minCount, givenUp)) {
      for (const event of events) onEvent?.(event, run);
      if (activity) onActivity?.(activity);
      if (signal?.aborted) await requestStop(client, run.id);
      else if (shutdown?.aborted) {
        throw new ToolrailError(
          "UNAVAILABLE",
          `${run.id} goes on without this process`,
          `See: toolrail loop show ${run.id}`,
        );
      }
    }
  } finally {
    signal?.removeEventListener("abort", stopNow);
  }
  return fetchResult(engine, await retryWhileDown(() => queryRun(client, run.id), givenUp));
}

/** Writes a halted run's report here, and fetches its branch if this is the machine that started it. */
export async function fetchResult({ host }: Engine, { state, route }: WorkflowState): Promise<RunResult> {
  const { git_dir, branch } = originOf(state.run);
  const result = resultOf(state, host);
  writeReport(state, host);
  try {
    if (existsSync(git_dir)) await gitRemote(gitIn(git_dir), route.remote, state.run).fetchBranch();
    return result;
  } catch (error) {
    const warning = `${branch} could not be fetched from the remote: ${(error as Error).message}`;
    return { ...result, warnings: [...(result.warnings ?? []), warning] };
  }
}

/** Reads a run's diff through a repository of its own, since this machine may have no checkout of the project. */
export async function fetchDiff({ host }: Engine, { state, route }: WorkflowState): Promise<string> {
  const folder = resolve(host.folder, state.run.id);
  const git_dir = resolve(folder, "diff.git");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  await ensureClone(folder, { ...originOf(state.run), git_dir });
  await gitRemote(gitIn(git_dir), route.remote, state.run).receive();
  return readDiff(state, host, git_dir);
}
