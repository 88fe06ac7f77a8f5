import { pause, spend } from "./budget.ts";
import type { Attempt, EventOf } from "./events.ts";
import { isSameModel } from "./models.ts";
import type { RunState } from "./state.ts";
import { fixOrRestart } from "./text.ts";

const JUDGE_TRIES = 3;

export function charge(state: RunState, { ended, usage }: Attempt): RunState {
  // A request that was refused before it began cost nothing, so it does not count as unknown usage.
  const wasRefused = (ended === "rate_limited" || ended === "blocked") && !usage.tokens && !usage.usd && !usage.partial;
  return { ...(wasRefused ? state : spend(state, usage)), attempts: state.attempts + 1, open: undefined };
}

/** Whether the agent got to work on its prompt, however well that went. */
export const hasWorked = ({ ended }: Attempt) => ["finished", "failed", "timed_out"].includes(ended);

function block(state: RunState, reason: string): RunState {
  return { ...state, blocker: { reason, next_step: fixOrRestart(state.run.id) } };
}

export function applyWork(state: RunState, event: Omit<EventOf<"worked">, "type">): RunState {
  const { attempt, notes, at } = event;
  const isPlanning = state.open?.step === "work" && state.open.purpose === "plan";
  const next: RunState = {
    ...charge(state, attempt),
    notes,
    messages_read: hasWorked(attempt) ? state.messages_given : state.messages_read,
    approved: state.approved.filter((gate) => gate !== "success"),
    worker_models: [...new Set([...state.worker_models, ...(attempt.model ? [attempt.model] : [])])],
    ...(!isPlanning && { unsaved: "work", last: { ...attempt, weighed: false } }),
  };
  if (attempt.ended === "rate_limited") {
    return pause(next, { before: "work", reason: "the agent is rate limited", at, retry_at: attempt.retry_at });
  }
  const drift = { ...state.drift, reverted: [], undone: [], removed: [] };
  const counted = { ...next, iterations: state.iterations + 1, pauses: 0, drift };
  if (!isPlanning || attempt.ended === "interrupted") return counted;
  if (event.plan) return { ...counted, plan: event.plan };
  return block(counted, `The agent gave no plan: ${attempt.detail ?? "it printed nothing"}`);
}

export function applyVerdict(state: RunState, { attempt, verdict, reason, at }: EventOf<"judged">): RunState {
  // Without git, what a judge changed cannot be undone, so the checks run again before it is asked again.
  const isInDoubt = verdict === "could_not_judge" && !state.run.origin;
  const next = { ...charge(state, attempt), fresh: isInDoubt ? [] : state.fresh };
  const { model } = attempt;
  if (model && state.worker_models.some((worker) => isSameModel(worker, model))) {
    const next_step = "Name another model for the judge, and start a new run.";
    return { ...next, blocker: { reason: `The judge ran ${model}, as the worker did`, next_step } };
  }
  if (attempt.ended === "rate_limited") {
    return pause(next, { before: "judge", reason: "the judge is rate limited", at, retry_at: attempt.retry_at });
  }
  const answered = { ...next, verdict: { verdict, reason } };
  if (verdict !== "could_not_judge") return { ...answered, judge_failures: 0, pauses: 0 };
  // A missing verdict is not a rejection, so only the judge is retried.
  const failed = { ...answered, judge_failures: state.judge_failures + 1 };
  if (failed.judge_failures < JUDGE_TRIES && attempt.ended !== "blocked") {
    return pause(failed, { before: "judge", reason: "the judge gave no verdict", at });
  }
  return block(failed, `The checks pass, but the judge could not judge: ${reason}`);
}

export function applyInterruption(state: RunState, { usage, at, ms }: EventOf<"interrupted">): RunState {
  const attempt: Attempt = { ended: "interrupted", usage: { ...usage, partial: true } };
  let next = state;
  if (state.open?.step === "work") next = applyWork(state, { attempt, notes: state.notes, at, ms });
  if (state.open?.step === "round") {
    // The usage is the sum over the round's agents.
    const attempts = state.open.work.map((_, index) => (index === 0 ? attempt : { ...attempt, usage: {} }));
    next = { ...attempts.reduce(charge, state), iterations: state.iterations + attempts.length };
  }
  if (state.open?.step === "judge") next = charge(state, attempt);
  if (state.open?.step === "wait") next = { ...state, pause: state.pause && { ...state.pause, from: at } };
  const leftovers = state.prepared && !state.halt ? "leftovers" : undefined;
  return { ...next, open: undefined, unsaved: next.unsaved ?? leftovers };
}
