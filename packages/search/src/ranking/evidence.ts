import { synonymsOf } from "../language/meanings.ts";
import { stemOf } from "../language/terms.ts";
import { countOf, type Postings, strengthIn } from "../postings.ts";
import type { SearchStore } from "../store.ts";
import { CONFIDENCE, type Word } from "./request.ts";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

const MAX_RESPELLED = 3;
/** If several variants of a word match, the best counts in full, and each of the others counts this much. */
const EXTRA_VARIANT_WEIGHT = 0.3;
/** The exponent on rarity. BM25 uses 1, but in a catalog a word is often rare only because the API uses another. */
const RARITY_POWER = 0.7;

/** The tools that contain one variant of a word, and the score of a full-strength match. */
export type TermMatch = { postings: Postings; worth: number };

/** Adds spelling corrections for the first few words that neither the catalog nor the vocabulary knows. */
export function addSpellingCorrections(words: Word[], store: SearchStore): void {
  const unknown = words.filter(
    ({ term, isLiteral }) => !isLiteral && synonymsOf(term).length === 0 && countOf(store.postings(term)) === 0,
  );
  for (const { text, variants } of unknown.slice(0, MAX_RESPELLED)) {
    for (const term of store.knownTerms(spellingVariants(text))) variants.set(term, CONFIDENCE.respelled);
  }
}

/**
 * Looks up each variant of a word. Variants share their rarity (IDF), so that a rare synonym of a common word does not
 * outscore it.
 */
export function findTermMatches({ term, weight, variants }: Word, store: SearchStore): TermMatch[] {
  const toolsWith = (variant: string) => countOf(store.postings(variant));
  const rarity = (count: number) => Math.log(1 + (store.toolCount - count + 0.5) / (count + 0.5)) ** RARITY_POWER;
  const shared = rarity(Math.max(...[...variants.keys()].map(toolsWith)));
  return [...variants]
    .filter(([variant]) => toolsWith(variant) > 0)
    .map(([variant, confidence]) => {
      const own = rarity(Math.max(toolsWith(variant), toolsWith(term)));
      return { postings: store.postings(variant), worth: (weight * confidence * (own + shared)) / 2 };
    });
}

/** Adds the score of one more variant to a word's score. */
export function combine(before: number, score: number): number {
  return before > score ? before + EXTRA_VARIANT_WEIGHT * score : score + EXTRA_VARIANT_WEIGHT * before;
}

/** How well one tool matches one word. */
export function evidenceIn(id: number, matches: TermMatch[]): number {
  return matches.reduce((before, { postings, worth }) => combine(before, worth * strengthIn(postings, id)), 0);
}

/** Returns the stems of all words within one typo of `word`. The first letter is kept, since it is rarely wrong. */
function spellingVariants(word: string): string[] {
  if (!/^[a-z]{5,20}$/.test(word)) return [];
  const words = Array.from({ length: word.length }, (_, index) => {
    const [head, tail] = [word.slice(0, index + 1), word.slice(index + 1)];
    return [
      head + tail.slice(1),
      head + tail.charAt(1) + tail.charAt(0) + tail.slice(2),
      ...LETTERS.flatMap((letter) => [head + letter + tail, head + letter + tail.slice(1)]),
    ];
  });
  return [...new Set(words.flat().map(stemOf))];
}
