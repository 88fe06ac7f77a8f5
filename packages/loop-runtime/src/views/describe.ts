import { nameOf } from "../agents/check-agents.ts";
import { MINUTE, UNITS } from "../rules/budget.ts";
import type { Attempt, CheckResult, EventOf, LoopEvent, Step } from "../rules/events.ts";
import type { Check, Run } from "../rules/loop.ts";
import { amountOf, count, duration, some } from "../rules/text.ts";

/** Describes an event as lines for a person. Some events have no lines. */
export function describeEvent(event: LoopEvent, run: Run): string[] {
  switch (event.type) {
    case "started":
      return [...opening(run), ...run.warnings.map(warning)];
    case "prepared":
      return [`Ready, with ${count(event.protected_files, "protected file")}`, ...event.warnings.map(warning)];
    case "began":
      return event.step.step === "round"
        ? event.step.work.map((step) => `${beginning(step, run)} (task ${step.task + 1})`)
        : [beginning(event.step, run)];
    case "worked":
      return [`  ${ending(event.attempt, event.ms)}`];
    case "round_worked":
      return event.iterations.flatMap(({ task, attempt, reverted, undone }) => [
        `  task ${task + 1} ${ending(attempt)}`,
        ...reverting([...reverted, ...undone]),
      ]);
    case "merged":
      return [`Merged task ${event.task + 1}`, ...event.results.map(checking)];
    case "not_merged":
      return [
        `Task ${event.task + 1} is not merged${event.conflicts.length > 0 ? `: it conflicts in ${some(event.conflicts)}` : ""}`,
        ...event.results.map(checking),
      ];
    case "set_aside":
      return [`Task ${event.task + 1} is set aside: ${event.reason}`];
    case "saved":
      return saving(event);
    case "checked":
      return [
        ...(event.where === "clean" ? ["Checked again on a clean checkout of the branch"] : []),
        // Without a heading, these would read as the results of the merge before them.
        ...(event.where === "worktree" && run.loop.parallel ? ["Checked the run's branch"] : []),
        ...event.results.map(checking),
        ...reverting(event.reverted),
      ];
    case "judged":
      return [`  ${event.verdict.replaceAll("_", " ")}: ${event.reason}`];
    case "interrupted":
      return ["Interrupted"];
    case "message":
      return [`Message: ${event.text.replace(/\s+/g, " ")}`];
    case "approved":
      return [`Approved at the ${event.gate} gate`];
    case "resumed":
      return [
        ["Resumed", ...Object.entries(event.caps).map(([cap, amount]) => `${cap} ${amount}`)].join(", "),
        ...(event.warnings ?? []).map(warning),
      ];
    case "worktree_lost":
      return ["The worktree is gone, and will be made again from the last commit"];
    case "halted":
      return [`Halted (${event.outcome}): ${event.reason}`];
    case "reported":
      return event.warnings.map(warning);
    default:
      return [];
  }
}

const warning = (text: string) => `Warning: ${text}`;
const checking = ({ status, label, summary }: CheckResult) => `  ${status}: ${label} (${summary})`;
const reverting = (files: string[]) => (files.length > 0 ? [`  reverted protected files: ${some(files)}`] : []);

function opening({ id, loop: { name, limits }, origin, measured }: Run): string[] {
  const time = (minutes: number) => duration(minutes * MINUTE);
  const caps = [
    count(limits.iterations, "iteration"),
    time(limits.minutes),
    ...UNITS.map((unit) => (measured.includes(unit) ? amountOf(unit, limits[unit]) : `${unit} not measured`)),
  ];
  const each = `${time(limits.iteration_minutes)} an iteration, ${time(limits.check_minutes)} a check`;
  return [
    `Run ${id} of ${name}${origin ? `, on the branch ${origin.branch}` : ""}`,
    `Limits: ${caps.join(", ")}; ${each}; ${time(limits.wait_minutes)} of waiting`,
  ];
}

function beginning(step: Step, { loop }: Run): string {
  if (step.step === "wait") return `Waiting until ${new Date(step.until).toLocaleTimeString()}: ${step.reason}`;
  const agent = step.step === "work" ? loop.agents[step.rung] : loop.judge;
  const name = agent && nameOf(agent);
  if (step.step !== "work") return `Judging: ${name}`;
  return `Iteration ${step.iteration}${step.purpose === "plan" ? ", planning" : ""}: ${name}`;
}

function ending({ ended, detail, usage, denials = [] }: Attempt, ms?: number): string {
  const spent = UNITS.flatMap((unit) => (usage[unit] === undefined ? [] : [amountOf(unit, usage[unit])]));
  const facts = [ended.replace("_", " "), ...(ms === undefined ? [] : [duration(ms)]), ...spent].join(", ");
  return `${facts}${detail ? `: ${detail}` : ""}${denials.length > 0 ? `; denied: ${some(denials)}` : ""}`;
}

function saving({ snapshot: { commit }, reverted, undone = [], removed }: EventOf<"saved">): string[] {
  return [
    ...reverting([...reverted, ...undone]),
    ...(removed.length > 0 ? [`  removed from protected places: ${some(removed)}`] : []),
    ...(commit ? [`  branch at ${commit.slice(0, 10)}`] : []),
  ];
}

const MAX_MOMENTS = 500;

/** One entry of a run's timeline. `position` is the event's index in the history. */
export type Moment = { position: number; at: number; lines: string[] };

/** Builds a run's timeline from its latest 500 events that have a description. */
export function momentsOf(events: readonly LoopEvent[], run: Run): Moment[] {
  return events
    .map((event, position) => ({ position, at: event.at, lines: describeEvent(event, run) }))
    .filter(({ lines }) => lines.length > 0)
    .slice(-MAX_MOMENTS);
}

/** What a check is called in prompts, progress and the report. */
export function labelOf(check: Check): string {
  if ("run" in check) return check.run;
  const { call, args, select, expect, status } = check;
  const parts = [call, Object.keys(args).length > 0 && JSON.stringify(args), select];
  const wanted = [expect !== undefined && `is ${JSON.stringify(expect)}`, status && `has status ${status}`];
  return [...parts, ...wanted].filter(Boolean).join(" ");
}
