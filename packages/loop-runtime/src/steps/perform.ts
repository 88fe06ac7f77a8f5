import { setTimeout as sleep } from "node:timers/promises";
import { type ToolError, toFailure } from "@toolrail/error-shape";
import type { Fact, LoopEvent, Step, Usage } from "../rules/events.ts";
import type { RunState } from "../rules/state.ts";
import { fixAndResume } from "../rules/text.ts";
import { check } from "./check.ts";
import type { StepContext, StepOptions } from "./context.ts";
import { prepare, save } from "./files.ts";
import { halt, report } from "./finish.ts";
import { judge } from "./judge.ts";
import { merge, setAside } from "./merge.ts";
import { appendOutput } from "./output-log.ts";
import { round } from "./round.ts";
import { work } from "./work.ts";

type Doable = Exclude<Step, { step: "end" }>;

/**
 * Performs one step from `decide`, and returns the event to add to the history. The state, step and event are plain
 * JSON. An aborted step returns `interrupted`, and a step that throws returns `failed`.
 */
export async function performStep(
  context: StepContext,
  state: RunState,
  step: Doable,
  { signal = new AbortController().signal, onProgress }: Partial<StepOptions> = {},
): Promise<LoopEvent> {
  const began = performance.now();
  let usage: Usage = {};
  const watch: StepOptions["onProgress"] = (progress) => {
    usage = progress.usage ?? usage;
    if (progress.output !== undefined) appendOutput(context.folder, progress.output);
    onProgress?.(progress);
  };
  const fact = await perform(context, state, step, { signal, onProgress: watch }).catch((error): Fact => {
    if (step.step === "report") throw error;
    if (signal.aborted && step.step !== "save") return { type: "interrupted", usage };
    const { message, next_step } = withResumeHint(error, state.run.id);
    return { type: "failed", reason: context.mask(message), next_step };
  });
  return { ...fact, at: Date.now(), ms: Math.round(performance.now() - began) };
}

/** Converts a thrown value to an error whose next step says how to resume the run. */
export function withResumeHint(thrown: unknown, runId: string): ToolError {
  const { error } = toFailure(thrown);
  const advised = `${error.next_step} To resume: toolrail loop resume ${runId}`;
  return { ...error, next_step: error.code === "INTERNAL_ERROR" ? fixAndResume(runId) : advised };
}

async function perform(context: StepContext, state: RunState, step: Doable, options: StepOptions): Promise<Fact> {
  switch (step.step) {
    case "prepare":
      return prepare(context, state, options);
    case "check":
      return check(context, state, step, options);
    case "work":
      return work(context, state, step, options);
    case "round":
      return round(context, state, step, options);
    case "merge":
      return merge(context, state, step.task, options);
    case "set_aside":
      return setAside(context, state, step.task, step.reason);
    case "save":
      return save(context, state, step.unsaved);
    case "judge":
      return judge(context, state, step.timeout_ms, options);
    case "wait":
      await sleepUntil(step.until, options.signal);
      return { type: "waited" };
    case "halt":
      return halt(context, state, step);
    case "report":
      return report(context, state);
  }
}

/** Sleeps until a wall-clock time. It uses short sleeps, because timers stop while a machine is suspended. */
export async function sleepUntil(time: number, signal?: AbortSignal): Promise<void> {
  for (let now = Date.now(); now < time; now = Date.now())
    await sleep(Math.min(time - now, 30_000), undefined, { signal });
}
