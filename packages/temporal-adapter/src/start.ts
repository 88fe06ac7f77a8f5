import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Client, WorkflowExecutionAlreadyStartedError } from "@temporalio/client";
import { ToolrailError } from "@toolrail/error-shape";
import { type Run, stateOf } from "@toolrail/loop-runtime/decide";
import { gitIn, loopBusy } from "@toolrail/loop-runtime/engine";
import { digestOf, isHalted, type Route, RUN_WORKFLOW, type Tick, type WorkflowState } from "./protocol.ts";
import { gitRemote, originOf, remoteUrl } from "./remote.ts";
import { findRun, ignoreNotFound } from "./runs.ts";
import type { Settings } from "./settings.ts";

/** How long a lock is held for a run that has not yet started or resumed. */
const CLAIM_MILLISECONDS = 60_000;

type Claim = { run_id: string; count: number };

/**
 * Works out a run's route and its loop's key. A loop is identified by its remote, folder and name, whoever starts it.
 */
export async function plan(client: Client, run: Run, settings: Settings): Promise<Tick> {
  const { task_queue, judge_queue, lease_seconds } = settings;
  const { prefix } = originOf(run);
  const remote = await remoteUrl(run, settings.remote);
  await requireWorker(client, task_queue);
  const route: Route = { remote, task_queue, judge_queue, lease_ms: lease_seconds * 1000 };
  const hash = createHash("sha256").update([remote, prefix, run.loop.name].join("\0"));
  return { run, route, key: hash.digest("hex").slice(0, 32) };
}

async function requireWorker(client: Client, name: string): Promise<void> {
  const request = { namespace: client.options.namespace, taskQueue: { name } };
  // A worker that has just started takes a moment to appear.
  for (let tries = 0; tries < 25; tries++) {
    if ((await client.workflowService.describeTaskQueue(request)).pollers.length > 0) return;
    await sleep(200);
  }
  throw new ToolrailError("NO_WORKER", `No worker takes the queue ${name}`, "Start one with: toolrail loop worker");
}

/** Starts a run from `git_dir`, which holds its base commit. */
export async function startRun(client: Client, { run, route, key }: Tick, git_dir: string): Promise<void> {
  const free = await acquireLoopLock(client, key, route, { run_id: run.id, count: 0 });
  await gitRemote(gitIn(git_dir), route.remote, run)
    .publish(originOf(run).base)
    .catch(async (error) => {
      await free();
      throw error;
    });
  const started_at = Date.now();
  const state = stateOf([{ type: "started", run, at: started_at, ms: 0 }]);
  const initial: WorkflowState = { route, state, started_at, count: 1 };
  const memo = { digest: digestOf(initial, key) };
  await client.workflow.start(RUN_WORKFLOW, {
    workflowId: run.id,
    taskQueue: route.task_queue,
    args: [initial, key],
    memo,
  });
}

/**
 * Takes a loop's lock for a run that has `count` events. The lock expires when that run halts, so a crash cannot leave
 * it held.
 */
export async function acquireLoopLock(
  client: Client,
  key: string,
  route: Route,
  claim: Claim,
): Promise<() => Promise<unknown>> {
  const workflowId = `toolrail-turn-${key}`;
  for (;;) {
    try {
      const options = { workflowId, taskQueue: route.task_queue, memo: claim };
      const lock = await client.workflow.start("toolrailTurn", options);
      return () => client.workflow.getHandle(workflowId, lock.firstExecutionRunId).terminate().catch(ignoreNotFound);
    } catch (error) {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
    }
    const { memo, runId, startTime } = await client.workflow.getHandle(workflowId).describe();
    const held = memo as Claim;
    if (await isInUse(client, held, startTime)) throw loopBusy(held.run_id);
    await client.workflow.getHandle(workflowId, runId).terminate("Its run has halted").catch(ignoreNotFound);
  }
}

async function isInUse(client: Client, { run_id, count }: Claim, since: Date): Promise<boolean> {
  const holder = await findRun(client, run_id);
  if (holder && !isHalted(holder)) return true;
  const hasRun = holder !== undefined && holder.count > count;
  return !hasRun && Date.now() - since.getTime() < CLAIM_MILLISECONDS;
}

/** Frees a loop's lock if this run has it. */
export async function releaseLoopLock(client: Client, key: string, id: string): Promise<void> {
  const lock = await client.workflow.getHandle(`toolrail-turn-${key}`).describe().catch(ignoreNotFound);
  if (lock?.memo?.run_id !== id) return;
  await client.workflow.getHandle(lock.workflowId, lock.runId).terminate("Its run was removed").catch(ignoreNotFound);
}
