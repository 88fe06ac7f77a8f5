import { stateOf } from "./advance.ts";
import { left, MINUTE, outOf, reachedCap, timeLeft } from "./budget.ts";
import type { Halt, LoopEvent, Step, WorkStep } from "./events.ts";
import type { Gate } from "./loop.ts";
import { spinning } from "./progress.ts";
import { nextToMerge, taskState } from "./rounds.ts";
import { activeChecks, currentTasks, hasUnreadMessage, type RunState, staleChecks, unmetChecks } from "./state.ts";
import { canSetAside, hasOpenTasks, isParallel, onlyStuckTasksLeft } from "./tasks.ts";
import { count, duration, fixOrRestart, some } from "./text.ts";

/**
 * Decides a run's next step from its history. It is a pure function, and it applies every halting rule.
 *
 * @example
 * const step = decide([{ type: "started", run, at: startedAt, ms: 0 }]); // { step: "prepare" }
 */
export function decide(history: readonly LoopEvent[]): Step {
  return nextStep(stateOf(history));
}

/** Like `decide`, for an engine that keeps the state instead of the history. */
export function nextStep(state: RunState): Step {
  const step = chooseStep(state);
  const lost = state.lost_variables ?? [];
  if (step.step !== "halt" || lost.length === 0 || !["spinning", "blocked"].includes(step.outcome)) return step;
  return halt({
    outcome: "blocked",
    reason: `${step.reason}. The run was started with variables that this process lacks: ${some(lost, 20)}`,
    next_step: `If it needs them, run toolrail loop resume ${state.run.id} where they are set. Otherwise: ${step.next_step}`,
  });
}

function chooseStep(state: RunState): Step {
  if (state.halt) return { step: state.reported ? "end" : "report" };
  if (state.blocker) return halt({ outcome: "blocked", ...state.blocker });
  // Work is kept however the agent ended, and whatever comes next.
  if (state.unsaved) return { step: "save", unsaved: state.unsaved };
  return drift(state) ?? stop(state) ?? gate(state, "start") ?? observe(state) ?? conclude(state) ?? act(state);
}

/** Whether a step uses budget. An engine records `began` before such a step, and `interrupted` if it never ends. */
export const spends = ({ step }: Step) => ["work", "round", "judge", "wait"].includes(step);

const halt = (why: Halt): Step => ({ step: "halt", ...why });

function drift(state: RunState): Step | undefined {
  const why = drifting(state);
  return why && halt(why);
}

function drifting({ drift: { count: times, reverted }, run }: RunState): Halt | undefined {
  if (times < 2) return undefined;
  return {
    outcome: "drift",
    reason: `The agent weakened protected files again after being told not to: ${some(reverted)}`,
    next_step:
      "The changes were reverted. If those files must change, add !PATTERN under protect and start a new run. " +
      `To try again as it is: toolrail loop resume ${run.id}`,
  };
}

function stop({ stopping, run }: RunState): Step | undefined {
  if (!stopping) return undefined;
  return halt({
    outcome: "stopped",
    reason: "The run was stopped",
    next_step: `To go on: toolrail loop resume ${run.id}`,
  });
}

const GATES: Record<Gate, string> = {
  start: "The run needs approval to start",
  plan: "The plan needs approval",
  success: "The goal is met, and the result needs approval",
};

function gate({ run, approved }: RunState, name: Gate): Step | undefined {
  if (!run.loop.gates.includes(name) || approved.includes(name)) return undefined;
  const next_step = `A person reads the report, then runs toolrail loop approve ${run.id} --gate ${name}, or toolrail loop stop ${run.id}`;
  return halt({ outcome: "awaiting_approval", gate: name, reason: GATES[name], next_step });
}

function observe(state: RunState): Step | undefined {
  if (!state.prepared) return { step: "prepare" };
  const task = nextToMerge(state);
  if (task !== undefined) return { step: "merge", task };
  const checks = staleChecks(state);
  if (checks.length > 0) return wait(state, "check") ?? { step: "check", checks };
  const unusable = unmetChecks(state).find(({ status }) => status === "unusable");
  return unusable && blocked(state, `The check ${unusable.label} cannot be run: ${unusable.summary}`);
}

/** Concludes a run whose checks pass. This comes before the limits, which only stop another iteration from starting. */
function conclude(state: RunState): Step | undefined {
  const { loop } = state.run;
  const unfinished = onlyStuckTasksLeft(state);
  if (unfinished) return halt(unfinished);
  const isTainted = state.drift.reverted.length > 0;
  if (isTainted || hasOpenTasks(state) || unmetChecks(state).length > 0) return undefined;
  if (state.verdict?.verdict === "fail") return undefined;
  if (hasUnreadMessage(state) && !reachedCap(state)) return undefined;
  const commands = activeChecks(state).filter(({ check }) => "run" in check);
  if (state.checked_in === "worktree" && commands.length > 0) return { step: "check", checks: commands, clean: true };
  if (loop.judge && state.verdict?.verdict !== "pass") {
    return wait(state, "judge") ?? { step: "judge", timeout_ms: state.limits.iteration_minutes * MINUTE };
  }
  return gate(state, "success") ?? halt(success(state));
}

function success({ iterations, last, run }: RunState): Halt {
  const met = run.loop.judge ? "Every check passes and the judge agrees" : "Every check passes";
  if (iterations === 0 && !last) {
    const next_step = "If the goal is not met, add a check that fails until it is.";
    return { outcome: "succeeded", reason: "The checks already pass, so no agent was set to work", next_step };
  }
  const next_step = run.origin ? `Read the report, then: git merge ${run.origin.branch}` : "Read the report.";
  const work = iterations === 0 ? "part of an iteration" : count(iterations, "iteration");
  return { outcome: "succeeded", reason: `${met} after ${work}`, next_step };
}

function act(state: RunState): Step {
  const { last, run, limits } = state;
  if (last?.ended === "blocked") return blocked(state, `The agent is blocked: ${last.detail}`);
  if (last?.denials?.length && last.ended !== "rate_limited" && state.streak.idle > 0) {
    return halt({
      outcome: "blocked",
      reason: `The agent changed nothing, and was denied: ${some(last.denials)}`,
      next_step: "If it needs that, widen the agent's allow or permissions in the loop file, and start a new run.",
    });
  }
  const isPlanDisputed = hasUnreadMessage(state) && gate(state, "plan") !== undefined;
  const purpose = run.loop.plan && (state.plan === undefined || isPlanDisputed) ? "plan" : "work";
  const isRound = purpose === "work" && isParallel(state);
  const workers = isRound ? currentTasks(state).map((task) => taskState(state, task)) : [state];
  const stuck = workers.map((worker) => giveUp(state, worker)).find(Boolean);
  if (stuck) return stuck;
  const cap = reachedCap(state);
  if (cap) return halt(cap);

  const size = Math.min(workers.length, limits.iterations - state.iterations);
  const iterate = (worker: RunState, index = 0): WorkStep => ({
    step: "work",
    purpose,
    iteration: state.iterations + index + 1,
    rung: worker.rung + (spinning(worker) ? 1 : 0),
    timeout_ms: Math.min(limits.iteration_minutes * MINUTE, timeLeft(state)),
    budget: { tokens: left(state, "tokens") / size, usd: left(state, "usd") / size },
  });
  const round = () => workers.slice(0, size).map((worker, index) => ({ ...iterate(worker, index), task: worker.task }));
  const work: Step = isRound ? { step: "round", work: round() } : iterate(state);
  return (purpose === "work" ? gate(state, "plan") : undefined) ?? wait(state, "work") ?? work;
}

/** Returns what follows if the last agent in the list is stuck. `worker` is the run as that agent sees it. */
function giveUp(state: RunState, worker: RunState): Step | undefined {
  const isLastAgent = worker.rung + 1 >= state.run.loop.agents.length;
  const why = drifting(worker) ?? (isLastAgent ? spinning(worker) : undefined);
  if (!why) return undefined;
  // An agent that cannot work at all would fail on every other task too.
  const isBroken = why.outcome === "blocked" && worker.last?.ended === "failed";
  return canSetAside(state) && !isBroken ? { step: "set_aside", task: worker.task, reason: why.reason } : halt(why);
}

function blocked({ run }: RunState, reason: string): Step {
  return halt({ outcome: "blocked", reason, next_step: fixOrRestart(run.id) });
}

/**
 * Returns the wait that is due before this step, if any. The run halts instead if the wait would exceed `wait_minutes`.
 */
function wait(state: RunState, before: "work" | "check" | "judge"): Step | undefined {
  const { pause, spent, limits } = state;
  if (pause?.before !== before) return undefined;
  const { from, until, reason } = pause;
  const budget = limits.wait_minutes * MINUTE;
  if (spent.waited_ms + until - from <= budget) return { step: "wait", until, reason };
  return halt(outOf(state, "wait_minutes", `${duration(budget)} of waiting`, `The wait (${reason}) would not end`));
}
