import type { Fact } from "../rules/events.ts";
import type { AgentSpec } from "../rules/loop.ts";
import type { RunState } from "../rules/state.ts";
import { askAgent } from "./ask-agent.ts";
import type { StepContext, StepOptions } from "./context.ts";
import { judgePrompt } from "./prompts.ts";
import { noVerdict, parseVerdict } from "./verdict.ts";
import { revertReadOnlyAgent } from "./work.ts";

export async function judge(
  context: StepContext,
  state: RunState,
  timeout_ms: number,
  options: StepOptions,
): Promise<Fact> {
  const { workspace } = context;
  const { run, iterations: iteration } = state;
  // Without git, what the checks left is still there, and is not the judge's doing.
  const snapshot = run.origin ? state.snapshot : await workspace.save(state.snapshot, "");
  const diff = snapshot && (await workspace.diff(snapshot));
  const prompt = judgePrompt(state, diff, context.mask);
  const question = { role: "judge" as const, prompt, iteration, timeout_ms };
  const { attempt, unmasked } = await askAgent(context, state, run.loop.judge as AgentSpec, question, options);
  const judged = { type: "judged" as const, attempt };
  if (await revertReadOnlyAgent(context, { ...state, snapshot }))
    return { ...judged, ...noVerdict("it changed files") };
  return {
    ...judged,
    ...(attempt.ended === "finished"
      ? parseVerdict(unmasked, context.mask)
      : noVerdict(attempt.detail ?? attempt.ended)),
  };
}
