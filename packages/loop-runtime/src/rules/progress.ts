import { pause } from "./budget.ts";
import type { CheckResult, EventOf, Halt } from "./events.ts";
import { activeChecks, activeResults, NO_STREAK, type RunState, staleChecks, unmetChecks } from "./state.ts";
import { count, fixOrRestart, some } from "./text.ts";

const REMEMBERED_STATES = 200;

export function applyResults(state: RunState, { results, at }: EventOf<"checked">): RunState {
  const next = { ...state, results: { ...state.results }, first_tests: { ...state.first_tests } };
  for (const result of results) {
    if (!(result.id in state.results) && result.tests !== undefined) next.first_tests[result.id] = result.tests;
    next.results[result.id] = withoutLostTests(result, state.first_tests[result.id]);
  }
  next.fresh = [...state.fresh, ...results.map(({ id }) => id)];

  const unmet = unmetChecks(next);
  const [first] = unmet;
  if (!first || unmet.some(({ status }) => status !== "pending")) return updateProgress(next);
  // Every unmet check is only pending, so wait instead of starting an agent.
  const fresh = next.fresh.filter((id) => next.results[id]?.status !== "pending");
  const reason = `${first.label} is not ready: ${first.summary}`;
  return pause({ ...next, fresh }, { before: "check", reason, at, retry_at: first.retry_at });
}

function withoutLostTests(result: CheckResult, first: number | undefined): CheckResult {
  // Code that exits with 0 before the tests are over leaves no count at all.
  if (result.status !== "passed" || (result.tests ?? 0) >= (first ?? 0)) return result;
  const ran = result.tests === undefined ? "gave no count of tests" : `ran ${count(result.tests, "test")}`;
  const summary = `${ran}, and ${first} at the start: skipped or removed tests are no pass`;
  return { ...result, status: "failed", summary, signature: ran };
}

/** Marks finished tasks as done and updates the streak, once every active check has a fresh result. */
export function updateProgress(state: RunState): RunState {
  let next = state;
  while (staleChecks(next).length === 0) {
    const last = next.last && { ...next.last, weighed: true };
    if (!isTaskDone(next)) return { ...next, last, streak: extendStreak(next) };
    next = { ...next, last: last && { ...last, denials: [] }, task: next.task + 1, streak: NO_STREAK };
  }
  return next;
}

const failureKey = (state: RunState) =>
  unmetChecks(state)
    .map(({ id, signature }) => `${id}:${signature}`)
    .join();

const situationKey = (state: RunState) => `${state.snapshot?.tree} ${failureKey(state)}`;

/** Whether every active check depends only on the files. If so, output that changes while the files do not is noise. */
export const dependsOnlyOnFiles = (state: RunState) =>
  state.run.origin !== undefined && activeChecks(state).every(({ check }) => "run" in check);

/** The value that must change for a task with no check to count as done. */
const progressKey = (state: RunState) => (dependsOnlyOnFiles(state) ? state.snapshot?.tree : situationKey(state));

function isTaskDone(state: RunState): boolean {
  const task = state.run.loop.tasks[state.task];
  if (!task) return false;
  const own = activeResults(state).slice(state.run.loop.checks.length);
  if (task.checks.length > 0) return own.every(({ status }) => status === "passed");
  // With no check of its own, the most that can be observed is a clean iteration that changed something.
  const isClean = state.last?.ended === "finished" && !state.last.weighed && state.drift.reverted.length === 0;
  return isClean && progressKey(state) !== state.streak.start;
}

function extendStreak(state: RunState): RunState["streak"] {
  const { streak, last } = state;
  const [situation, failure, tree] = [situationKey(state), failureKey(state), state.snapshot?.tree];
  const seen = [...streak.seen.slice(-REMEMBERED_STATES), situation];
  const start = streak.start ?? progressKey(state);
  const hasWorked = last && !last.weighed && last.ended !== "rate_limited" && last.ended !== "interrupted";
  if (!hasWorked) return { ...streak, start, seen, tree };

  const isSame = failure === streak.failure || (dependsOnlyOnFiles(state) && tree === streak.tree);
  const idle = streak.seen.includes(situation) ? streak.idle + 1 : 0;
  return { start, seen, tree, failure, idle, same: isSame ? streak.same + 1 : 1 };
}

/** Returns the halt for a run that is making no progress, if this run is one. */
export function spinning(state: RunState): Halt | undefined {
  const { streak, limits, last, run } = state;
  // Without git most changes are invisible, so allow more iterations with no visible change.
  const isIdle = streak.idle >= (run.origin ? limits.no_change : Math.max(limits.no_change, limits.same_failure));
  if (!isIdle && streak.same < limits.same_failure) return undefined;
  const resume = `toolrail loop resume ${run.id}`;
  if (isIdle && last?.ended === "failed") {
    const reason = `The agent keeps failing without changing anything: ${last.detail}`;
    return { outcome: "blocked", reason, next_step: fixOrRestart(run.id) };
  }
  // While a task is open, the goal's checks may wait for a later one.
  const isLast = state.task >= run.loop.tasks.length - 1;
  const unrun = unmetChecks(state).find(({ id, not_run }) => not_run && (isLast || !id.startsWith("goal.")));
  if (unrun) {
    const reason = `The check ${unrun.label} still cannot be run: it ${unrun.summary}. It may be mistyped`;
    return { outcome: "blocked", reason, next_step: fixOrRestart(run.id) };
  }
  const failing = some(unmetChecks(state).map(({ label }) => label));
  const same = failing ? `ended in the same failure of ${failing}` : "passed the checks and still fell short";
  const reason = isIdle
    ? `${count(streak.idle, "iteration")} in a row changed nothing or returned to an earlier state`
    : `${count(streak.same, "iteration")} in a row ${same}`;
  const isUnchecked = run.loop.tasks[state.task]?.checks.length === 0;
  const advice = isUnchecked ? "Give the task a check, or tick it off" : "Sharpen the goal or add a stronger agent";
  return { outcome: "spinning", reason, next_step: `${advice}, and start a new run. To try again as it is: ${resume}` };
}
