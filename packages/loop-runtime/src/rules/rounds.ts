// A parallel loop works in rounds: one iteration on each of several tasks, whose work is then merged one at a time.
import { charge, hasWorked } from "./attempts.ts";
import { pause } from "./budget.ts";
import type { CheckResult, EventOf, RoundStep, TaskIteration } from "./events.ts";
import { withoutLostTests } from "./progress.ts";
import { currentTasks, type Draft, type RunState, taskChecks } from "./state.ts";
import { closeTask, NEW_DRAFT } from "./tasks.ts";

export const draftOf = (state: RunState, task: number): Draft => state.drafts?.[task] ?? NEW_DRAFT;

const withDraft = (state: RunState, task: number, changes: Partial<Draft>): RunState => ({
  ...state,
  drafts: { ...state.drafts, [task]: { ...draftOf(state, task), ...changes } },
});

const byId = (results: CheckResult[]) => Object.fromEntries(results.map((result) => [result.id, result]));

/** The run as one task's agent sees it. The prompts and the rules for a lack of progress apply to it unchanged. */
export function taskState(state: RunState, task: number): RunState {
  const { rung, notes, last, streak, drift, results } = draftOf(state, task);
  const run = { ...state.run, loop: { ...state.run.loop, parallel: undefined } };
  return { ...state, run, task, rung, notes, last, streak, drift, results: { ...state.results, ...byId(results) } };
}

export const nextToMerge = (state: RunState) => currentTasks(state).find((task) => draftOf(state, task).is_new);

export function beginRound(state: RunState, step: RoundStep): RunState {
  const escalate = (next: RunState, { task, rung }: RoundStep["work"][number]) =>
    rung === draftOf(next, task).rung ? next : withDraft(next, task, { rung, streak: NEW_DRAFT.streak });
  const rung = Math.max(state.rung, ...step.work.map((work) => work.rung));
  return step.work.reduce(escalate, { ...state, open: step, rung, merged: [] });
}

export function applyRound(state: RunState, { iterations, at }: EventOf<"round_worked">): RunState {
  const attempts = iterations.map(({ attempt }) => attempt);
  const blocked = attempts.find(({ ended }) => ended === "blocked");
  const last = { ...(blocked ?? { ended: "finished" as const, usage: {} }), weighed: true };
  const next = { ...iterations.reduce(applyIteration, state), last, fresh: [] };
  const limited = attempts.filter(({ ended }) => ended === "rate_limited");
  if (limited.length === 0) return { ...next, pauses: 0 };
  const retry_at = Math.max(...limited.map((attempt) => attempt.retry_at ?? 0));
  return pause(next, { before: "work", reason: "the agent is rate limited", at, retry_at });
}

function applyIteration(state: RunState, iteration: TaskIteration): RunState {
  const { task, attempt, notes, changed, reverted, undone, removed } = iteration;
  const draft = draftOf(state, task);
  const next = {
    ...charge(state, attempt),
    iterations: state.iterations + (attempt.ended === "rate_limited" ? 0 : 1),
    messages_read: hasWorked(attempt) ? state.messages_given : state.messages_read,
    worker_models: [...new Set([...state.worker_models, ...(attempt.model ? [attempt.model] : [])])],
    drift: { ...state.drift, files: [...new Set([...state.drift.files, ...reverted, ...undone, ...removed])] },
  };
  return withDraft(next, task, {
    notes,
    changed,
    commit: iteration.commit ?? draft.commit,
    last: { ...attempt, weighed: true },
    drift: { count: draft.drift.count + (reverted.length > 0 ? 1 : 0), files: [], reverted, undone, removed },
    is_new: hasWorked(attempt),
  });
}

/** Applies the rule that a check may not run fewer tests than it did at first. */
export const countedResults = (state: RunState, results: CheckResult[]) =>
  results.map((result) => withoutLostTests(result, state.first_tests[result.id]));

/** The results that keep a task off the branch: its own checks that do not pass, and others that it breaks. */
function obstacles(state: RunState, task: number, results: CheckResult[]): CheckResult[] {
  const own = new Set(taskChecks(state, task).map(({ id }) => id));
  return results.filter(
    ({ id, status }) => status !== "passed" && (own.has(id) || state.results[id]?.status === "passed"),
  );
}

/** Whether a task's work is worth checking on the branch. `isEmpty` says that merging it would change no file. */
export function isCandidate(state: RunState, task: number, isEmpty: boolean): boolean {
  const { last, drift } = draftOf(state, task);
  if (drift.reverted.length > 0) return false;
  if (taskChecks(state, task).length > 0) return !isEmpty;
  if (last?.ended !== "finished" || last.claim === "not_done") return false;
  return !isEmpty || (last.claim === "done" && state.snapshot?.tree !== state.start?.tree);
}

export const canMerge = (state: RunState, task: number, results: CheckResult[]) =>
  obstacles(state, task, results).length === 0;

export function applyMerge(state: RunState, { task, results, snapshot }: EventOf<"merged">): RunState {
  const merged = [...(state.merged ?? []), task];
  const next = { ...state, snapshot, merged, results: { ...state.results, ...byId(results) }, fresh: [] };
  return closeTask(next, task, { status: "done" });
}

export function applyFailedMerge(state: RunState, event: EventOf<"not_merged">): RunState {
  const { task, conflicts, reverted } = event;
  const { streak, changed, drift } = draftOf(state, task);
  // The first task of a round meets no other's work, so conflicts cannot go on for ever.
  if (conflicts.length > 0) return withDraft(state, task, { is_new: false, results: [], conflicts });
  const unmet = obstacles(state, task, event.results);
  const failure = unmet.map(({ id, signature }) => `${id}:${signature}`).join();
  const same = failure === streak.failure ? streak.same + 1 : 1;
  return withDraft(state, task, {
    is_new: false,
    results: event.results,
    conflicts,
    streak: { ...streak, failure, same, idle: changed ? 0 : streak.idle + 1 },
    drift: reverted.length > 0 ? { ...drift, count: drift.count + 1, reverted } : drift,
  });
}
