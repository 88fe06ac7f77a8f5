import { join } from "node:path";
import type { ToolError } from "@toolrail/error-shape";
import type { Host } from "../host.ts";
import { UNITS } from "../rules/budget.ts";
import type { Outcome, Review, Usage } from "../rules/events.ts";
import type { Gate } from "../rules/loop.ts";
import type { Meter, RunState } from "../rules/state.ts";
import type { Cost } from "../rules/text.ts";

/** A run's status. `report` is the path of its Markdown report. */
export type RunData = {
  run_id: string;
  /** Null until it halts. */
  outcome: Outcome | null;
  iterations: number;
  /** Null for a run without git. */
  branch: string | null;
  report: string;
  reason?: string;
  next_step?: string;
  gate?: Gate;
  merge?: Review["merge"];
  conflicts?: string[];
  cost: Cost;
};

/** How a run ended, in Toolrail's result shape. Only `succeeded` is ok. */
export type RunResult = ({ ok: true } | { ok: false; error: ToolError }) & { data: RunData; warnings?: string[] };

/** One line of a list of runs. `interrupted` means that its runner died, and it can be resumed. */
export type RunSummary = RunData & {
  name: string;
  status: Outcome | "running" | "interrupted";
  started_at: string;
  /** What a running agent or check was last seen doing. */
  activity?: string;
};

export const reportFileOf = (host: Pick<Host, "folder">, runId: string) => join(host.folder, runId, "report.md");

const figureOf = ({ known, unknown }: Meter) => (unknown > 0 && known === 0 ? null : Number(known.toFixed(6)));

type RunProgress = Pick<RunState, "halt" | "iterations" | "spent"> & { run: Pick<RunState["run"], "id" | "origin"> };

/** Returns a run's status, whether or not it has halted. */
export function dataOf({ run, halt, iterations, spent }: RunProgress, host: Pick<Host, "folder">): RunData {
  const complete = spent.tokens.unknown + spent.usd.unknown === 0;
  return {
    run_id: run.id,
    outcome: halt?.outcome ?? null,
    iterations,
    branch: run.origin?.branch ?? null,
    report: reportFileOf(host, run.id),
    ...(halt && { reason: halt.reason, next_step: halt.next_step }),
    ...(halt?.gate && { gate: halt.gate }),
    ...(halt?.review && { merge: halt.review.merge }),
    ...(halt?.review?.merge === "conflict" && { conflicts: halt.review.conflicts }),
    cost: { tokens: figureOf(spent.tokens), usd: figureOf(spent.usd), complete, seconds: Math.round(spent.ms / 1000) },
  };
}

type RunInfo = { name: string; started_at: number; isLive: boolean; activity?: string; usage?: Usage };

/** Builds a run's entry for a list. `isLive` says whether a run that has not halted still has a runner, and `usage` is what its current step has spent so far. */
export function summaryOf(data: RunData, { name, started_at, isLive, activity, usage = {} }: RunInfo): RunSummary {
  const status = data.outcome ?? (isLive ? "running" : "interrupted");
  const doing = status === "running" && activity && { activity };
  const cost = { ...data.cost };
  for (const unit of UNITS.some((one) => usage[one]) ? UNITS : []) {
    // A unit that the agent leaves out is unknown, not zero.
    cost[unit] = Number(((cost[unit] ?? 0) + (usage[unit] ?? 0)).toFixed(6)) || null;
  }
  return { ...data, cost, name, status, started_at: new Date(started_at).toISOString(), ...doing };
}

/** The result of a run that has halted. It throws for one that has not. */
export function resultOf(state: RunState, host: Pick<Host, "folder">): RunResult {
  if (!state.halt) throw new Error(`${state.run.id} has not halted`);
  const { outcome, reason, next_step } = state.halt;
  const rest = { data: dataOf(state, host), ...(state.warnings.length > 0 && { warnings: state.warnings }) };
  if (outcome === "succeeded") return { ok: true, ...rest };
  return {
    ok: false,
    ...rest,
    error: { code: outcome.toUpperCase(), message: reason, safe_to_retry: true, next_step },
  };
}
