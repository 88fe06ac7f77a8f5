import { termOf } from "./terms.ts";
import { ACTION_WORDS, PLAIN_VERBS, SYNONYMS, VAGUE_WORDS } from "./vocabulary.ts";

/** The kind of operation that a request asks for, or that a tool is. */
export type Action = keyof typeof ACTION_WORDS;

const phrasesIn = (text: string) => text.match(/[\w-]+/g) ?? [];

/** A key is a term, or the two terms of a phrase joined by a hyphen. */
const keyOf = (phrase: string) => (phrase.includes("-") ? phrase.split("-").map(termOf).join("-") : termOf(phrase));

/**
 * Builds a lookup from a key to the values of the texts that contain it. Stemming every word would cost milliseconds at
 * start-up, so words are grouped by their first two letters, which a stem keeps, and stemmed on demand.
 */
function finder<Value>(texts: () => [text: string, value: Value][]): (key: string) => Value[] {
  const byStart = new Map<string, { phrase: string; value: Value }[]>();
  const fill = () => {
    for (const [text, value] of texts()) {
      for (const phrase of phrasesIn(text)) {
        const start = phrase.slice(0, 2);
        if (!byStart.get(start)?.push({ phrase, value })) byStart.set(start, [{ phrase, value }]);
      }
    }
  };
  return (key) => {
    if (byStart.size === 0) fill();
    const alike = byStart.get(key.slice(0, 2)) ?? [];
    return alike.filter(({ phrase }) => keyOf(phrase) === key).map(({ value }) => value);
  };
}

const linesWith = finder(() => SYNONYMS.split("\n").map((line) => [line, line]));
const amongPlain = finder(() => [[PLAIN_VERBS, true]]);
const amongVague = finder(() => [[VAGUE_WORDS, true]]);

/** The terms that an API may use for a key. */
export function synonymsOf(key: string): string[] {
  return linesWith(key).flatMap((line) => phrasesIn(line.slice(0, line.indexOf(":"))).map(keyOf));
}

/** The actions that a key can name. */
export const actionsOf = finder(() => Object.entries(ACTION_WORDS).map(([action, text]) => [text, action as Action]));

export const isPlainVerb = (term: string) => amongPlain(term).length > 0;
export const isVague = (term: string) => amongVague(term).length > 0;
