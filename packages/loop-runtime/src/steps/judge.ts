import { keyword } from "@toolrail/schema-core";
import * as v from "valibot";
import { shorten } from "../processes/output.ts";
import type { Fact, Verdict } from "../rules/events.ts";
import type { AgentSpec } from "../rules/loop.ts";
import type { RunState } from "../rules/state.ts";
import { askAgent } from "./ask-agent.ts";
import type { Bench, StepOptions } from "./bench.ts";
import { judgePrompt } from "./prompts.ts";
import { undoReader } from "./work.ts";

const answer = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    verdict: v.pipe(
      v.string(),
      v.transform((word) => word.replace(/[ -]/g, "_")),
      keyword(["pass", "fail", "could_not_judge"]),
    ),
    reason: v.nullish(v.string(), "No reason was given."),
  }),
);

const noVerdict = (reason: string): Verdict => ({ verdict: "could_not_judge", reason });

export async function judge(bench: Bench, state: RunState, timeout_ms: number, options: StepOptions): Promise<Fact> {
  const { workspace } = bench;
  const { run, iterations: iteration } = state;
  // Without git, what the checks left is still there, and is not the judge's doing.
  const snapshot = run.origin ? state.snapshot : await workspace.save(state.snapshot, "");
  const diff = snapshot && (await workspace.diff(snapshot));
  const question = { role: "judge" as const, prompt: bench.mask(judgePrompt(state, diff)), iteration, timeout_ms };
  const { attempt, text } = await askAgent(bench, state, run.loop.judge as AgentSpec, question, options);
  const judged = { type: "judged" as const, attempt };
  if (await undoReader(bench, { ...state, snapshot })) return { ...judged, ...noVerdict("it changed files") };
  return {
    ...judged,
    ...(attempt.ended === "finished" ? verdictIn(text) : noVerdict(attempt.detail ?? attempt.ended)),
  };
}

/** Only an object that ends the answer counts, so one quoted from the evidence does not. */
function verdictIn(text: string): Verdict {
  const end = text.slice(-8000).trimEnd().replace(/`+$/, "");
  for (const { index } of [...end.matchAll(/\{\s*"/g)].reverse()) {
    const parsed = v.safeParse(answer, end.slice(index));
    if (parsed.success) return { verdict: parsed.output.verdict, reason: shorten(parsed.output.reason, 4000) };
  }
  return noVerdict('its answer did not end with {"verdict": ..., "reason": ...}');
}
