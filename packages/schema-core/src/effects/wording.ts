import {
  CHANGING,
  CHANGING_IN_A_SENTENCE,
  CHANGING_ON_A_POST,
  COMPUTING,
  DESTROYING,
  DESTROYING_SOME,
  FETCHING,
  VIEWING,
} from "./verbs.ts";

/** The lower-case words of an operation's id, path or summary. */
export type Phrase = {
  source: "id" | "path" | "summary" | "description";
  words: string[];
  /** Set when a sentence's first word came after "you can" or the like, and so is a verb. */
  followsModal?: boolean;
};

/** The words of all parts of an operation's description. */
export type Phrases = Record<Phrase["source"], Phrase>;

/** The word that decides an effect, and where it stands. */
export type Evidence = { source: Phrase["source"]; word: string };

/** Enough for any real name or sentence. */
const MAX_LENGTH = 300;

const SPLIT_VERBS =
  /\b(?:(?:log|sign)s? (?:in|out|off|up)|checks? (?:in|out|off)|looks? up|shuts? down|rolls? back|(?:kick|power)s? off)\b/g;
const JOINED_VERB =
  /\b(cancel|create|delete|destroy|purge|remove|revoke|send|update)(?!d|ed|er|ing|l[aei]|s\b)(?=[a-z]{3})/g;
const JOINED_ENDING = /(?<=[a-z]{3})(?:delete|destroy|remove|revoke)\b/g;

/** What may stand before a sentence's verb, as in "This endpoint allows you to permanently delete". */
const PREAMBLE =
  /^(?:(?:use|call this|this|the|api|endpoint|method|operation|action|call(?= [a-z]+s )|service|is|can|be|used|will|allows?|lets|enables you|you|to|deprecated|beta|batch|bulk|force|hard|soft|(?!apply|reply)[a-z]+ly) )+/;
const MODAL = /^(?:you can|(?:this \w+ )?(?:allows you to|lets you)|use this(?: \w+)? to) /i;
/** A tag or a heading before a sentence, as in "[Beta] Delete" or "Users - Delete". */
const LABEL = /^\s*(?:[[(][^\])]*[\])]|[\w ]{1,30}(?: -|:) )/;

/** The words of prose or of an identifier. A verb of two words, such as "log out", becomes one. */
export function splitWords(text: string): string[] {
  const spaced = text
    .slice(0, MAX_LENGTH)
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/([A-Z])([A-Z][a-z]{2})/g, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .replace(/\b(graph|parti|influx) ql\b/g, "$1ql")
    .replace(JOINED_VERB, "$1 ")
    .replace(JOINED_ENDING, " $&")
    .replace(SPLIT_VERBS, (verb) => verb.replace(/s? /, ""));
  return spaced.split(" ").filter(Boolean);
}

export const isReading = (word: string) => FETCHING.has(word) || VIEWING.has(word) || COMPUTING.has(word);

/** Whether a word is a verb that changes something, whatever the method. */
export const isAction = (word: string) => DESTROYING.has(word) || CHANGING.has(word);

/** Whether a word can be a verb that changes something. */
export const isWriting = (word: string) =>
  isAction(word) || DESTROYING_SOME.has(word) || CHANGING_IN_A_SENTENCE.has(word) || CHANGING_ON_A_POST.has(word);

const isVerb = (word = "") => isReading(word) || isWriting(word);

/** A noun without its plural ending, or a verb without its third person's. */
export function baseForm(word = ""): string {
  return word.replace(/ies$/, "y").replace(/(?<=ch|sh|ss|x)es$|(?<![su])s$/, "");
}

/** The part of an id that names the action: all of `deleteUser`, and the end of `users.delete` or `Users_Delete`. */
export function idPhrase(id: string, method: string): Phrase {
  const bare = id.slice(-MAX_LENGTH).replace(/Using(?:GET|POST|PUT|PATCH)(?:_\d+)?$/, "");
  const member = /^[\w./-]+$/.test(bare)
    ? (bare.match(/[^./]+/g)?.findLast((part) => !/^(?:json|\d+)$/.test(part)) ?? "")
    : bare;
  const ending = splitWords(/^[A-Z][A-Za-z\d]*_([A-Z][A-Za-z\d]*)$/.exec(member)?.[1] ?? "");
  const words = ending.some(isVerb) ? ending : splitWords(member);
  // Generators put the method before every id. After any but GET, the rest may still be a verb.
  const isPrefixed = words[0] === method.toLowerCase() && (method !== "GET" || /^GET_[A-Z]/.test(member));
  return { source: "id", words: isPrefixed ? words.slice(1) : words };
}

/** The action that a path names in its query, as in `/?Action=DeleteQueue`. */
export function namedAction(path: string): string | undefined {
  return /[?#&][\w-]{0,30}(?:action|target|method|op|cmd|command)=([\w.]+)/i.exec(path.slice(-MAX_LENGTH))?.[1];
}

/** The last fixed part of a path, as in `/jobs/{id}:cancel` or `/chat.delete`, or else the action that it names. */
export function pathPhrase(path: string): Phrase {
  const route = namedAction(path) ?? (path.split(/[?#]/)[0] ?? "").slice(-MAX_LENGTH);
  const fixed = route.replace(/\{+[^{}]*\}+|(?<=\/):\w+|\.(?:json|xml|php|aspx?)\b/g, "");
  return { source: "path", words: splitWords(fixed.match(/[^/.:]+/g)?.at(-1) ?? "") };
}

/** A text's first sentence, from its verb on. One that only repeats the method and path has no words. */
export function sentencePhrase(source: Phrase["source"], text = ""): Phrase {
  const [sentence = ""] = /^(?:[A-Z]+ )?\//.test(text) ? [] : text.slice(0, MAX_LENGTH).split(/[.!]\s|\n/);
  const [whole = [], unlabelled = []] = [sentence, sentence.replace(LABEL, "")].map((each) =>
    splitWords(each).join(" ").replace(PREAMBLE, "").split(" ").filter(Boolean),
  );
  return {
    source,
    words: isVerb(baseForm(unlabelled[0])) && !FETCHING.has(baseForm(whole[0])) ? unlabelled : whole,
    followsModal: MODAL.test(sentence),
  };
}

/** The words of a sentence that follow "and", "or" or "then", and so may be further verbs. */
export function joinedVerbs({ words }: Phrase): string[] {
  return words.filter((_, at) => ["and", "or", "then"].includes(words[at - 1] ?? "")).map(baseForm);
}

/** Whether a sentence opens by saying what comes back, which any operation can. */
export function describesReply({ words: [first] }: Phrase): boolean {
  return ["return", "provide", "give"].includes(baseForm(first));
}
