import { applyInterruption, applyVerdict, applyWork } from "./attempts.ts";
import { UNITS } from "./budget.ts";
import type { EventOf, LoopEvent } from "./events.ts";
import { applyResults, dependsOnlyOnFiles, updateProgress } from "./progress.ts";
import { applyFailedMerge, applyMerge, applyRound, beginRound } from "./rounds.ts";
import { initialState, NO_STREAK, type RunState } from "./state.ts";
import { closeTask, retryTasks, withoutStreaks } from "./tasks.ts";
import { some } from "./text.ts";

/** Computes a run's state from its whole history, whose first event must be `started`. */
export function stateOf([first, ...rest]: readonly LoopEvent[]): RunState {
  if (first?.type !== "started") throw new Error("A history begins with a started event");
  return rest.reduce(advance, initialState(first.run));
}

/** Returns the state after one more event. It does not modify its arguments. */
export function advance(state: RunState, event: LoopEvent): RunState {
  const clock = state.open?.step === "wait" ? "waited_ms" : "ms";
  return apply({ ...state, spent: { ...state.spent, [clock]: state.spent[clock] + event.ms } }, event);
}

function apply(state: RunState, event: LoopEvent): RunState {
  switch (event.type) {
    case "started":
      return initialState(event.run);
    case "prepared": {
      const start = state.snapshot ? state.start : { tree: event.snapshot.tree, failed: [] };
      return { ...warn(state, event.warnings), prepared: true, snapshot: event.snapshot, start };
    }
    case "began":
      return begin({ ...state, messages_given: state.messages?.length }, event);
    case "worked":
      return applyWork(state, event);
    case "saved":
      return applySnapshot(state, event);
    case "checked":
      return applyChecks(state, event);
    case "round_worked":
      return applyRound(state, event);
    case "merged":
      return applyMerge(state, event);
    case "not_merged":
      return applyFailedMerge(state, event);
    case "set_aside": {
      const { task, reason, commit, snapshot } = event;
      const fresh = snapshot.tree === state.snapshot?.tree ? state.fresh : [];
      return updateProgress(closeTask({ ...state, snapshot, fresh }, task, { status: "set_aside", reason, commit }));
    }
    case "judged":
      return applyVerdict(state, event);
    case "waited":
      return { ...state, open: undefined, pause: undefined };
    case "interrupted":
      return applyInterruption(state, event);
    case "failed":
      return { ...state, open: undefined, blocker: { reason: event.reason, next_step: event.next_step } };
    case "stop_requested":
      return { ...state, stopping: true, halt: undefined, reported: false };
    case "message": {
      // With new instructions, an agent that was stuck gets a new start.
      const streak = { ...state.streak, idle: 0, same: 0 };
      return { ...state, messages: [...(state.messages ?? []), event.text], streak, drafts: withoutStreaks(state) };
    }
    case "approved":
      // An API may have changed in the hours that the run was parked.
      return {
        ...reopen(state),
        approved: [...state.approved, event.gate],
        lost_variables: event.lost_variables,
        // A person who accepts the result asks for no more work.
        messages_read: event.gate === "success" ? state.messages?.length : state.messages_read,
        fresh: dependsOnlyOnFiles(state) ? state.fresh : [],
      };
    case "resumed":
      return resume(warn(state, event.warnings ?? []), event);
    case "worktree_lost":
      return { ...state, prepared: false, unsaved: undefined, fresh: [] };
    case "halted": {
      const { outcome, reason, next_step, gate, review } = event;
      return { ...state, halt: { outcome, reason, next_step, gate, review }, reported: false };
    }
    case "reported":
      return { ...warn(state, event.warnings), reported: true, unpublished: event.unpublished };
    case "report_requested":
      return { ...state, reported: false, warnings: state.warnings.filter((text) => !text.startsWith("on_success ")) };
  }
}

const warn = (state: RunState, more: string[]) => ({ ...state, warnings: [...new Set([...state.warnings, ...more])] });

function begin(state: RunState, { step }: EventOf<"began">): RunState {
  if (step.step === "round") return beginRound(state, step);
  if (step.step !== "work") return { ...state, open: step };
  const streak = step.rung === state.rung ? state.streak : { ...state.streak, idle: 0, same: 0 };
  return { ...state, open: step, rung: step.rung, streak, task_start: state.task_start ?? state.snapshot };
}

function applySnapshot(state: RunState, { snapshot, reverted, undone = [], removed }: EventOf<"saved">): RunState {
  const isWork = state.unsaved === "work";
  const hasChanged = snapshot.tree !== state.snapshot?.tree;
  // An agent can change things outside the snapshot, such as an API's state, unless it was rate limited before it
  // began.
  const isStale = hasChanged || (isWork && state.last?.ended !== "rate_limited");
  // The same files are never judged twice. Otherwise enough retries would eventually get a pass.
  const isJudged = !hasChanged && (state.run.origin !== undefined || !isWork);
  const next = { ...state, snapshot, unsaved: undefined, fresh: isStale ? [] : state.fresh };
  const saved = { ...next, verdict: isJudged ? state.verdict : undefined };
  const drift = { ...state.drift, undone, removed, files: [...new Set([...state.drift.files, ...undone, ...removed])] };
  return isWork ? updateProgress(recordDrift({ ...saved, drift }, reverted)) : saved;
}

function applyChecks(state: RunState, event: EventOf<"checked">): RunState {
  if (event.missing?.length) {
    const reason = `The checks need ignored files that a checkout lacks and no setup command makes: ${some(event.missing)}`;
    const next_step =
      "Make them under setup, such as with npm ci, or list them under copy, and start a new run. " +
      `If the checks can pass without them: toolrail loop resume ${state.run.id}`;
    return { ...applyResults(state, event), blocker: { reason, next_step } };
  }
  if (event.reverted.length === 0 || state.last) return applyResults(recordDrift(state, event.reverted), event);
  const reason = `The checks themselves change protected files: ${some(event.reverted)}`;
  return { ...state, blocker: { reason, next_step: "Leave those files out with !PATTERN under protect." } };
}

function recordDrift(state: RunState, files: string[]): RunState {
  if (files.length === 0) return state;
  const { drift } = state;
  // Changes found both before and after the checks of one iteration count once.
  const isCounted = drift.reverted.length > 0 && state.last?.ended !== "rate_limited";
  const merged = (names: string[]) => [...new Set([...names, ...files])];
  const count = drift.count + (isCounted ? 0 : 1);
  return { ...state, drift: { ...drift, count, files: merged(drift.files), reverted: merged(drift.reverted) } };
}

/** While a run was halted, a person may have edited its worktree. */
function reopen(state: RunState): RunState {
  const unsaved = state.unsaved ?? (state.prepared ? "edits" : undefined);
  return { ...state, unsaved, halt: undefined, reported: false, stopping: false };
}

function resume(state: RunState, { caps, lost_variables }: EventOf<"resumed">): RunState {
  const metered = UNITS.filter((unit) => state.metered.includes(unit) || caps[unit] !== undefined);
  const raised = { ...state, limits: { ...state.limits, ...caps }, metered, lost_variables };
  if (!state.halt) return raised;
  // A person has seen why the run halted and may have fixed the cause. Earlier spending still counts.
  return {
    ...retryTasks(reopen(raised)),
    blocker: undefined,
    drift: state.halt.outcome === "drift" ? { ...state.drift, count: 0, reverted: [] } : state.drift,
    fresh: [],
    judge_failures: 0,
    pause: undefined,
    pauses: 0,
    last: state.last && { ...state.last, denials: [], ended: "interrupted" },
    streak: state.halt.outcome === "stopped" ? state.streak : { ...NO_STREAK, start: state.streak.start },
  };
}
