// The helpers that the built-in engine shares with other engines, such as Temporal's.

export { checkHost } from "./host.ts";
export { nextTick, readScheduledLoop } from "./loop-file/read.ts";
export type { Origin } from "./rules/loop.ts";
export { taskBranch, unmergedTasks } from "./rules/tasks.ts";
export { loopBusy, requireReadable, runInProgress, unknownRun } from "./runs/errors.ts";
export { newRunId } from "./runs/new-run.ts";
export { approveEvents, messageEvents, resumeEvents, stopEvents } from "./runs/reopen.ts";
export { awaitsMerge, pickSchedule, scheduleOf } from "./runs/schedule.ts";
export type { TemporalSettings, WorkerOptions } from "./temporal-settings.ts";
export { readDiff } from "./views/diff.ts";
export { writeReport } from "./views/report.ts";
export { dataOf, summaryOf } from "./views/result.ts";
export { type Git, gitIn } from "./workspace/git.ts";
export { isUnmerged } from "./workspace/merge.ts";
