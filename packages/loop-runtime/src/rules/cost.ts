import { amountOf } from "./text.ts";

/** What a run has spent. An amount is null if it is unknown, and a lower bound if `complete` is false. */
export type Cost = { tokens: number | null; usd: number | null; complete: boolean; seconds: number };

/**
 * Formats a run's cost and tokens. It returns undefined if neither was reported, because the cost is then unknown, not
 * zero.
 */
export function describeCost({ usd, tokens, complete }: Cost): string | undefined {
  const figures = [usd !== null && amountOf("usd", usd), tokens !== null && amountOf("tokens", tokens)].filter(Boolean);
  return figures.length === 0 ? undefined : `${complete ? "" : "at least "}${figures.join(", ")}`;
}
