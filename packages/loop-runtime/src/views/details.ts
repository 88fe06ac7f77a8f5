import type { CheckResult, Review, Verdict } from "../rules/events.ts";
import type { Limits } from "../rules/loop.ts";
import { activeResults, type RunState } from "../rules/state.ts";
import { setAsideTasks, taskStatus } from "../rules/tasks.ts";
import { renderReport } from "./report.ts";

/** What a person needs to review a run. `review` describes the branch of a halted run, and `report` is Markdown. */
export type RunDetails = {
  goal: string;
  plan?: string;
  limits: Limits;
  tasks: { task: string; status: "open" | "done" | "set_aside"; reason?: string }[];
  checks: CheckResult[];
  verdict?: Verdict;
  messages: string[];
  review?: Review;
  warnings: string[];
  report: string;
};

/** Describes a run as it is now, whether or not it has halted. */
export function detailsOf(state: RunState): RunDetails {
  const { run, plan, limits, verdict, messages = [], halt, warnings } = state;
  const reasons = new Map(setAsideTasks(state).map(({ task, reason }) => [task, reason]));
  return {
    goal: run.loop.goal,
    plan,
    limits,
    tasks: run.loop.tasks.map(({ task }, at) => ({ task, status: taskStatus(state, at), reason: reasons.get(at) })),
    checks: activeResults(state),
    verdict,
    messages,
    review: halt?.review,
    warnings,
    report: renderReport(state),
  };
}
