import { setTimeout as sleep } from "node:timers/promises";
import { type ToolError, toFailure } from "@toolrail/error-shape";
import type { Fact, LoopEvent, Step, Usage } from "../rules/events.ts";
import type { RunState } from "../rules/state.ts";
import { mendAndResume } from "../rules/words.ts";
import type { Bench, StepOptions } from "./bench.ts";
import { check } from "./check.ts";
import { prepare, save } from "./files.ts";
import { halt, report } from "./finish.ts";
import { judge } from "./judge.ts";
import { work } from "./work.ts";

type Doable = Exclude<Step, { step: "end" }>;

/**
 * Carries out one step of `decide`, and returns the event to add to the history. State, step and event are plain
 * JSON. A step that is aborted gives `interrupted`, and one that cannot be done gives `failed`.
 */
export async function performStep(
  bench: Bench,
  state: RunState,
  step: Doable,
  { signal = new AbortController().signal, onProgress }: Partial<StepOptions> = {},
): Promise<LoopEvent> {
  const began = performance.now();
  let usage: Usage = {};
  const watch: StepOptions["onProgress"] = (progress) => {
    usage = progress.usage ?? usage;
    onProgress?.(progress);
  };
  const fact = await perform(bench, state, step, { signal, onProgress: watch }).catch((error): Fact => {
    if (step.step === "report") throw error;
    if (signal.aborted && step.step !== "save") return { type: "interrupted", usage };
    const { message, next_step } = withWayOn(error, state.run.id);
    return { type: "failed", reason: bench.mask(message), next_step };
  });
  return { ...fact, at: Date.now(), ms: Math.round(performance.now() - began) };
}

/** What was thrown during a run, with a next step that says how to go on. */
export function withWayOn(thrown: unknown, runId: string): ToolError {
  const { error } = toFailure(thrown);
  const advised = `${error.next_step} To resume: toolrail loop resume ${runId}`;
  return { ...error, next_step: error.code === "INTERNAL_ERROR" ? mendAndResume(runId) : advised };
}

async function perform(bench: Bench, state: RunState, step: Doable, options: StepOptions): Promise<Fact> {
  switch (step.step) {
    case "prepare":
      return prepare(bench, state, options);
    case "check":
      return check(bench, state, step.checks, options);
    case "work":
      return work(bench, state, step, options);
    case "save":
      return save(bench, state, step.unsaved);
    case "judge":
      return judge(bench, state, step.timeout_ms, options);
    case "wait":
      await sleepUntil(step.until, options.signal);
      return { type: "waited" };
    case "halt":
      return halt(bench, state, step);
    case "report":
      return report(bench, state);
  }
}

/** By the wall clock, in short sleeps, because timers stand still while a machine is suspended. */
export async function sleepUntil(time: number, signal?: AbortSignal): Promise<void> {
  for (let now = Date.now(); now < time; now = Date.now())
    await sleep(Math.min(time - now, 30_000), undefined, { signal });
}
