import type { Match } from "@toolrail/schema-core/catalog";
import type { RequestContext } from "./pipeline/types.ts";
import { loadTrust, type Trust } from "./trust.ts";

/** The factor for the score of a tool graded F. It then ranks below any fair alternative, but is still found if there is none. */
const FAILED_SCORE_FACTOR = 0.5;

/** The best `limit` matches of `find`, each with its grade. Tools graded F rank lower. */
export async function rankByTrust(
  context: RequestContext,
  limit: number,
  find: (limit: number) => Promise<Match[]>,
): Promise<(Match & { trust: Trust })[]> {
  const withTrust = async (matches: Match[]) => {
    const tools = matches.map(({ tool }) => tool);
    const trustOf = await loadTrust(context, tools);
    return matches.map((match) => ({ ...match, trust: trustOf(match.tool) }));
  };
  const first = await withTrust(await find(limit));
  if (!first.some(({ trust }) => trust.grade === "F")) return first;

  // The tools that would overtake a failed one may lie beyond the limit.
  const wider = first.length < limit ? first : await withTrust(await find(limit * 2 + 10));
  return wider
    .map((match) => (match.trust.grade === "F" ? { ...match, score: match.score * FAILED_SCORE_FACTOR } : match))
    .sort((a, b) => b.score - a.score)
    .slice(0, limit);
}
