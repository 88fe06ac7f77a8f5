export { type A2aHandler, createA2aHandler } from "./handler.ts";
export type { A2aOptions, JobControls, OfferedLoops } from "./options.ts";
export type { JobResult, TaskRecord } from "./tasks/record.ts";
export type { TaskQuery, TaskStore } from "./tasks/store.ts";
