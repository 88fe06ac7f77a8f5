export const count = (amount: number, noun: string) =>
  `${amount.toLocaleString("en-US")} ${noun}${amount === 1 ? "" : "s"}`;

/** The first few of `names`, and how many more there are. */
export function some(names: string[], max = 5): string {
  const shown = names.slice(0, max).join(", ");
  return names.length > max ? `${shown} and ${names.length - max} more` : shown;
}

export function duration(ms: number): string {
  if (ms < 60_000) return `${Number((ms / 1000).toFixed(1))} s`;
  return ms < 7_200_000 ? `${Number((ms / 60_000).toFixed(1))} min` : `${Number((ms / 3_600_000).toFixed(1))} h`;
}

export const amountOf = (unit: "tokens" | "usd", amount: number) =>
  unit === "usd" ? `$${amount.toFixed(2)}` : count(amount, "token");

/** The advice for a run that an outside problem has stopped. */
export const fixAndResume = (runId: string) => `Fix that, then: toolrail loop resume ${runId}`;

/** The advice for a run whose problem may be in the loop file. */
export const fixOrRestart = (runId: string) =>
  "If the error is in the loop file, fix it and start a new run: this one keeps the file as it was. " +
  `Otherwise fix it, then: toolrail loop resume ${runId}`;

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

/** The first line of `text`, short enough for a commit's subject. */
export function headline(text: string): string {
  const [line = ""] = text.split("\n");
  return line.length > 56 ? `${line.slice(0, 53)}...` : line;
}
