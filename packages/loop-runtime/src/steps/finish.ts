import { existsSync } from "node:fs";
import { toFailure } from "@toolrail/error-shape";
import { MINUTE } from "../rules/budget.ts";
import type { Fact, Halt, Review, Snapshot } from "../rules/events.ts";
import type { RunState } from "../rules/state.ts";
import { count, some } from "../rules/text.ts";
import { writeReport } from "../views/report.ts";
import { resultOf } from "../views/result.ts";
import { findSuspectLines } from "../views/suspect-lines.ts";
import type { StepContext } from "./context.ts";
import { dropTaskBranches } from "./merge.ts";
import { shell } from "./shell.ts";

const MAX_SCANNED_DIFF = 5_000_000;

/**
 * Halts the run and reviews its branch for the report. A success becomes `blocked` if the branch cannot be verified.
 */
export async function halt(context: StepContext, { run, snapshot }: RunState, why: Halt): Promise<Fact> {
  const { outcome, reason, gate } = why;
  const halted = { type: "halted" as const, outcome, reason, next_step: why.next_step, gate };
  try {
    const review = snapshot && (await reviewBranch(context, snapshot));
    if (outcome !== "succeeded") return { ...halted, review };
    const suspects = review?.suspect_lines?.length;
    const caution = suspects ? `The report lists ${count(suspects, "line")} that may only satisfy the checks. ` : "";
    if (review?.merge !== "conflict") return { ...halted, next_step: caution + why.next_step, review };
    const { branch, base_branch } = run.origin ?? {};
    const next_step = `${caution}${branch} is kept, and conflicts with ${base_branch} in ${some(review.conflicts)}. Merge it by hand.`;
    return { ...halted, next_step, review };
  } catch (error) {
    if (outcome !== "succeeded") return halted;
    const { message, next_step } = toFailure(error).error;
    return { type: "halted", outcome: "blocked", reason: `The branch cannot be verified: ${message}`, next_step };
  }
}

async function reviewBranch({ workspace, guard, mask }: StepContext, snapshot: Snapshot): Promise<Review | undefined> {
  const review = await workspace.review(snapshot);
  if (!review?.diff_summary) return review;
  const diff = mask((await workspace.diff(snapshot, MAX_SCANNED_DIFF)) ?? "");
  return { ...review, suspect_lines: findSuspectLines(diff, guard.readOriginals()) };
}

/** Writes the report, and runs the loop's `on_success` and `notify` commands. */
export async function report(context: StepContext, state: RunState): Promise<Fact> {
  const { run, halt } = state;
  writeReport(state, context.host);
  const hasSucceeded = halt?.outcome === "succeeded";
  // A worktree or a branch that cannot be cleared away only takes up room.
  if (run.loop.parallel) await dropTaskBranches(context, state).catch(() => {});
  if (hasSucceeded) await context.workspace.remove().catch(() => {});

  const hasWork = run.origin ? Boolean(halt?.review?.diff_summary) : state.attempts > 0;
  const failure = hasSucceeded && hasWork && (await runHook(context, state, "on_success", state.limits.check_minutes));
  const warnings = failure ? [`${failure}. To run it again: toolrail loop resume ${run.id}`] : [];
  const warned = { ...state, warnings: [...state.warnings, ...warnings] };
  if (failure) writeReport(warned, context.host);
  const unsent = await runHook(context, warned, "notify", 1);
  return {
    type: "reported",
    warnings: unsent ? [...warnings, unsent] : warnings,
    ...(failure && { unpublished: true }),
  };
}

/** Runs one of the user's own commands, in their folder and with their variables. Returns why it failed, if it did. */
async function runHook(context: StepContext, state: RunState, name: "on_success" | "notify", minutes: number) {
  const { id, loop, directory, origin } = state.run;
  const line = loop[name];
  if (!line) return undefined;
  const result = resultOf(state, context.host);
  const env = {
    ...process.env,
    TOOLRAIL_LOOP_RUN: id,
    TOOLRAIL_LOOP_NAME: loop.name,
    TOOLRAIL_LOOP_OUTCOME: state.halt?.outcome,
    TOOLRAIL_LOOP_REASON: state.halt?.reason,
    TOOLRAIL_LOOP_REPORT: result.data.report,
    TOOLRAIL_LOOP_BRANCH: origin?.branch,
    TOOLRAIL_LOOP_BASE: origin?.base_branch,
  };
  const input = `${JSON.stringify(result)}\n`;
  // Use a new signal, so that the notification is also sent for a stopped run.
  const { signal } = new AbortController();
  const cwd = existsSync(directory) ? directory : context.folder;
  const { code, summary, output } = await shell(context, line, { ms: minutes * MINUTE, signal, cwd, env, input });
  return code === 0 ? undefined : `${name} ${summary} ${output.slice(-300)}`.trim();
}
