// Which tasks are open, done or set aside.
import type { Halt } from "./events.ts";
import { type ClosedTask, type Draft, NO_STREAK, type RunState } from "./state.ts";
import { count, some } from "./text.ts";

export const NEW_DRAFT: Draft = {
  rung: 0,
  notes: "",
  streak: NO_STREAK,
  drift: { count: 0, files: [], reverted: [], removed: [] },
  changed: false,
  is_new: false,
  results: [],
  conflicts: [],
};

export const hasOpenTasks = ({ run, task }: RunState) => task < run.loop.tasks.length;

/** Whether work goes in rounds. Once every task is closed, a single agent fixes whatever still fails. */
export const isParallel = (state: RunState) => state.run.loop.parallel !== undefined && hasOpenTasks(state);

export const taskStatus = ({ closed, task }: RunState, index: number) =>
  closed?.[index]?.status ?? (index < task ? "done" : "open");

export const setAsideTasks = ({ closed = {} }: RunState) =>
  Object.entries(closed).flatMap(([task, one]) => (one.status === "set_aside" ? { ...one, task: Number(task) } : []));

export function closeTask(state: RunState, index: number, how: ClosedTask): RunState {
  const closed = { ...state.closed, [index]: how };
  const { [index]: _, ...drafts } = state.drafts ?? {};
  let { task } = state;
  while (closed[task]) task++;
  const last = state.last && { ...state.last, weighed: true, denials: [] };
  return { ...state, closed, drafts, task, last, task_start: undefined, streak: NO_STREAK };
}

/** Whether a stuck task is set aside. A run of version 1 halts instead, as its history may show. */
export function canSetAside(state: RunState): boolean {
  const { version = 1, origin, loop } = state.run;
  if (version < 2 || !origin || !hasOpenTasks(state)) return false;
  const hasLaterTask = loop.tasks.some((_, index) => index > state.task && !state.closed?.[index]);
  return isParallel(state) || hasLaterTask || setAsideTasks(state).length > 0;
}

/** Returns the halt for a run in which only tasks that were set aside remain, if this run is one. */
export function onlyStuckTasksLeft(state: RunState): Halt | undefined {
  const stuck = setAsideTasks(state);
  if (hasOpenTasks(state) || stuck.length === 0) return undefined;
  const { id, loop } = state.run;
  const causes = stuck.map(({ task, reason }) => `task ${task + 1} (${reason})`);
  return {
    outcome: "spinning",
    reason: `${loop.tasks.length - stuck.length} of ${count(loop.tasks.length, "task")} done. Set aside: ${some(causes, 3)}`,
    next_step: `Read the report. The branch holds the tasks that are done. To try the rest again: toolrail loop resume ${id}`,
  };
}

/** The parallel tasks' drafts, with their lack of progress forgotten. */
export const withoutStreaks = ({ drafts = {} }: RunState): Record<number, Draft> =>
  Object.fromEntries(Object.entries(drafts).map(([task, draft]) => [task, { ...draft, streak: NO_STREAK }]));

/** Gives stuck tasks another chance. Those that were set aside wait until no other task is open. */
export function retryTasks(state: RunState): RunState {
  const retried = hasOpenTasks(state) ? [] : setAsideTasks(state);
  const [closed, drafts] = [{ ...state.closed }, withoutStreaks(state)];
  for (const { task, commit } of retried) {
    delete closed[task];
    if (state.run.loop.parallel) drafts[task] = { ...NEW_DRAFT, commit };
  }
  return { ...state, closed, drafts, task: retried[0]?.task ?? state.task };
}

/** The branch that holds a parallel task's work until it is merged. */
export const taskBranch = (runBranch: string, task: number) => `${runBranch}-task-${task + 1}`;

/** The commits of the parallel tasks whose work the run's branch lacks. */
export function unmergedTasks(state: RunState): { task: number; commit: string }[] {
  const drafts = Object.entries(state.drafts ?? {}).map(([task, { commit }]) => ({ task: Number(task), commit }));
  const all = state.run.loop.parallel ? [...drafts, ...setAsideTasks(state)] : [];
  return all.flatMap(({ task, commit }) => (commit ? { task, commit } : []));
}
