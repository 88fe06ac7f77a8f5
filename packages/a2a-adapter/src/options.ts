import type { Context, Gateway } from "@toolrail/gateway";
import type { JobResult } from "./tasks/record.ts";
import type { TaskStore } from "./tasks/store.ts";

/** What a long-running job uses to learn of a cancellation and to report progress. */
export type JobControls = { signal: AbortSignal; onProgress(line: string): void };

/** The loops that callers may start. */
export type OfferedLoops = {
  list(caller: string): Promise<{ name: string; description: string }[]>;
  /** `input` must reach the loop's agent only as data. */
  start(name: string, input: unknown, work: JobControls): Promise<{ run_id: string; result: Promise<JobResult> }>;
  /** Follows a run to its next halt; with `resumes`, first restarts it if nobody is running it. It never opens a gate. */
  follow(run_id: string, resumes: boolean, work: JobControls): Promise<JobResult>;
  isAtGate(run_id: string): Promise<boolean>;
  stop(run_id: string): Promise<unknown>;
};

/** The options of `createA2aHandler`. */
export type A2aOptions = {
  gateway: Gateway;
  /** Where clients reach the JSON-RPC endpoint, for the card. */
  url: string;
  version?: string;
  /** In memory by default. */
  store?: TaskStore;
  /** Answers a text message, or resumes the run with that id. If it gives undefined, the text is used as a search. */
  ask?(request: { task: string; run_id: string }, context: Context, work: JobControls): Promise<JobResult | undefined>;
  loops?: OfferedLoops;
  /** Aborts when the server stops. Agents and loops are then interrupted, and calls finish. */
  stopping?: AbortSignal;
  /** Receives the promise of each task's work, which can outlive its request. */
  track?(work: Promise<unknown>): void;
};
