import type { Match } from "@toolrail/schema-core/catalog";
import { type Trust, trustIn } from "./trust.ts";
import type { Scope } from "./types.ts";

/** Low enough to lose to any fair rival, and high enough that a tool with none is still found. */
const FAILED_SHARE = 0.5;

/** The best `limit` of what `find` finds, each with its trust, and with the scores of failed tools marked down. */
export async function rankByTrust(
  scope: Scope,
  limit: number,
  find: (limit: number) => Promise<Match[]>,
): Promise<(Match & { trust: Trust })[]> {
  const withTrust = async (matches: Match[]) => {
    const tools = matches.map(({ tool }) => tool);
    const trustOf = await trustIn(scope, tools);
    return matches.map((match) => ({ ...match, trust: trustOf(match.tool) }));
  };
  const first = await withTrust(await find(limit));
  if (!first.some(({ trust }) => trust.grade === "F")) return first;

  // The tools that would overtake a failed one may lie beyond the limit.
  const wider = first.length < limit ? first : await withTrust(await find(limit * 2 + 10));
  return wider
    .map((match) => (match.trust.grade === "F" ? { ...match, score: match.score * FAILED_SHARE } : match))
    .sort((a, b) => b.score - a.score)
    .slice(0, limit);
}
