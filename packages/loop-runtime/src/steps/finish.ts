import { existsSync } from "node:fs";
import { toFailure } from "@toolrail/error-shape";
import { MINUTE } from "../rules/budget.ts";
import type { Fact, Halt, Review, Snapshot } from "../rules/events.ts";
import type { RunState } from "../rules/state.ts";
import { some } from "../rules/text.ts";
import { writeReport } from "../views/report.ts";
import { resultOf } from "../views/result.ts";
import { findSuspectLines } from "../views/suspect-lines.ts";
import type { StepContext } from "./context.ts";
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
    if (outcome !== "succeeded" || review?.merge !== "conflict") return { ...halted, review };
    const { branch, base_branch } = run.origin ?? {};
    const next_step = `${branch} is kept, and conflicts with ${base_branch} in ${some(review.conflicts)}. Merge it by hand.`;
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

/** Writes the report, and runs the loop's `notify` command. */
export async function report(context: StepContext, state: RunState): Promise<Fact> {
  const { id, loop, directory } = state.run;
  const file = writeReport(state, context.host);
  // A worktree that cannot be cleared away only takes up room, until `loop remove`.
  if (state.halt?.outcome === "succeeded") await context.workspace.remove().catch(() => {});
  if (!loop.notify) return { type: "reported", warnings: [] };

  const env = {
    ...process.env,
    TOOLRAIL_LOOP_RUN: id,
    TOOLRAIL_LOOP_NAME: loop.name,
    TOOLRAIL_LOOP_OUTCOME: state.halt?.outcome,
    TOOLRAIL_LOOP_REASON: state.halt?.reason,
    TOOLRAIL_LOOP_REPORT: file,
  };
  const input = `${JSON.stringify(resultOf(state, context.host))}\n`;
  // Use a new signal, so that the notification is also sent for a stopped run.
  const { signal } = new AbortController();
  const cwd = existsSync(directory) ? directory : context.folder;
  const { code, summary, output } = await shell(context, loop.notify, { ms: MINUTE, signal, cwd, env, input });
  return { type: "reported", warnings: code === 0 ? [] : [`notify ${summary} ${output.slice(-300)}`.trim()] };
}
