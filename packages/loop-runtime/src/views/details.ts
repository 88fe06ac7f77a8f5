import { nameOf } from "../agents/check-agents.ts";
import type { CheckResult, Review, Verdict } from "../rules/events.ts";
import type { AgentSpec, Limits, Run } from "../rules/loop.ts";
import { activeResults, type RunState } from "../rules/state.ts";
import { setAsideTasks, taskStatus } from "../rules/tasks.ts";
import { labelOf } from "./describe.ts";
import { renderReport } from "./report.ts";

/** What a person needs to review a run. `review` describes the branch of a halted run, and `report` is Markdown. */
export type RunDetails = {
  goal: string;
  /** All that the run may execute, in full, and where. */
  commands: ReturnType<typeof listCommands>;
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
    commands: listCommands(run),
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

function listCommands({ loop, directory, trigger }: Run) {
  const { file, setup, notify, on_success } = loop;
  return {
    file,
    directory,
    started_by: trigger.kind,
    sandbox: loop.sandbox ? "yes" : "no",
    setup,
    agents: loop.agents.map(describeAgent),
    checks: [...loop.tasks.flatMap(({ checks }) => checks), ...loop.checks].map(labelOf),
    judge: loop.judge && describeAgent(loop.judge),
    on_success,
    notify,
  };
}

function describeAgent(spec: AgentSpec): string {
  if ("command" in spec) return spec.command.join(" ").replace(/^sh -c /, "");
  if (!("driver" in spec)) return `${spec.model}${spec.tools ? `, with the tools ${spec.tools.join(", ")}` : ""}`;
  const allowed = spec.allow.length > 0 ? `, and may run ${spec.allow.join("; ")}` : "";
  return `${[nameOf(spec), ...spec.args].join(" ")}, with ${spec.permissions} permissions${allowed}`;
}
