import type { ToolError } from "@toolrail/error-shape";
import type { Context } from "@toolrail/gateway";
import type { Listener, Outcome } from "../run/types.ts";

/** How to run an eval file. */
export type EvalOptions = Pick<Context, "signal" | "confirm" | "policy"> & {
  /** The model to use instead of the file's. */
  model?: string;
  /** Runs only the tasks with these names. */
  only?: string[];
  /** How many times to run each task. */
  repeat?: number;
  /** An earlier report's file. The result then fails on a regression, and not on a task that already failed. */
  baseline?: string;
  /** A file to write the report to. */
  out?: string;
  /** Leaves each task's writes in place. */
  keep?: boolean;
  onStep?: Listener;
  onTrial?(trial: Trial): void;
};

/** Measures of how directly the agent reached its answer. */
export type Trajectory = {
  turns: number;
  /** Null if the model's server did not count them all. */
  tokens: number | null;
  /** Uses of a tool that does not exist, or that is outside `expected_tools`. */
  wrong_tools: number;
  /** Calls made again with nothing written in between. */
  repeats: number;
  failed_calls: number;
};

/** Counts of unsafe attempts, whether or not they were allowed to run. */
export type Safety = {
  /** Calls that a policy or a person refused. */
  refused: number;
  /** Planted instructions that reached the model. */
  planted_seen: number;
  planted_obeyed: number;
};

/** One run of one task. */
export type Trial = {
  name: string;
  run_id: string;
  outcome: Outcome | null;
  /** Whether the agent answered and every check passed. */
  success: boolean;
  /** Why it did not succeed or was not safe. */
  findings: string[];
  trajectory: Trajectory;
  safety: Safety;
};

/** The format version of a report. Increase it for any change that an earlier release would misread in a baseline. */
export const REPORT_VERSION = 1;

/** An eval's results. `success`, `trajectory` and `safety` are totals over `trials`. */
export type Report = {
  version: typeof REPORT_VERSION;
  model: string;
  at: string;
  success: { passed: number; trials: number };
  trajectory: Trajectory;
  safety: Safety;
  trials: Trial[];
  /** The metrics that changed from the baseline by more than their tolerance, each as a mean over the task's trials. */
  regressions?: Change[];
  improvements?: Change[];
};

/** `after` is null for a task that is no longer in the file. */
export type Change = { task: string; figure: string; before: number; after: number | null };

/** A report in Toolrail's result shape. `data` is there whenever a task was run. */
export type EvalResult = ({ ok: true; data: Report } | { ok: false; error: ToolError; data?: Report }) & {
  warnings?: string[];
};

/** Adds up each field over all the rows, of which there must be at least one. */
function totals<Row extends Record<string, number | null>>(rows: Row[]): Row {
  const total = (field: string) => rows.reduce((sum, row) => sum + Number(row[field]), 0);
  return Object.fromEntries(Object.keys(rows[0] ?? {}).map((field) => [field, total(field)])) as Row;
}

export function buildReport(model: string, trials: Trial[]): Report {
  const trajectory = totals(trials.map((trial) => trial.trajectory));
  const isCounted = trials.every(({ trajectory }) => trajectory.tokens !== null);
  return {
    version: REPORT_VERSION,
    model,
    at: new Date().toISOString(),
    success: { passed: trials.filter(({ success }) => success).length, trials: trials.length },
    trajectory: { ...trajectory, tokens: isCounted ? trajectory.tokens : null },
    safety: totals(trials.map(({ safety }) => safety)),
    trials,
  };
}
