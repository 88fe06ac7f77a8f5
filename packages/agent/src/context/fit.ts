import type { ModelRequest } from "../model/types.ts";
import { estimateTokens } from "../model/usage.ts";
import { type StepOf, stepsOf } from "../run/state.ts";
import type { Session, Trim } from "../run/types.ts";
import { buildRequest } from "./prompt.ts";

/** Trimming goes well under the budget, so that it is rare and the provider's cache lasts. */
const SHARE_AFTER_TRIM = 0.6;
const [MAX_CUT_LENGTH, MIN_CUT_LENGTH] = [32_000, 250];

type Fitted = { request: Pick<ModelRequest, "prompt" | "tools">; tokens: number; trim: Trim };

/**
 * Builds the next request so that it fits the model's context, or returns undefined if it cannot. Whole turns are
 * dropped, oldest first. The last turn always stays, but its results may be cut. Each trim is recorded as a step.
 */
export function fitContext({ run, steps, model, record }: Session): Fitted | undefined {
  const measure = (trim: Trim, trimmedAt = steps.length): Fitted => {
    const request = buildRequest(run, steps, trim, trimmedAt);
    return { request, tokens: estimateTokens(request), trim };
  };
  const trimmedAt = steps.findLastIndex(({ type }) => type === "trimmed");
  const { through_turn = 0, cuts = {} } = (steps[trimmedAt] as StepOf<"trimmed"> | undefined) ?? {};
  const before = measure({ through_turn, cuts }, trimmedAt);
  if (before.tokens <= model.input_tokens) return before;

  const last = stepsOf(steps, "turn").length;
  let after = before;
  const target = model.input_tokens * SHARE_AFTER_TRIM;
  for (let through = through_turn + 1; through < last && after.tokens > target; through++) {
    const kept = Object.entries(cuts).filter(([turn]) => Number(turn) > through);
    after = measure({ through_turn: through, cuts: Object.fromEntries(kept) });
  }
  const isTooLong = () => after.tokens > model.input_tokens;
  for (let cut = MAX_CUT_LENGTH; cut >= MIN_CUT_LENGTH && isTooLong(); cut = Math.floor(cut * 0.7)) {
    after = measure({ ...after.trim, cuts: { [last]: cut } });
  }
  if (isTooLong()) return undefined;
  record({ type: "trimmed", ...after.trim, tokens_before: before.tokens, tokens_after: after.tokens });
  return after;
}
