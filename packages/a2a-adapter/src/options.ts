import type { ToolError } from "@toolrail/error-shape";
import type { Context, Gateway } from "@toolrail/gateway";
import type { TaskStore } from "./tasks/store.ts";

/** A result in Toolrail's shape. A `data.outcome` of `awaiting_approval` parks its task. */
export type Ending = { ok: true; data?: unknown } | { ok: false; error: ToolError; data?: unknown };

/** What work that takes time is given. */
export type Work = { signal: AbortSignal; onProgress(line: string): void };

/** The loops that callers may start. */
export type OfferedLoops = {
  list(caller: string): Promise<{ name: string; description: string }[]>;
  /** `input` must reach the loop's agent only as data. */
  start(name: string, input: unknown, work: Work): Promise<{ run_id: string; result: Promise<Ending> }>;
  /** Follows a run to its next halt; with `resumes`, first restarts it if nobody is running it. It never opens a gate. */
  follow(run_id: string, resumes: boolean, work: Work): Promise<Ending>;
  isAtGate(run_id: string): Promise<boolean>;
  stop(run_id: string): Promise<unknown>;
};

/** What an A2A handler is made of. */
export type A2aOptions = {
  gateway: Gateway;
  /** Where clients reach the JSON-RPC endpoint, for the card. */
  url: string;
  version?: string;
  /** In memory by default. */
  store?: TaskStore;
  /** Answers a text message, or goes on with the run of that id. If it gives nothing, search answers. */
  ask?(request: { task: string; run_id: string }, context: Context, work: Work): Promise<Ending | undefined>;
  loops?: OfferedLoops;
  /** Aborts when the server stops. Agents and loops then park, and calls finish. */
  stopping?: AbortSignal;
  /** Is handed each task's work, which can outlive its request. */
  track?(work: Promise<unknown>): void;
};
