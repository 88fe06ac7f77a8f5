import { type Action, actionsOf, isPlainVerb, isVague, synonymsOf } from "../language/meanings.ts";
import { isStopWord, termOf, wordsOf } from "../language/terms.ts";

const MAX_WORDS = 64;
const MAX_WORDS_IN_STEP = 7;

/** How much a word counts, against 1 for an ordinary one. */
const WEIGHTS = { verb: 0.6, value: 0.6, vague: 0.35, repeat: 0.2 };
/** The confidence that a term means the same as a word. The word's own term has 1. */
export const CONFIDENCE = { idiom: 0.9, respelled: 0.7, synonym: 0.6 };

/** Values that people paste into a request, and the word that an API has for each, if any. */
const VALUES: [RegExp, string][] = [
  [/^(https?:\/\/|www\.)/i, "url"],
  [/^[\w.+-]+@[\w-]+\./, "email"],
  [/^[$€£¥]\d/, "amount"],
  [/^@\w/, "user"],
  [/\w\.(com|org|net|io)\b/, "url"],
  [/\w\.[a-z]{2,4}\W*$/, "file"],
  [/\w\/\w|\d|^["“#]/, ""],
];

/** One word of a request. */
export type Word = {
  text: string;
  term: string;
  weight: number;
  /** The terms that may mean the same as this word, each with its confidence. */
  variants: Map<string, number>;
  /** Whether it is a name or a value, which no tool is expected to mention. */
  isLiteral: boolean;
};

/** What a request asks for. */
export type Request = {
  words: Word[];
  /** For each sentence, the actions that its opening verb or question allows: none if that is unknown. */
  actions: Action[][];
  /** Whether it contains a proper name, which another tool must first turn into an id. */
  hasName: boolean;
  /** Whether one tool should answer it: it is one short sentence, with no name to look up first. */
  isOneStep: boolean;
};

type Token = { text: string; term: string; isValue: boolean; isName: boolean };

export function readRequest(query: string): Request {
  const sentences = query
    .split(/[.?!;]\s|\n|\bthen\b/)
    .map(tokensOf)
    .filter((tokens) => tokens.length > 0);
  const words = new Map<string, Word>();
  for (const word of sentences.flatMap(wordsIn)) {
    const earlier = words.get(word.term);
    if (earlier) earlier.weight = Math.max(earlier.weight, word.weight) + WEIGHTS.repeat * word.weight;
    else if (words.size < MAX_WORDS) words.set(word.term, word);
  }
  const hasName = sentences.flat().some(({ isName }) => isName);
  return {
    words: [...words.values()],
    actions: sentences.map(actionsIn),
    hasName,
    isOneStep: !hasName && sentences.length === 1 && words.size <= MAX_WORDS_IN_STEP,
  };
}

function tokensOf(sentence: string): Token[] {
  return (sentence.match(/["“][^"“”]*["”]|\S{1,200}/g) ?? []).flatMap((chunk, index) => {
    const kind = VALUES.find(([pattern]) => pattern.test(chunk))?.[1];
    const isName = index > 0 && /^([A-Z][a-z]|["“]\w)/.test(chunk);
    const own = wordsOf(chunk).map((text) => ({ text, term: termOf(text), isValue: kind !== undefined, isName }));
    return kind ? [{ text: kind, term: termOf(kind), isValue: false, isName: false }, ...own] : own;
  });
}

/** The phrases that a token may open. A particle can come later: "turn the alerts off". */
function phrasesAt(tokens: Token[], index: number): string[] {
  const [first, ...rest] = tokens.slice(index, index + 5);
  return rest.filter(({ text }, gap) => gap === 0 || isStopWord(text)).map(({ term }) => `${first?.term}-${term}`);
}

/** Where a sentence's verb is, if it has one: after "please", "I want to" and the like. */
const openingOf = (tokens: Token[]) =>
  tokens.findIndex(({ text }) => !isStopWord(text) && !/^(help|me|like)$/.test(text));

function actionsIn(tokens: Token[]): Action[] {
  const leading = tokens.slice(0, openingOf(tokens) + 1);
  const keys = leading.flatMap(({ term }, index) => [...phrasesAt(tokens, index), term]);
  return keys.map(actionsOf).find((actions) => actions.length > 0) ?? [];
}

/** To redeploy is to deploy, and a subaccount is an account. */
function withoutPrefix(text: string): string[] {
  const base = /^(?:re|sub)([a-z]{5,})$/.exec(text)?.[1];
  return base ? [termOf(base)] : [];
}

function wordsIn(tokens: Token[]): Word[] {
  const opening = openingOf(tokens);
  return tokens.flatMap(({ text, term, isValue, isName }, index) => {
    const idioms = phrasesAt(tokens, index).flatMap(synonymsOf);
    if (isStopWord(text) && idioms.length === 0) return [];
    // "web hook" is also "webhook".
    const joined = [`${tokens[index - 1]?.text ?? ""}${text}`, `${text}${tokens[index + 1]?.text ?? ""}`].map(termOf);
    const variants = new Map([
      ...synonymsOf(term).map((other): [string, number] => [other, CONFIDENCE.synonym]),
      ...withoutPrefix(text).map((other): [string, number] => [other, CONFIDENCE.synonym]),
      ...idioms.map((other): [string, number] => [other, CONFIDENCE.idiom]),
      ...[...joined, term].map((other): [string, number] => [other, 1]),
    ]);
    let weight = isValue ? WEIGHTS.value : 1;
    if (isVague(term) && idioms.length === 0) weight *= WEIGHTS.vague;
    else if (isPlainVerb(term) || (index === opening && actionsOf(term).length > 0)) weight *= WEIGHTS.verb;
    return [{ text, term, weight, variants, isLiteral: isValue || isName }];
  });
}
