import { isPlainVerb } from "./language/meanings.ts";
import { isStopWord, termOf, termsOf, wordsOf } from "./language/terms.ts";

/** Two words are one subject ("load balancers") if at least this share of the uses of each are side by side. */
const PHRASE_SHARE = 0.6;
const FILLER = /^(v?\d+|.|api|all|id|post|put)$/;

const withoutNamespace = (name: string) => name.slice(name.indexOf("_") + 1);

/** The things that the tools of one namespace act on, in the words of their names, with the commonest first. */
export function listSubjects(names: string[]): string[] {
  const nouns = names.map(nounsIn);
  const pairs = nouns.map((words) => words.slice(1).map((word, index) => `${words[index]} ${word}`));
  const counts = countByTerms([...nouns, ...pairs]);
  const countOf = (text: string) => counts.get(keyOf(text))?.count ?? 0;
  const isPhrase = (first: string, second: string) =>
    countOf(`${first} ${second}`) >= PHRASE_SHARE * Math.max(countOf(first), countOf(second));

  const subjects = nouns.map((words) => {
    const phrases: string[] = [];
    for (const [index, word] of words.entries()) {
      const previous = words[index - 1];
      phrases.push(previous && isPhrase(previous, word) ? `${phrases.pop()} ${word}` : word);
    }
    return phrases;
  });
  return [...countByTerms(subjects).values()].sort((a, b) => b.count - a.count).map(({ text }) => text);
}

/** Returns a test of whether a tool's name has every word of `subject`, in any inflection. */
export function subjectFilter(subject: string): (name: string) => boolean {
  const wanted = termsOf(subject);
  return (name) => {
    const terms = termsOf(withoutNamespace(name));
    return wanted.every((term) => terms.includes(term));
  };
}

/** Each noun once, since a name that was made from a path often has both `orders` and `order_id`. */
function nounsIn(name: string): string[] {
  return wordsOf(withoutNamespace(name))
    .filter((word) => !isStopWord(word) && !FILLER.test(word) && !isPlainVerb(termOf(word)))
    .filter((word, index, words) => words.findIndex((other) => termOf(other) === termOf(word)) === index);
}

const keyOf = (text: string) => text.split(" ").map(termOf).join(" ");

/** Counts the lists that have each text. Inflections count together, under the first that was seen. */
function countByTerms(lists: string[][]): Map<string, { text: string; count: number }> {
  const counts = new Map<string, { text: string; count: number }>();
  for (const list of lists) {
    for (const [key, text] of new Map(list.map((each) => [keyOf(each), each]))) {
      const known = counts.get(key);
      counts.set(key, { text: known?.text ?? text, count: (known?.count ?? 0) + 1 });
    }
  }
  return counts;
}
