import { pause } from "./budget.ts";
import type { CheckResult, EventOf, Halt } from "./events.ts";
import { activeChecks, currentTasks, type RunState, staleChecks, taskChecks, unmetChecks } from "./state.ts";
import { closeTask, hasOpenTasks, isParallel, setAsideTasks } from "./tasks.ts";
import { count, fixOrRestart, some } from "./text.ts";

const REMEMBERED_STATES = 200;

export function applyResults(state: RunState, { results, where, at }: EventOf<"checked">): RunState {
  const [first_tests, first_names] = [{ ...state.first_tests }, { ...state.first_names }];
  const next = { ...state, results: { ...state.results }, first_tests, first_names, checked_in: where };
  const start = where && state.start?.tree === state.snapshot?.tree ? state.start : undefined;
  for (const { names, ...result } of results) {
    if (!(result.id in state.results) && result.tests !== undefined) first_tests[result.id] = result.tests;
    if (names) first_names[result.id] = names;
    const counted = withoutLostTests(result, state.first_tests[result.id]);
    next.results[result.id] = start?.failed.includes(result.id) ? withoutFlakyPass(counted) : counted;
  }
  if (start && dependsOnlyOnFiles(state)) {
    const failed = results.filter(({ status }) => status === "failed").map(({ id }) => id);
    next.start = { ...start, failed: [...new Set([...start.failed, ...failed])] };
  }
  next.fresh = [...new Set([...state.fresh, ...results.map(({ id }) => id)])];

  const unmet = unmetChecks(next);
  const [first] = unmet;
  if (!first || unmet.some(({ status }) => status !== "pending")) return updateProgress(next);
  // Every unmet check is only pending, so wait instead of starting an agent.
  const fresh = next.fresh.filter((id) => next.results[id]?.status !== "pending");
  const reason = `${first.label} is not ready: ${first.summary}`;
  return pause({ ...next, fresh }, { before: "check", reason, at, retry_at: first.retry_at });
}

export function withoutLostTests(result: CheckResult, first: number | undefined): CheckResult {
  // Code that exits with 0 before the tests are over leaves no count at all.
  if (result.status !== "passed" || (result.tests ?? 0) >= (first ?? 0)) return result;
  const ran = result.tests === undefined ? "gave no count of tests" : `ran ${count(result.tests, "test")}`;
  const summary = `${ran}, and ${first} at the start: skipped or removed tests are no pass`;
  return { ...result, status: "failed", summary, signature: ran, overruled: true };
}

/** With no change on the branch, nothing can have fixed a check that failed. */
function withoutFlakyPass(result: CheckResult): CheckResult {
  if (result.status !== "passed") return result;
  const summary = "passed on the same files that it failed on, so it is flaky or depends on something off the branch";
  return { ...result, status: "failed", summary, signature: "flaky", overruled: true };
}

/** Marks finished tasks as done and updates the streak, once every active check has a fresh result. */
export function updateProgress(state: RunState): RunState {
  let next = state;
  while (staleChecks(next).length === 0) {
    const done = findDoneTask(next);
    if (done === undefined) {
      return { ...next, last: next.last && { ...next.last, weighed: true }, streak: extendStreak(next) };
    }
    next = closeTask(next, done, { status: "done" });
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

function findDoneTask(state: RunState): number | undefined {
  // The work on a later task may have finished one that was set aside.
  const tasks = hasOpenTasks(state) ? currentTasks(state) : setAsideTasks(state).map(({ task }) => task);
  return tasks.find((task) => isTaskDone(state, task));
}

function isTaskDone(state: RunState, task: number): boolean {
  const own = taskChecks(state, task);
  if (own.length > 0) return own.every(({ id }) => state.results[id]?.status === "passed");
  if (isParallel(state) || task !== state.task) return false;
  // With no check of its own, the most that can be observed is a clean iteration that changed something.
  const { last, drift, snapshot, start } = state;
  if (last?.ended !== "finished" || last.weighed || drift.reverted.length > 0 || last.claim === "not_done")
    return false;
  const wasDoneEarlier = last.claim === "done" && snapshot?.tree !== start?.tree;
  return wasDoneEarlier || progressKey(state) !== state.streak.start;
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
    const hint = run.loop.sandbox
      ? "The sandbox hides your home, your checkout, /tmp, most variables and the network. List what the agent needs under sandbox. "
      : "";
    return { outcome: "blocked", reason, next_step: hint + fixOrRestart(run.id) };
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
  const { cause, advice } = diagnose(state);
  const next_step = `${advice}, and start a new run. To try again as it is: ${resume}`;
  return { outcome: "spinning", reason: cause ? `${reason}. ${cause}` : reason, next_step };
}

function diagnose(state: RunState): { cause?: string; advice: string } {
  const { last, drift, run } = state;
  if (last?.ended === "timed_out") {
    const limit = last.detail?.includes("idle_minutes") ? "idle_minutes" : "iteration_minutes";
    return { cause: `The agent timed out: ${last.detail}`, advice: `Raise limits.${limit} or split the goal` };
  }
  const unmet = unmetChecks(state);
  const late = unmet.find(({ summary }) => summary.startsWith("timed out"));
  if (late) return { cause: `${late.label} ${late.summary}`, advice: "Raise limits.check_minutes if it needs longer" };
  const overruled = unmet.find((result) => result.overruled);
  if (overruled) return { cause: `${overruled.label} ${overruled.summary}`, advice: "Correct the check or setup" };
  const refused = [...(drift.undone ?? []), ...drift.removed];
  if (refused.length > 0) {
    const cause = `The agent's changes to protected files were reverted: ${some(refused)}`;
    return { cause, advice: "If they must change, add !PATTERN under protect" };
  }
  if (run.loop.tasks[state.task]?.checks.length !== 0) return { advice: "Sharpen the goal or add a stronger agent" };
  const cause = last?.claim === "not_done" ? "The agent said that it could not do the task" : undefined;
  return { cause, advice: "Give the task a check, or tick it off" };
}
