// What another engine needs to keep runs as this one does.
export { nextTick } from "./loop-file/read.ts";
export { approving, resuming, stopping } from "./runs/reopen.ts";
export { dataOf } from "./views/result.ts";
export { digest, readRecord, remove, writeWhole } from "./workspace/files.ts";
export { type Git, gitIn } from "./workspace/git.ts";

/** Where Temporal is, and how runs use it. It is here so that a home can name it without the adapter. */
export type TemporalSettings = {
  address: string;
  namespace: string;
  task_queue: string;
  /** By default, `task_queue`. */
  judge_queue?: string;
  /** The name of the git remote through which work passes. */
  remote: string;
  /** How long a worker may go unheard before its step is ended and given to another. */
  lease_seconds: number;
};

/** What a worker takes, and until when. */
export type WorkerOptions = {
  /** By default, `task_queue`. */
  queue?: string;
  /** How many steps it does at once. */
  steps?: number;
  signal?: AbortSignal;
  onReady?(queue: string): void;
};
