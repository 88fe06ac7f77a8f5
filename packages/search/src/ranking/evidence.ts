import { synonymsOf } from "../language/meanings.ts";
import { respellings } from "../language/spelling.ts";
import { countOf, type Postings, strengthIn } from "../postings.ts";
import type { SearchStore } from "../store.ts";
import { SURE, type Word } from "./request.ts";

const MAX_RESPELLED = 3;
/** A word found through several of its readings gets the best in full, and this share of each other. */
const FURTHER_READING = 0.3;
/** Below BM25's 1: in a catalog, a word is often rare only because it is not the API's word. */
const RARITY_POWER = 0.7;

/** The tools that have one reading of a word, and what that is worth at full strength. */
export type Clue = { postings: Postings; worth: number };

/** Adds readings to the first few words that neither the catalog nor the vocabulary knows. */
export function respell(words: Word[], store: SearchStore): void {
  const unknown = words.filter(
    ({ term, isLiteral }) => !isLiteral && synonymsOf(term).length === 0 && countOf(store.postings(term)) === 0,
  );
  for (const { text, readings } of unknown.slice(0, MAX_RESPELLED)) {
    for (const term of store.knownTerms(respellings(text))) readings.set(term, SURE.respelled);
  }
}

/** A rare synonym of a common word is no better evidence than that word, so a word's readings share their rarity. */
export function cluesTo({ term, weight, readings }: Word, store: SearchStore): Clue[] {
  const toolsWith = (reading: string) => countOf(store.postings(reading));
  const rarity = (count: number) => Math.log(1 + (store.toolCount - count + 0.5) / (count + 0.5)) ** RARITY_POWER;
  const shared = rarity(Math.max(...[...readings.keys()].map(toolsWith)));
  return [...readings]
    .filter(([reading]) => toolsWith(reading) > 0)
    .map(([reading, sure]) => {
      const own = rarity(Math.max(toolsWith(reading), toolsWith(term)));
      return { postings: store.postings(reading), worth: (weight * sure * (own + shared)) / 2 };
    });
}

/** The evidence for a word, given one more of its readings. */
export function combine(before: number, score: number): number {
  return before > score ? before + FURTHER_READING * score : score + FURTHER_READING * before;
}

/** How well one tool matches one word. */
export function evidenceIn(id: number, clues: Clue[]): number {
  return clues.reduce((before, { postings, worth }) => combine(before, worth * strengthIn(postings, id)), 0);
}
