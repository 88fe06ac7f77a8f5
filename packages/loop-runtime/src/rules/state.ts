import type { Attempt, CheckResult, Halt, Review, Snapshot, Step, Unsaved, Verdict } from "./events.ts";
import type { Check, Gate, Limits, Run, Unit } from "./loop.ts";

/**
 * The spending in one unit. `unknown` counts the invocations with incomplete usage, and `dearest` is the highest cost
 * of any other.
 */
export type Meter = { known: number; unknown: number; dearest?: number };

/** What is tracked to detect a lack of progress, since the current task or agent began. */
export type Streak = { start?: string; seen: string[]; idle: number; same: number; failure?: string; tree?: string };

/** A task that no agent works on any more. `commit` holds the unfinished work of one that was set aside. */
export type ClosedTask = { status: "done" } | { status: "set_aside"; reason: string; commit?: string };

/** The work on one task of a parallel loop, until it is merged. */
export type Draft = Pick<RunState, "rung" | "notes" | "last" | "streak" | "drift"> & {
  commit?: string;
  /** Whether the latest iteration changed any file. */
  changed: boolean;
  /** Whether the latest iteration has yet to be tried on the branch. */
  is_new: boolean;
  /** What the latest try showed. */
  results: CheckResult[];
  conflicts: string[];
};

/** A run's state, computed from its history. It is plain JSON, so an engine can keep it instead of the events. */
export type RunState = {
  run: Run;
  limits: Limits;
  metered: Unit[];
  warnings: string[];
  prepared: boolean;
  snapshot?: Snapshot;
  unsaved?: Unsaved;
  /** The step that began and has not ended. */
  open?: Step;

  iterations: number;
  /** The number of agent invocations, including those that do not count as an iteration. */
  attempts: number;
  spent: Record<Unit, Meter> & { ms: number; waited_ms: number };

  rung: number;
  /** The index of the first open task. An earlier task that `closed` does not list is done. */
  task: number;
  closed?: Record<number, ClosedTask>;
  /** The files before the first iteration on the current task. */
  task_start?: Snapshot;
  drafts?: Record<number, Draft>;
  /** The tasks that the latest round has merged. */
  merged?: number[];
  notes: string;
  plan?: string;
  /** The worker's latest attempt. `weighed` is true once `streak` has counted it. */
  last?: Attempt & { weighed: boolean };
  worker_models: string[];

  /** Each check's latest result. Those in `fresh` are of the files as they are now. */
  results: Record<string, CheckResult>;
  fresh: string[];
  /** How many tests each check ran the first time. */
  first_tests: Record<string, number>;
  /** The names of those tests. */
  first_names?: Record<string, string[]>;
  /** The files before any agent worked, and the checks that failed on them. */
  start?: { tree: string; failed: string[] };
  /** Where the latest results come from. Success needs them to come from a clean checkout. */
  checked_in?: "worktree" | "clean";
  verdict?: Verdict;
  judge_failures: number;

  streak: Streak;
  /** `reverted`, `undone` and `removed` are the latest iteration's; `files` are the whole run's. */
  drift: { count: number; files: string[]; reverted: string[]; undone?: string[]; removed: string[] };
  pause?: { before: "work" | "check" | "judge"; from: number; until: number; reason: string };
  pauses: number;

  messages?: string[];
  /** How many messages were in the latest prompt, and in the latest one that an agent worked on. */
  messages_given?: number;
  messages_read?: number;
  lost_variables?: string[];

  approved: Gate[];
  blocker?: { reason: string; next_step: string };
  stopping: boolean;
  halt?: Halt & { review?: Review };
  reported: boolean;
  /** Whether `on_success` failed the last time that it ran. */
  unpublished?: true;
};

export const NO_STREAK: Streak = { seen: [], idle: 0, same: 0 };

export function initialState(run: Run): RunState {
  return {
    run,
    limits: run.loop.limits,
    metered: run.loop.metered,
    warnings: run.warnings,
    prepared: false,
    iterations: 0,
    attempts: 0,
    spent: { ms: 0, waited_ms: 0, tokens: { known: 0, unknown: 0 }, usd: { known: 0, unknown: 0 } },
    rung: 0,
    task: 0,
    notes: "",
    worker_models: [],
    results: {},
    fresh: [],
    first_tests: {},
    judge_failures: 0,
    streak: NO_STREAK,
    drift: { count: 0, files: [], reverted: [], removed: [] },
    pauses: 0,
    approved: [],
    stopping: false,
    reported: false,
  };
}

/** Returns the indexes of the open tasks that are worked on next: one, or up to `parallel`. */
export function currentTasks({ run: { loop }, task, closed }: RunState): number[] {
  const open: number[] = [];
  for (let index = task; index < loop.tasks.length && open.length < (loop.parallel ?? 1); index++) {
    if (!closed?.[index]) open.push(index);
  }
  return open;
}

const withIds = (owner: string, checks: Check[] = []) => checks.map((check, at) => ({ id: `${owner}.${at}`, check }));

export const taskChecks = ({ run }: RunState, task: number) => withIds(`task${task}`, run.loop.tasks[task]?.checks);

/** Returns the goal's checks and those of `tasks`. */
export function checksFor(state: RunState, tasks: number[]): { id: string; check: Check }[] {
  return [...withIds("goal", state.run.loop.checks), ...tasks.flatMap((task) => taskChecks(state, task))];
}

/** Returns the active checks: the goal's and the current tasks', or every task's once none is open. */
export function activeChecks(state: RunState): { id: string; check: Check }[] {
  const current = currentTasks(state);
  return checksFor(state, current.length > 0 ? current : [...state.run.loop.tasks.keys()]);
}

export function staleChecks(state: RunState): { id: string; check: Check }[] {
  const fresh = new Set(state.fresh);
  return activeChecks(state).filter(({ id }) => !fresh.has(id));
}

export const activeResults = (state: RunState): CheckResult[] =>
  activeChecks(state).flatMap(({ id }) => state.results[id] ?? []);

export const unmetChecks = (state: RunState): CheckResult[] =>
  activeResults(state).filter(({ status }) => status !== "passed");

export const hasUnreadMessage = ({ messages = [], messages_read = 0 }: RunState) => messages.length > messages_read;
