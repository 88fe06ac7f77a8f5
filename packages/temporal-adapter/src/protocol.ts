// What clients, workflows and workers say to each other. Workflows import it, so it imports nothing of Node's.
import { defineQuery, defineSignal } from "@temporalio/workflow";
import type { Fact, LoopEvent, Run, RunState, Snapshot, Step } from "@toolrail/loop-runtime/decide";

/** Where a run's work goes. Frozen when it starts. */
export type Route = { remote: string; task_queue: string; judge_queue: string; lease_ms: number };

/** What one execution of a run's workflow starts from. `earlier` is the execution that holds the events before it. */
export type WorkflowState = {
  route: Route;
  state: RunState;
  started_at: number;
  /** How many events `state` has taken in. */
  count: number;
  /** The files after setup, which say what is protected. */
  first?: Snapshot;
  earlier?: string;
};

/** A run as its workflow's memo has it, which can be read with no worker. */
export type Digest = Pick<RunState, "halt" | "iterations" | "spent" | "reported"> & {
  run: Pick<Run, "version" | "id" | "origin">;
  name: string;
  key: string;
  started_at: number;
  count: number;
};

/** Some of an execution's events. The first that it holds is the run's event number `offset`. */
export type Page = { events: LoopEvent[]; offset: number; earlier?: string };

export type Job = Pick<WorkflowState, "route" | "state" | "first"> & { step: Exclude<Step, { step: "end" | "wait" }> };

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
export const stop = defineSignal("stop");
/** An approval, a resumption or a refusal. It counts only while the run has `count` events, so never for a later gate. */
export const reopen = defineSignal<[{ facts: Fact[]; count: number }]>("reopen");

export const isHalted = ({ halt, reported }: Pick<RunState, "halt" | "reported">) => halt !== undefined && reported;

export function digestOf({ state, started_at, count }: WorkflowState, key: string): Digest {
  const { run, halt, iterations, spent, reported } = state;
  const named = { run: { version: run.version, id: run.id, origin: run.origin }, name: run.loop.name };
  return { ...named, key, halt, iterations, spent, reported, started_at, count };
}
