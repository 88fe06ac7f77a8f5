// The messages between clients, workflows and workers. Workflows import this file, so it must import nothing from Node.
import { defineQuery, defineSignal } from "@temporalio/workflow";
import type { Fact, Heartbeat, LoopEvent, Run, RunState, Snapshot, Step } from "@toolrail/loop-runtime/decide";

/** A run's git remote, task queues and lease. They are fixed when it starts. */
export type Route = { remote: string; task_queue: string; judge_queue: string; lease_ms: number };

/** What one execution of a run's workflow starts from. `earlier` is the execution that holds the events before it. */
export type WorkflowState = {
  route: Route;
  state: RunState;
  started_at: number;
  /** The number of events that have been applied to `state`. */
  count: number;
  /** The snapshot after setup, which is the baseline for protected files. */
  first?: Snapshot;
  earlier?: string;
};

/** A run's summary, stored in its workflow's memo so that it can be read without a worker. */
export type Digest = Pick<RunState, "halt" | "iterations" | "spent" | "reported"> & {
  run: Pick<Run, "version" | "id" | "origin">;
  attempts?: number;
  name: string;
  key: string;
  started_at: number;
  count: number;
};

/** Some of an execution's events. The first that it holds is the run's event number `offset`. */
export type Page = { events: LoopEvent[]; offset: number; earlier?: string };

export type Job = Pick<WorkflowState, "route" | "state" | "first"> & { step: Exclude<Step, { step: "end" | "wait" }> };

/** A heartbeat, with the end of the step's output. `end` is the length of all that the step has printed. */
export type Pulse = Heartbeat & { output?: { tail: string; end: number } };

export type Tick = { run: Run; route: Route; key: string };

export type Activities = {
  perform(job: Job): Promise<LoopEvent[]>;
  /** Gives the id of the run that it started, or why it started none. */
  startScheduled(tick: Tick): Promise<{ run_id: string } | { skipped: string; code: string }>;
};

export const RUN_WORKFLOW = "toolrailRun";
export const LEASE_LOST = "LeaseLost";

export const standing = defineQuery<WorkflowState>("standing");
export const page = defineQuery<Page, [from: number]>("page");
export const message = defineSignal<[facts: Fact[]]>("message");
export const stop = defineSignal("stop");
/**
 * The signal for an approval, a resume or a rejection. It is ignored unless the run has `count` events, so it cannot
 * open a later gate.
 */
export const reopen = defineSignal<[{ facts: Fact[]; count: number }]>("reopen");

export const isHalted = ({ halt, reported }: Pick<RunState, "halt" | "reported">) => halt !== undefined && reported;

export function digestOf({ state, started_at, count }: WorkflowState, key: string): Digest {
  const { run, halt, iterations, attempts, spent, reported } = state;
  const named = { run: { version: run.version, id: run.id, origin: run.origin }, name: run.loop.name };
  return { ...named, key, halt, iterations, attempts, spent, reported, started_at, count };
}
