import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { toFailure } from "@toolrail/error-shape";
import { writeWhole } from "@toolrail/schema-core/files";
import type { AgentRequest, AgentResult } from "../agents/agent.ts";
import { createHostAgent, isExternal } from "../agents/check-agents.ts";
import { accessOf, runExternal } from "../agents/external.ts";
import { shorten } from "../processes/output.ts";
import { UNITS } from "../rules/budget.ts";
import type { Attempt, Usage } from "../rules/events.ts";
import type { AgentSpec } from "../rules/loop.ts";
import { activeChecks, type RunState } from "../rules/state.ts";
import { duration } from "../rules/text.ts";
import { remove } from "../workspace/files.ts";
import { launcherFor, type StepContext, type StepOptions, workspaceEnv } from "./context.ts";
import { cleaned, unmasked, withDeadline } from "./shell.ts";

const KEPT_LOGS = 200;
const GRACE_MILLISECONDS = 5000;

type Question = Pick<AgentRequest, "role" | "prompt" | "iteration" | "notes_file" | "budget"> & { timeout_ms: number };

/** Runs a worker, planner or judge once, within its time and budget, and keeps its transcript. */
export async function askAgent(
  context: StepContext,
  state: RunState,
  spec: AgentSpec,
  { timeout_ms, ...question }: Question,
  options: StepOptions,
): Promise<{ attempt: Attempt; unmasked: string; notes?: string }> {
  const overspent = new AbortController();
  let soFar: Usage = {};
  const onProgress: AgentRequest["onProgress"] = ({ activity, usage = soFar }) => {
    soFar = usage;
    options.onProgress({ usage, activity: activity && cleaned(context, activity.slice(0, 2000)).slice(0, 200) });
    if (UNITS.some((unit) => question.budget && (usage[unit] ?? 0) > question.budget[unit])) overspent.abort();
  };
  const request = {
    ...question,
    run_id: state.run.id,
    attempt: state.attempts + 1,
    directory: context.workspace.directory,
    check_commands: activeChecks(state).flatMap(({ check }) => ("run" in check ? [check.run] : [])),
    onProgress,
  };
  const { value, isLate } = await withDeadline(timeout_ms, options.signal, (deadline) => {
    const signal = AbortSignal.any([deadline, overspent.signal]);
    if (isExternal(spec)) {
      const launcher = launcherFor(context, workspaceEnv(context), accessOf(spec, request));
      return runExternal(spec, { ...request, signal }, launcher);
    }
    const answer = createHostAgent(spec, context.host).then((agent) => agent.run({ ...request, signal }));
    return raceAbort(answer, signal, () => soFar);
  });

  const { text, notes, log, ...attempt } = value;
  writeLog(context, request, log ?? text);
  const clean = (text: string) => oneLine(cleaned(context, text));
  const tidy = { detail: attempt.detail && clean(attempt.detail), denials: attempt.denials?.slice(0, 20).map(clean) };
  const cut = attempt.ended === "finished" ? {} : cutShort(isLate && timeout_ms, overspent.signal, options.signal);
  return { attempt: { ...attempt, ...tidy, ...cut }, unmasked: unmasked(text), notes };
}

/** Shortens an error to one line. The log has the full text. */
const oneLine = (text: string) => shorten(text.replace(/^[ \t]+at .*/gm, ""), 500).replace(/\s+/g, " ");

function cutShort(after: number | false, overspent: AbortSignal, stop: AbortSignal): Partial<Attempt> {
  if (stop.aborted) return { ended: "interrupted", detail: "the run was stopped" };
  if (overspent.aborted) return { ended: "interrupted", detail: "it passed the run's budget" };
  return after === false ? {} : { ended: "timed_out", detail: `it was ended after ${duration(after)}` };
}

/**
 * Waits for an in-process agent. It resolves even if the agent throws or ignores its signal, so that a run can always
 * halt.
 */
function raceAbort(answer: Promise<AgentResult>, signal: AbortSignal, soFar: () => Usage): Promise<AgentResult> {
  const failed = (detail: string): AgentResult => ({
    ended: "failed",
    detail,
    text: "",
    usage: { ...soFar(), partial: true },
  });
  const aborted = new Promise((resolve) => (signal.aborted ? resolve(0) : signal.addEventListener("abort", resolve)));
  const timer = new AbortController();
  const givenUp = aborted.then(() => sleep(GRACE_MILLISECONDS, failed("it did not return"), { signal: timer.signal }));
  return Promise.race([answer, givenUp])
    .catch((error) => failed(toFailure(error).error.message))
    .finally(() => timer.abort());
}

function writeLog(context: StepContext, request: Omit<AgentRequest, "signal">, transcript: string): void {
  const { attempt, role, prompt } = request;
  const logOf = (number: number) => join(context.folder, "logs", `${number}.log`);
  const log = `=== Prompt (${role})\n${prompt}\n\n=== Output\n${shorten(transcript, 2 ** 20 + 100)}`;
  try {
    remove(logOf(attempt - KEPT_LOGS));
    writeWhole(logOf(attempt), context.mask(log));
  } catch {
    // With no room for the transcript, the attempt must still be counted and charged.
  }
}
