import { writeWhole } from "@toolrail/schema-core/files";
import { nameOf } from "../agents/check-agents.ts";
import type { Host } from "../host.ts";
import { shorten } from "../processes/output.ts";
import { MINUTE } from "../rules/budget.ts";
import type { Unit } from "../rules/loop.ts";
import { activeChecks, type RunState } from "../rules/state.ts";
import { setAsideTasks, taskBranch, taskStatus } from "../rules/tasks.ts";
import { amountOf, count, duration, some } from "../rules/text.ts";
import { labelOf } from "./describe.ts";
import { bullets, code, fenced, paragraphs, section } from "./markdown.ts";
import { reportFileOf } from "./result.ts";

/** Writes the merge-readiness report in the run's folder, and gives its path. */
export function writeReport(state: RunState, host: Pick<Host, "folder">): string {
  const file = reportFileOf(host, state.run.id);
  writeWhole(file, renderReport(state));
  return file;
}

/** Renders the report. Text from agents, checks and APIs goes in code blocks, so that it is never read as Markdown. */
export function renderReport(state: RunState): string {
  const { run, halt, verdict } = state;
  const report = paragraphs(
    `# Loop ${code(run.loop.name)}: ${halt?.outcome.replaceAll("_", " ") ?? "not finished"}`,
    `**${readiness(state)}** Run ${code(run.id)}, started by ${run.trigger.kind}.`,
    halt && section("Why it stopped", fenced(`${halt.reason}\n\n${halt.next_step}`)),
    section("Goal", fenced(run.loop.goal)),
    section("Tasks", tasks(state)),
    section("Tasks that were set aside", ...stuckTasks(state)),
    section("Plan", state.plan && fenced(state.plan)),
    section("Messages", ...messages(state)),
    section("Changes", ...changes(state)),
    section("Read these lines before you merge", suspectLines(state)),
    section("Checks", state.checked_in === "clean" && "These ran on a clean checkout of the branch.", ...checks(state)),
    section("Judge", judgement(state), verdict && fenced(verdict.reason)),
    section("Cost", cost(state)),
    section("Worth knowing", cautions(state)),
  );
  return `${report}\n`;
}

function readiness({ run: { origin }, halt }: RunState): string {
  const isMet = halt?.outcome === "succeeded" || halt?.gate === "success";
  if (!origin) return isMet ? "The goal is met." : "The goal is not met.";
  if (!isMet) return "Not ready to merge.";
  if (halt.review?.merge === "conflict") return "The goal is met, but the branch has conflicts.";
  if (halt.review?.suspect_lines?.length) return "The checks pass, but some changes may only satisfy them.";
  if (halt.gate) return "Ready to merge once approved.";
  return halt.review?.diff_summary ? "Ready to merge." : "Nothing to merge.";
}

function tasks(state: RunState): string {
  const lines = state.run.loop.tasks.map(({ task, checks }, index) => {
    const status = taskStatus(state, index);
    const caveats = { done: checks.length === 0 ? " (no check of its own)" : "", set_aside: " (set aside)", open: "" };
    return `[${status === "done" ? "x" : " "}] ${code(task)}${caveats[status]}`;
  });
  return bullets(...lines);
}

function stuckTasks(state: RunState): string[] {
  const { loop, origin } = state.run;
  return setAsideTasks(state).map(({ task, reason, commit }) => {
    const place = loop.parallel && origin ? taskBranch(origin.branch, task) : commit?.slice(0, 10);
    const work = commit && place && `Its unfinished work is in ${code(place)}.`;
    return paragraphs(`### Task ${task + 1}`, fenced(reason), work);
  });
}

function messages({ messages = [], messages_read = 0 }: RunState): string[] {
  return messages.map((text, index) =>
    paragraphs(index >= messages_read && "No agent has seen this one:", fenced(text)),
  );
}

function changes({ run: { origin, directory }, halt, snapshot }: RunState) {
  if (!origin) return [`This run works without git, in ${code(directory)}.`];
  if (!snapshot?.commit || !halt?.review) return [`The branch is ${code(origin.branch)}.`];
  const { diff_summary, merge, conflicts } = halt.review;
  const base = code(origin.base_branch ?? "HEAD");
  const merges = {
    clean: `It merges cleanly into ${base}.`,
    conflict: `It conflicts with ${base} in ${some(conflicts.map(code), 20)}.`,
    unknown: "",
  };
  const range = `${origin.base.slice(0, 10)}..${snapshot.commit.slice(0, 10)}`;
  return [`${code(origin.branch)} holds ${code(range)}. ${merges[merge]}`.trim(), fenced(diff_summary || "No changes")];
}

function suspectLines({ halt }: RunState): string {
  const lines = halt?.review?.suspect_lines ?? [];
  return bullets(...lines.map(({ file, line, reason }) => `${code(file)} ${reason}: ${code(line)}`));
}

function checks(state: RunState): string[] {
  return activeChecks(state).map(({ id, check }) => {
    const result = state.results[id];
    if (!result) return `### Not run: ${code(labelOf(check))}`;
    const { status, label, summary, output, tests } = result;
    const ran = tests === undefined ? "" : `, ${count(tests, "test")} run`;
    const age = state.fresh.includes(id) ? "" : " (before the last changes)";
    return paragraphs(
      `### ${code(label)}: ${status}${age}`,
      code(summary) + ran,
      output.trim() && fenced(shorten(output, 4000)),
    );
  });
}

function judgement({ run: { loop }, verdict }: RunState): string {
  if (!loop.judge) return "This loop has no judge.";
  const name = code(nameOf(loop.judge));
  return verdict
    ? `${name}: **${verdict.verdict.replaceAll("_", " ")}**`
    : `${name} has not judged the latest changes.`;
}

function cost({ iterations, limits, spent, run, rung }: RunState): string {
  const figure = (unit: Unit) => {
    const { known, unknown } = spent[unit];
    if (unknown === 0) return `${amountOf(unit, known)} of ${amountOf(unit, limits[unit])}`;
    const gaps = `${count(unknown, "agent run")} gave no whole figure`;
    return known === 0 ? `unknown (${gaps})` : `at least ${amountOf(unit, known)} (${gaps})`;
  };
  const waited = spent.waited_ms > 0 ? `, and ${duration(spent.waited_ms)} waiting` : "";
  const agents = run.loop.agents.slice(0, rung + 1).map((agent) => code(nameOf(agent)));
  return bullets(
    `Iterations: ${iterations} of ${limits.iterations}, by ${agents.join(", then ")}`,
    `Time: ${duration(spent.ms)} of ${duration(limits.minutes * MINUTE)}${waited}`,
    `Tokens: ${figure("tokens")}`,
    `Money: ${figure("usd")}`,
  );
}

function cautions({ warnings, drift, halt }: RunState): string {
  const ignored = halt?.review?.not_on_branch ?? [];
  return bullets(
    drift.files.length > 0 && `Changes to protected files were reverted: ${some(drift.files.map(code), 20)}`,
    ignored.length > 0 && `The worktree has new ignored files that the branch lacks: ${some(ignored.map(code), 20)}`,
    ...warnings.map(code),
  );
}
