import { amountOf } from "./text.ts";

/** What a run has spent. A figure is null when nothing is known of it, and a floor when `complete` is false. */
export type Cost = { tokens: number | null; usd: number | null; complete: boolean; seconds: number };

/** A run's money and tokens for a person, or nothing if nobody reported either: that is unknown, not zero. */
export function describeCost({ usd, tokens, complete }: Cost): string | undefined {
  const figures = [usd !== null && amountOf("usd", usd), tokens !== null && amountOf("tokens", tokens)].filter(Boolean);
  return figures.length === 0 ? undefined : `${complete ? "" : "at least "}${figures.join(", ")}`;
}
