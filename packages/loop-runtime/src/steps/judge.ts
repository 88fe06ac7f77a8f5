import { keyword } from "@toolrail/schema-core";
import * as v from "valibot";
import { shorten } from "../processes/output.ts";
import type { Fact, Verdict } from "../rules/events.ts";
import type { AgentSpec } from "../rules/loop.ts";
import type { RunState } from "../rules/state.ts";
import { askAgent } from "./ask-agent.ts";
import type { StepContext, StepOptions } from "./context.ts";
import { judgePrompt } from "./prompts.ts";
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
  const undecided = (reason: string): Fact => ({ type: "judged", attempt, ...noVerdict(reason) });
  if (await revertReadOnlyAgent(context, { ...state, snapshot })) return undecided("it changed files");
  if (attempt.ended !== "finished") return undecided(attempt.detail ?? attempt.ended);
  return { type: "judged", attempt, ...parseVerdict(unmasked, context.mask) };
}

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

/**
 * Parses the judge's verdict. Only a JSON object at the end counts, so that one quoted from the evidence is ignored.
 */
export function parseVerdict(text: string, mask: (reason: string) => string): Verdict {
  const end = text.slice(-8000).trimEnd().replace(/`+$/, "");
  for (const { index } of [...end.matchAll(/\{\s*"/g)].reverse()) {
    const parsed = v.safeParse(answer, end.slice(index));
    if (parsed.success) return { verdict: parsed.output.verdict, reason: shorten(mask(parsed.output.reason), 4000) };
  }
  return noVerdict('its answer did not end with {"verdict": ..., "reason": ...}');
}
