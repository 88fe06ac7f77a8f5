import type { Halt, Usage } from "./events.ts";
import type { Caps, Unit } from "./loop.ts";
import type { Meter, RunState } from "./state.ts";
import { amountOf, count, duration } from "./text.ts";

export const UNITS: Unit[] = ["tokens", "usd"];
export const MINUTE = 60_000;
const MAX_PAUSE_MS = 10 * MINUTE;

export function spend(state: RunState, usage: Usage): RunState {
  const add = ({ known, unknown, dearest }: Meter, amount: number | undefined): Meter => {
    if (amount === undefined || usage.partial) return { known: known + (amount ?? 0), unknown: unknown + 1, dearest };
    return { known: known + amount, unknown, dearest: Math.max(dearest ?? 0, amount) };
  };
  const { tokens, usd } = state.spent;
  return { ...state, spent: { ...state.spent, tokens: add(tokens, usage.tokens), usd: add(usd, usage.usd) } };
}

/**
 * The amount that counts against a limit. Each invocation that reported no usage is charged as much as the costliest
 * that did.
 */
const charged = ({ known, unknown, dearest = 0 }: Meter) => known + unknown * dearest;

/**
 * Returns the remaining budget. If some agent never reports this unit, only the reported usage counts against the
 * default limit.
 */
export const left = ({ limits, spent, run }: RunState, unit: Unit) =>
  limits[unit] - (run.measured.includes(unit) ? charged(spent[unit]) : spent[unit].known);

export const timeLeft = (state: RunState) => state.limits.minutes * MINUTE - state.spent.ms;

/** Returns the halt for a limit that prevents another iteration, if there is one. */
export function reachedCap(state: RunState): Halt | undefined {
  const { limits, spent } = state;
  if (state.iterations >= limits.iterations) return outOf(state, "iterations", count(limits.iterations, "iteration"));
  if (timeLeft(state) <= 0) return outOf(state, "minutes", duration(limits.minutes * MINUTE));
  const passed = UNITS.find((unit) => left(state, unit) <= 0);
  if (passed) return outOf(state, passed, amountOf(passed, limits[passed]));
  // One invocation with no usage may just be a crash, and is charged later. Two, with none reported, mean that the
  // limit cannot be enforced.
  const unmeasured = state.metered.find((unit) => spent[unit].dearest === undefined && spent[unit].unknown >= 2);
  if (!unmeasured) return undefined;
  return {
    outcome: "blocked",
    reason: `The agent has not said what it spent, so limits.${unmeasured} cannot be kept`,
    next_step: `Read the agent's logs. Have it report its usage, or remove limits.${unmeasured}, and start a new run.`,
  };
}

export function outOf(state: RunState, cap: keyof Caps, amount: string, cause = "The goal is not met"): Halt {
  return {
    outcome: "out_of_budget",
    reason: `${cause} within the limit of ${amount}`,
    next_step: `Read the report. To go on, raise the limit: toolrail loop resume ${state.run.id} --${cap.replace("_", "-")} N`,
  };
}

type Cause = { before: "work" | "check" | "judge"; reason: string; at: number; retry_at?: number };

/** Pauses the run until `retry_at` or for an exponential backoff, whichever is longer. */
export function pause(state: RunState, { before, reason, at, retry_at = 0 }: Cause): RunState {
  const backoff = Math.min(state.limits.pause_seconds * 1000 * 2 ** state.pauses, MAX_PAUSE_MS);
  const until = Math.max(retry_at, at + backoff);
  return { ...state, pauses: state.pauses + 1, pause: { before, reason, from: at, until } };
}
