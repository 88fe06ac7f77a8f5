import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { toFailure } from "@toolrail/error-shape";
import { writeWhole } from "@toolrail/schema-core/files";
import type { AgentRequest, AgentResult } from "../agents/agent.ts";
import { runExternal } from "../agents/external.ts";
import { handedAgent, isExternal } from "../agents/roster.ts";
import { shorten } from "../processes/output.ts";
import { UNITS } from "../rules/budget.ts";
import type { Attempt, Usage } from "../rules/events.ts";
import type { AgentSpec } from "../rules/loop.ts";
import { checksInForce, type RunState } from "../rules/state.ts";
import { duration } from "../rules/words.ts";
import { remove } from "../workspace/files.ts";
import type { Bench, StepOptions } from "./bench.ts";
import { cleaned, unmasked, withDeadline } from "./shell.ts";

const KEPT_LOGS = 200;
const PATIENCE_MILLISECONDS = 5000;

type Question = Pick<AgentRequest, "role" | "prompt" | "iteration" | "notes_file" | "budget"> & { timeout_ms: number };

/** Runs a worker, planner or judge once, within its time and budget, and keeps its transcript. */
export async function askAgent(
  bench: Bench,
  state: RunState,
  spec: AgentSpec,
  { timeout_ms, ...question }: Question,
  options: StepOptions,
): Promise<{ attempt: Attempt; unmasked: string; notes?: string }> {
  const overspent = new AbortController();
  let soFar: Usage = {};
  const onProgress: AgentRequest["onProgress"] = ({ activity, usage = soFar }) => {
    soFar = usage;
    options.onProgress({ usage, activity: activity && cleaned(bench, activity.slice(0, 2000)).slice(0, 200) });
    if (UNITS.some((unit) => question.budget && (usage[unit] ?? 0) > question.budget[unit])) overspent.abort();
  };
  const request = {
    ...question,
    run_id: state.run.id,
    attempt: state.attempts + 1,
    directory: bench.workspace.directory,
    check_commands: checksInForce(state).flatMap(({ check }) => ("run" in check ? [check.run] : [])),
    onProgress,
  };
  const { value, isLate } = await withDeadline(timeout_ms, options.signal, (deadline) => {
    const signal = AbortSignal.any([deadline, overspent.signal]);
    if (isExternal(spec)) return runExternal(spec, { ...request, signal }, bench);
    const answer = handedAgent(spec, bench.host).then((agent) => agent.run({ ...request, signal }));
    return orGiveUp(answer, signal, () => soFar);
  });

  const { text, notes, log, ...attempt } = value;
  keepLog(bench, request, log ?? text);
  const clean = (said: string) => oneLine(cleaned(bench, said));
  const tidy = { detail: attempt.detail && clean(attempt.detail), denials: attempt.denials?.slice(0, 20).map(clean) };
  const cut = attempt.ended === "finished" ? {} : cutShort(isLate && timeout_ms, overspent.signal, options.signal);
  return { attempt: { ...attempt, ...tidy, ...cut }, unmasked: unmasked(text), notes };
}

/** For a message. The stack frames and the rest are in the log. */
const oneLine = (said: string) => shorten(said.replace(/^[ \t]+at .*/gm, ""), 500).replace(/\s+/g, " ");

function cutShort(after: number | false, overspent: AbortSignal, stop: AbortSignal): Partial<Attempt> {
  if (stop.aborted) return { ended: "interrupted", detail: "the run was stopped" };
  if (overspent.aborted) return { ended: "interrupted", detail: "it passed the run's budget" };
  return after === false ? {} : { ended: "timed_out", detail: `it was ended after ${duration(after)}` };
}

/** Halting needs nothing from the agent, not even one in this process that throws or ignores its signal. */
function orGiveUp(answer: Promise<AgentResult>, signal: AbortSignal, soFar: () => Usage): Promise<AgentResult> {
  const failed = (detail: string): AgentResult => ({
    ended: "failed",
    detail,
    text: "",
    usage: { ...soFar(), partial: true },
  });
  const aborted = new Promise((resolve) => (signal.aborted ? resolve(0) : signal.addEventListener("abort", resolve)));
  const patience = new AbortController();
  const givenUp = aborted.then(() =>
    sleep(PATIENCE_MILLISECONDS, failed("it did not return"), { signal: patience.signal }),
  );
  return Promise.race([answer, givenUp])
    .catch((error) => failed(toFailure(error).error.message))
    .finally(() => patience.abort());
}

function keepLog(bench: Bench, { attempt, role, prompt }: Omit<AgentRequest, "signal">, transcript: string): void {
  const logOf = (number: number) => join(bench.folder, "logs", `${number}.log`);
  const log = `=== Prompt (${role})\n${prompt}\n\n=== Output\n${shorten(transcript, 2 ** 20 + 100)}`;
  try {
    remove(logOf(attempt - KEPT_LOGS));
    writeWhole(logOf(attempt), bench.mask(log));
  } catch {
    // With no room for the transcript, the attempt must still be counted and charged.
  }
}
