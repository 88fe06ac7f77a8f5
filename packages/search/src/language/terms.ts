import { stem } from "porter2";
import { ABBREVIATIONS, STOP_WORDS } from "./vocabulary.ts";

const MAX_WORD_LENGTH = 40;
const MAX_CACHED_STEMS = 20_000;

// Thai, Lao, Burmese, Khmer, kana, Han and Hangul, as ranges: Unicode's script classes take milliseconds to compile.
const UNSPACED = /([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+)/;
const stopWords = new Set(STOP_WORDS.split(/\s+/));
const longForms = new Map(ABBREVIATIONS.split(/\s+/).map((pair) => pair.split(":") as [string, string]));
const stems = new Map<string, string>();

/** The words of `text` in lower case and without accents, with identifiers taken apart: `getHTTPStatus` is three. */
export function wordsOf(text: string): string[] {
  const plain = /[\x80-\uffff]/.test(text) ? spaced(text) : text;
  const parted = plain.replace(/([a-z\d](?=[A-Z])|[A-Z](?=[A-Z][a-z]{2}))/g, "$1 ").toLowerCase();
  return (parted.match(/[a-z\d\x80-\uffff]+/g) ?? []).filter((word) => word.length <= MAX_WORD_LENGTH);
}

/** Leaves only letters and digits beyond ASCII. A script without spaces becomes its overlapping pairs of letters. */
function spaced(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .replace(/[^\p{L}\p{N}\p{M}]/gu, " ")
    .split(UNSPACED)
    .map((run, index) => (index % 2 === 1 && run.length > 2 ? pairsOf(run) : run))
    .join(" ");
}

function pairsOf(run: string): string {
  return Array.from({ length: run.length - 1 }, (_, start) => run.slice(start, start + 2)).join(" ");
}

export function isStopWord(word: string): boolean {
  return stopWords.has(word);
}

/** Returns a word's index term: the English stem of its unabbreviated form, in American spelling. */
export function stemOf(word: string): string {
  const long = longForms.get(word) ?? longForms.get(word.replace(/s$/, "")) ?? word;
  return stem(long.replace(/(?<=\w{3}[iy])s(?=(e|es|ed|er|ing|ations?)$)/, "z"));
}

/** A cached `stemOf`. */
export function termOf(word: string): string {
  const known = stems.get(word);
  if (known) return known;
  if (stems.size >= MAX_CACHED_STEMS) stems.clear();
  const term = stemOf(word);
  stems.set(word, term);
  return term;
}

/** The terms of the words in `text` that carry meaning. */
export function termsOf(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !isStopWord(word))
    .map(termOf);
}
