import type { Result } from "@toolrail/gateway";
import { textOf } from "../model/read-reply.ts";
import { parseCalls } from "./calls.ts";
import { argumentsOf, labelOf } from "./state.ts";
import type { Step } from "./types.ts";

const LINE_CHARACTERS = 200;

const brief = (text: string) => (text.length > LINE_CHARACTERS ? `${text.slice(0, LINE_CHARACTERS)}…` : text);

/**
 * Describes a step as zero or more lines. They include untrusted text, so escape them before printing to a terminal.
 */
export function describeStep(step: Step): string[] {
  switch (step.type) {
    case "started": {
      const { turns, tokens, minutes } = step.limits;
      const caps = `${turns} turns, ${tokens.toLocaleString("en")} tokens and ${minutes} minutes`;
      return [`${step.resumed ? "Resuming" : "Run"} ${step.run_id} on ${step.model}, within ${caps}`];
    }
    case "turn": {
      const calls = parseCalls(step).map((call) => `→ ${labelOf(call)} ${JSON.stringify(argumentsOf(call))}`);
      // With no calls, the text is the answer, which the result gives.
      const lines = calls.length > 0 ? [textOf(step.parts).replace(/\s+/g, " "), ...calls].filter(Boolean) : [];
      return lines.map((line, index) => `${(index === 0 ? `${step.turn}.` : "").padStart(3)} ${brief(line)}`);
    }
    case "result":
      return [`    ${step.result.ok ? "✓" : "✗"} ${labelOf(step)} ${brief(outcomeOf(step.result))}`.trimEnd()];
    case "retry":
      return step.wait_seconds === undefined
        ? []
        : [`Asking the model again in ${step.wait_seconds} s: ${step.reason}`];
    case "trimmed": {
      const dropped = step.through_turn > 0 && `turns 1 to ${step.through_turn} are left out`;
      const cut = Object.keys(step.cuts).length > 0 && "long results are cut";
      const how = [dropped, cut].filter(Boolean).join(", and ");
      return [`Trimmed the context from about ${step.tokens_before} to ${step.tokens_after} tokens: ${how}`];
    }
    case "ended":
      return [];
  }
}

function outcomeOf(result: Result): string {
  if (!result.ok) return `${result.error.code}: ${result.error.message}`;
  const data = Array.isArray(result.data) ? result.data.map((item) => item?.name ?? item?.tool ?? item) : result.data;
  const shown = data === undefined ? "" : JSON.stringify(data).slice(0, LINE_CHARACTERS + 1);
  return [result.write_id, result.replayed && "(replayed)", shown].filter(Boolean).join(" ");
}
