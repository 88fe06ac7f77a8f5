import type { Match } from "@toolrail/schema-core/catalog";
import type { TermMatch } from "./evidence.ts";
import type { Ranked } from "./rank.ts";
import type { Request } from "./request.ts";

/** A match is weak below this confidence. */
const MIN_CONFIDENCE = 0.54;
/** Beyond this total weight of words, a request has some that no tool is expected to match. */
const USUAL_WEIGHT = 3;
/** A model's similarity raises the confidence above this, and lowers it below. */
const USUAL_SIMILARITY = 0.42;
/** Below this strength, a tool only mentions a word in passing. */
const FAINT = 0.35;

/**
 * Judges a hit by how much it is about the request's words, leaving out the names and values that it lacks. How rare
 * the words are plays no part, so that the judgement is the same in a catalog of any size.
 */
export function weaknessOf(hit: Ranked, { words }: Request, matchesByWord: TermMatch[][]): Pick<Match, "missed"> {
  const judged = words.flatMap(({ text, weight, isLiteral }, index) => {
    const evidence = hit.evidence[index] ?? 0;
    const fullMatch = Math.max(...(matchesByWord[index] ?? []).map(({ worth }) => worth));
    return isLiteral && !evidence ? [] : [{ text, weight, strength: evidence && evidence / fullMatch }];
  });
  const total = judged.reduce((sum, { weight }) => sum + weight, 0);
  const mean = judged.reduce((sum, { weight, strength }) => sum + weight * strength, 0) / total;
  const byModel = (hit.similarity ?? USUAL_SIMILARITY) - USUAL_SIMILARITY;
  const confidence = mean * Math.sqrt(hit.fit * Math.max(1, total / USUAL_WEIGHT)) + byModel;
  const missed = judged.filter(({ strength }) => strength < FAINT).map(({ text }) => text);
  return confidence < MIN_CONFIDENCE && missed.length > 0 ? { missed } : {};
}
