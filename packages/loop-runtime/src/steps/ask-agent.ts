import { setTimeout as sleep } from "node:timers/promises";
import { toFailure } from "@toolrail/error-shape";
import type { AgentRequest, AgentResult } from "../agents/agent.ts";
import { createHostAgent, isExternal } from "../agents/check-agents.ts";
import { accessOf, runExternal } from "../agents/external.ts";
import { shorten } from "../processes/output.ts";
import { MINUTE, UNITS } from "../rules/budget.ts";
import type { Attempt, Usage } from "../rules/events.ts";
import type { AgentSpec } from "../rules/loop.ts";
import { activeChecks, type RunState } from "../rules/state.ts";
import { duration } from "../rules/text.ts";
import { openAgentLog } from "./agent-log.ts";
import { launcherFor, type StepContext, type StepOptions, workspaceEnv } from "./context.ts";
import { cleaned, unmasked, withDeadline } from "./shell.ts";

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
  const [silent, idle_ms] = [new AbortController(), idleLimit(state, spec)];
  const idleTimer = idle_ms === undefined ? undefined : setTimeout(() => silent.abort(), idle_ms).unref();
  const log = openAgentLog(
    context,
    spec,
    { ...question, attempt: state.attempts + 1 },
    { onLine: (output) => options.onProgress({ output }), onData: () => idleTimer?.refresh() },
  );
  let soFar: Usage = {};
  const onProgress: AgentRequest["onProgress"] = ({ activity, usage = soFar }) => {
    soFar = usage;
    idleTimer?.refresh();
    log.noteActivity(activity);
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
    const signal = AbortSignal.any([deadline, overspent.signal, silent.signal]);
    if (isExternal(spec)) {
      const launcher = launcherFor(
        { ...context, supervisor: log.supervisor },
        workspaceEnv(context),
        accessOf(spec, request),
      );
      return runExternal(spec, { ...request, signal }, launcher);
    }
    const answer = createHostAgent(spec, context.host).then((agent) => agent.run({ ...request, signal }));
    return raceAbort(answer, signal, () => soFar);
  });

  clearTimeout(idleTimer);
  const { text, notes, log: transcript, ...attempt } = value;
  log.close(transcript ?? text);
  const clean = (text: string) => oneLine(cleaned(context, text));
  const tidy = { detail: attempt.detail && clean(attempt.detail), denials: attempt.denials?.slice(0, 20).map(clean) };
  const timeOut =
    (isLate && `it was ended after ${duration(timeout_ms)}`) ||
    (silent.signal.aborted && `it printed nothing for ${duration(idle_ms ?? 0)} (limits.idle_minutes)`);
  const cut = attempt.ended === "finished" ? {} : cutShort(timeOut, overspent.signal, options.signal);
  return { attempt: { ...attempt, ...tidy, ...cut }, unmasked: unmasked(text), notes };
}

/** Shortens an error to one line. The log has the full text. */
const oneLine = (text: string) => shorten(text.replace(/^[ \t]+at .*/gm, ""), 500).replace(/\s+/g, " ");

function cutShort(timeOut: string | false, overspent: AbortSignal, stop: AbortSignal): Partial<Attempt> {
  if (stop.aborted) return { ended: "interrupted", detail: "the run was stopped" };
  if (overspent.aborted) return { ended: "interrupted", detail: "it passed the run's budget" };
  return timeOut ? { ended: "timed_out", detail: timeOut } : {};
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

/**
 * How long an agent may print nothing. Only drivers have a default, because other agents may be silent as they work. It
 * leaves time for the agent to run a check.
 */
function idleLimit({ limits }: RunState, spec: AgentSpec): number | undefined {
  const minutes = limits.idle_minutes ?? ("driver" in spec ? limits.check_minutes + 5 : undefined);
  return minutes && minutes * MINUTE;
}
