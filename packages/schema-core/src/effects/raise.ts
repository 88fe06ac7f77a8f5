// The signs that an operation does more than its method implies. One is enough.
import {
  ABOUT_AN_ACTION,
  ALSO_NOUNS,
  CHANGING_IN_A_SENTENCE,
  DESTROYING,
  DESTROYING_SOME,
  DESTRUCTIONS,
  DETERMINERS,
  FETCHING,
  GIVING,
  PREPOSITIONS,
  RUNNABLE,
} from "./verbs.ts";
import {
  baseForm,
  describesReply,
  type Evidence,
  isAction,
  isReading,
  isWriting,
  joinedVerbs,
  type Phrase,
  type Phrases,
} from "./wording.ts";

const FINAL =
  /\b(?:irreversibl[ey]|irrevocabl[ey]|permanently (?:delet|remov|eras|destroy|end)\w*|(?:cannot|can['’]t|can not) be (?:undone|reversed))\b/i;

const ORDINARY = ["add", "configure", "create", "patch", "write"];

const NOUNS_WHEN_ALONE = ["empty", "refund", "set", "trash"];
const CREDENTIALS = ["credential", "key", "secret", "token"];

const isPlainAction = (word = "") => isAction(word) && !ALSO_NOUNS.has(word);

/**
 * A sign that a presumed read acts. Most words in such names are nouns, so only one in a verb's place counts.
 * `isProcedure` says that the path names the action in its query, where the method tells little.
 */
export function findAction({ id, path, summary, description }: Phrases, isProcedure: boolean): Evidence | undefined {
  const first = ({ source, words }: Phrase) => ({ source, word: baseForm(words[0]) });
  if (isProcedure && isProcedureThatActs(path, summary)) return first(path);
  if (isPlainAction(id.words[0]) && opensWithAction(id)) return first(id);
  if (isReading(baseForm(summary.words[0]))) {
    const word = joinedVerbs(summary).find(isPlainAction);
    return word && [...id.words, ...path.words].includes(word) ? { source: "summary", word } : undefined;
  }
  if (describesReply(summary)) return isPlainAction(path.words[0]) && opensWithAction(path) ? first(path) : undefined;

  if (opensWithAction(id)) return first(id);
  // Generators put "get" before every GET's id, or after it, so there it is no evidence of a read.
  const isNamedRead = id.words.some((word) => isReading(word) && (word !== "get" || id.words.length === 1));
  if (opensWithAction(path) && !(isNamedRead && path.words.length > 1)) return first(path);
  if (isNamedRead && !id.words.includes(baseForm(summary.words[0]))) return undefined;
  const sentence = isWriting(baseForm(summary.words[0])) ? summary : [summary, description].find(saysItActs);
  if (sentence && saysItActs(sentence)) return first(sentence);
  if (hasUnknownVerb(id, summary, description) || agreeOnVerb(id, path, summary)) return first(id);
  return [id, path, summary].flatMap((phrase) => laterAction(phrase) ?? [])[0];
}

/** Whether an id opens with a word that no list has, which the prose uses as a verb: "Water a plant", "You can water". */
function hasUnknownVerb({ words: [verb = ""] }: Phrase, summary: Phrase, description: Phrase): boolean {
  if (isReading(verb) || isWriting(verb) || GIVING.has(verb)) return false;
  return [summary, description].some(
    ({ words, followsModal }) => baseForm(words[0]) === verb && (followsModal || DETERMINERS.has(words[1] ?? "")),
  );
}

/** Whether all three use a word that may be a noun as a verb: `transferFunds`, `/transfer` and "Transfer funds". */
function agreeOnVerb({ words: [verb = "", ...object] }: Phrase, path: Phrase, summary: Phrase): boolean {
  const isNoun = object.some((word) => PREPOSITIONS.has(word) || ABOUT_AN_ACTION.has(baseForm(word)));
  const isRepeated = path.words.join() === verb && summary.words[0] === verb;
  return CHANGING_IN_A_SENTENCE.has(verb) && isRepeated && object.length > 0 && !isNoun;
}

/** A verb after its subject, as in `userLogout`, or one that makes a credential. */
function laterAction({ source, words }: Phrase): Evidence | undefined {
  if (words.some(isReading)) return undefined;
  const mints = (word: string) =>
    (word === "generate" || word === "issue") && CREDENTIALS.includes(baseForm(words.at(-1)));
  const isSubject = source === "summary" || ABOUT_AN_ACTION.has(baseForm(words.at(-1)));
  const word = words.find((each) => mints(each) || (!isSubject && isPlainAction(each)));
  return word ? { source, word } : undefined;
}

function opensWithAction({ words }: Phrase): boolean {
  if (NOUNS_WHEN_ALONE.includes(words.join(" "))) return false;
  const isSubject = words.length > 1 && words.length < 4 && ABOUT_AN_ACTION.has(baseForm(words.at(-1)));
  return isAction(words[0] ?? "") && !(ALSO_NOUNS.has(words[0] ?? "") && words.some(isReading)) && !isSubject;
}

/** Whether a sentence opens with a verb that acts: "Send SMS", "Sends it" or "Place an order", and not "Order details". */
function saysItActs(sentence: Phrase): boolean {
  const [first = "", second = ""] = sentence.words;
  const verb = baseForm(first);
  if (DETERMINERS.has(second)) {
    if (["execute", "invoke", "run"].includes(verb))
      return sentence.words.slice(2, 4).some((word) => RUNNABLE.has(word));
    return isAction(verb) || CHANGING_IN_A_SENTENCE.has(verb) || DESTROYING_SOME.has(verb);
  }
  if (first !== verb) return isPlainAction(verb) && second !== "" && !PREPOSITIONS.has(second);
  return second !== "of" && opensWithAction(sentence);
}

/** Its name opens with a verb that writes, or with an unknown one that its summary repeats as a verb. */
function isProcedureThatActs({ words: [verb = "", object] }: Phrase, { words: [first = ""] }: Phrase): boolean {
  if (isReading(verb) || object === undefined) return false;
  return isWriting(verb) || (first !== verb && baseForm(first) === verb);
}

/** A sign that a write removes something or ends it for good. `text` is all of its prose. */
export function findDestruction({ id, path, summary, description }: Phrases, text: string): Evidence | undefined {
  const nouns = [id, path, summary].flatMap(({ words }) => words.slice(0, 8)).map(baseForm);
  const destroys = (word: string) => DESTROYING.has(word) || nouns.some((noun) => DESTROYING_SOME.get(word)?.has(noun));

  for (const { source, words } of [id, path]) {
    const word = words.find((each, at) => destroys(each) && !isOnlySubject(words, at));
    if (word) return { source, word };
  }
  // "Removes it from the trash" is how a recovery is described.
  if (id.words.some((word) => word.startsWith("un") && DESTROYING.has(word.slice(2)))) return undefined;
  const hasVerb = isWriting(baseForm(summary.words[0])) || isReading(baseForm(summary.words[0]));
  // Some documents give all the methods of a path one summary: "Read, write or delete a policy".
  const isOrdinary = id.words.some((word) => ORDINARY.includes(word)) && !id.words.includes("batch");
  for (const sentence of hasVerb ? [summary] : [summary, description]) {
    const joined = isOrdinary ? [] : joinedVerbs(sentence).filter((verb) => verb !== "overwrite");
    const word = [baseForm(sentence.words[0]), ...joined].find(destroys);
    if (word) return { source: sentence.source, word };
  }
  if ([id, summary].some(({ words }) => FETCHING.has(baseForm(words[0])))) return undefined;
  const made = [id, path].find(({ words }) => DESTRUCTIONS.has(baseForm(words.at(-1))));
  if (made) return { source: made.source, word: made.words.at(-1) ?? "" };
  const warning = FINAL.exec(text);
  return warning ? { source: "description", word: warning[0].toLowerCase() } : undefined;
}

/** Whether a word only says what another verb is about, as in `getRefund` or `updateDeleteProtection`. */
function isOnlySubject(words: string[], at: number): boolean {
  if (at === 0 || words.includes("and") || words.includes("or")) return false;
  const [first = "", word] = [words[0], words[at]];
  if (word === "empty") return first === "create";
  if (word === "reset" && words.includes("request")) return true;
  const isFetched = (FETCHING.has(first) && first !== "list") || words.at(-1) === "get";
  return isFetched || (at === words.length - 2 && isWriting(first) && ABOUT_AN_ACTION.has(baseForm(words.at(-1))));
}
