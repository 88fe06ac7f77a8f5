import type { Fact } from "../rules/events.ts";
import type { AgentSpec } from "../rules/loop.ts";
import type { RunState } from "../rules/state.ts";
import { askAgent } from "./ask-agent.ts";
import type { Bench, StepOptions } from "./bench.ts";
import { judgePrompt } from "./prompts.ts";
import { noVerdict, verdictIn } from "./verdict.ts";
import { undoReader } from "./work.ts";

export async function judge(bench: Bench, state: RunState, timeout_ms: number, options: StepOptions): Promise<Fact> {
  const { workspace } = bench;
  const { run, iterations: iteration } = state;
  // Without git, what the checks left is still there, and is not the judge's doing.
  const snapshot = run.origin ? state.snapshot : await workspace.save(state.snapshot, "");
  const diff = snapshot && (await workspace.diff(snapshot));
  const prompt = judgePrompt(state, diff, bench.mask);
  const question = { role: "judge" as const, prompt, iteration, timeout_ms };
  const { attempt, unmasked } = await askAgent(bench, state, run.loop.judge as AgentSpec, question, options);
  const judged = { type: "judged" as const, attempt };
  if (await undoReader(bench, { ...state, snapshot })) return { ...judged, ...noVerdict("it changed files") };
  return {
    ...judged,
    ...(attempt.ended === "finished" ? verdictIn(unmasked, bench.mask) : noVerdict(attempt.detail ?? attempt.ended)),
  };
}
