// The evidence that a POST only reads. A write mistaken for a read is retried and never recorded, so any doubt keeps it a write.
import { viewSchema } from "@toolrail/error-shape";
import type { OperationWords } from "./operation.ts";
import { ALSO_NOUNS, COMPUTING, DETERMINERS, FETCHING, GIVING, LANGUAGES, SPENT_OR_MINTED, VIEWING } from "./verbs.ts";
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
  splitWords,
} from "./wording.ts";

/** Arguments that hold a program or name one, whatever the operation is called. */
const PROGRAM = /^(?:statements?|commands?|cmd|operation_?name|procedure|source_?code|pipeline)$/i;
/** Arguments that hold a program in some APIs, and words to search for in others. */
const QUERY = /^(?:q|body|code|expression|text|quer(?:y|ies)(?:_?(?:string|text))?)$/i;
const STORAGE = /\b(?:bucket|database|device|disk|drive|volume)s?\b/;
const BACKGROUND_WORK = /\b(?:asynchronous|long-running|in the background)/i;

/** Verbs that are hardly ever nouns, and never hand out or use up what they look at. */
const SEARCHING = ["count", "describe", "find", "list", "lookup", "search"];
/** As a name's first word, these verbs need no further evidence. */
const UNMISTAKABLE = ["describe", "fetch", "find", "get", "lookup", "retrieve", "search"];
/** Verbs that pick some of a collection's items. */
const NARROWING = ["filter", "paginate"];
const PAGE_SIZE = /^(?:limit|per_?page|page_?size|max_?results)$/i;
const PAGE_POSITION = /^(?:offset|skip|page|cursor|page_?(?:number|token))$/i;

/** A sign that a POST only reads, provided that nothing else about it says otherwise. */
export function findReading(phrases: Phrases, operation: OperationWords): Evidence | undefined {
  const { id, path, summary, description } = phrases;
  const evidence = readsByName(phrases) ?? readsBySummary(phrases) ?? readsAsListing(phrases, operation);
  if (!evidence || operation.makesSomething) return undefined;

  const isQuery = evidence.word === "query" || [id, path].some(({ words }) => words.includes("query"));
  const doubts = [
    nameWrites(id),
    [id, path, summary].some(hasSecondVerb),
    // Data that is sent comes back encrypted, while storage is encrypted where it is.
    /^(?:en|de)crypt$/.test(evidence.word) && [id, path, summary].some(({ words }) => STORAGE.test(words.join(" "))),
    // `POST /lookups` adds to a collection of them, and to get access is to be granted it.
    isPlural(path.words) && isReading(baseForm(path.words.at(-1))),
    evidence.word === "get" && path.words.at(-1) === "access",
    // Once the id has said "list", the path of `/schedule` names only what is listed.
    FETCHING.has(id.words[0] ?? "") && !path.words.some(isAction) ? false : nameWrites(path),
    sentenceWrites(summary, isWriting),
    sentenceWrites(description, (verb) => isAction(verb) || verb === "generate"),
    !SEARCHING.includes(evidence.word) && [id, path, summary].some(({ words }) => mentionsSpent(words)),
    // To validate or check what the API holds, rather than what is sent, often records the result.
    COMPUTING.has(evidence.word) &&
      (/\}[/:](?:[a-z]+|validate\w+)\/?$/.test(operation.path ?? "") ||
        BACKGROUND_WORK.test(`${operation.summary} ${operation.details}`)),
    Object.values(operation.input?.properties ?? {}).some((schema) => /\bupsert/i.test(schema.description ?? "")),
    runsCallersCode(operation, isQuery),
  ];
  return doubts.includes(true) ? undefined : evidence;
}

/** Many of these verbs are nouns too, and a POST to `/check` may make one, so most need a sentence that agrees. */
function readsByName({ id, path, summary, description }: Phrases): Evidence | undefined {
  const saysItReads = (sentence: Phrase) => {
    const [first, second] = sentence.words;
    // One can list an item for sale, suggest an edit, and match a payment to an invoice.
    if (["list", "match", "recommend", "suggest"].includes(first ?? "") && (second === "a" || second === "an"))
      return false;
    const verb = baseForm(withoutLightVerb(sentence.words)[0]);
    return (
      FETCHING.has(verb) || COMPUTING.has(verb) || (describesReply(sentence) && !sentence.words.includes("created"))
    );
  };
  const isAgreed = saysItReads(summary) || (!DETERMINERS.has(summary.words[1] ?? "") && saysItReads(description));
  const isContradicted = DETERMINERS.has(summary.words[1] ?? "") && !isAgreed;

  for (const { source, words } of [id, path]) {
    const word = words.find(isReading) ?? (words[0] === "test" && words.at(-1) === "permissions" ? "test" : undefined);
    const isListing = word === "list" && words.length > 1 && isPlural(words);
    const isClear =
      word === words[0] && (UNMISTAKABLE.includes(word ?? "") || isListing) && (!isContradicted || word === "describe");
    const isOnlyViewed = VIEWING.has(word ?? "") && !FETCHING.has(baseForm(summary.words[0]));
    if (word && !isOnlyViewed && (isAgreed || isClear)) return { source, word };
  }
  return undefined;
}

/** "Get a quote" may make one, and so may any POST to a collection, unless it is said to give a list. */
function readsBySummary({ path, summary }: Phrases): Evidence | undefined {
  const [first, second = "", third] = withoutLightVerb(summary.words);
  const word = baseForm(first);
  const isInformation = ["info", "details", "history"].includes(path.words.at(-1) ?? "");
  if (isInformation && (FETCHING.has(word) || describesReply(summary))) return { source: "summary", word };
  if (word === "search" || (FETCHING.has(word) && second === "a" && third === "list"))
    return { source: "summary", word };
  const isFetch = FETCHING.has(word) && second !== "a" && second !== "an" && !isPlural(path.words);
  return isFetch ? { source: "summary", word } : undefined;
}

/**
 * "Read" may mean "mark as read", and a POST to `/filter` may save one. Such a word counts if the operation also takes
 * a page's size and position, or if its name and its path each have one.
 */
function readsAsListing({ id, path, summary }: Phrases, { input }: OperationWords): Evidence | undefined {
  const opening = [id, summary]
    .map(({ source, words }) => ({ source, word: baseForm(words[0]) }))
    .find(({ word }) => VIEWING.has(word) || NARROWING.includes(word));
  const names = Object.keys(input?.properties ?? {});
  const isPaged = [PAGE_SIZE, PAGE_POSITION].every((kind) => names.some((name) => kind.test(name)));
  const isNarrowed = NARROWING.includes(path.words.join()) && opening?.word !== path.words.join();
  return isPaged || isNarrowed ? opening : undefined;
}

/** To get a session's details or a token's status leaves it as it is. */
function mentionsSpent(words: string[]): boolean {
  const isAbout = (word?: string) => ["detail", "info", "information", "status"].includes(baseForm(word));
  return words
    .slice(0, 6)
    .some(
      (word, at) => SPENT_OR_MINTED.has(baseForm(word)) && !isAbout(words[at + 1]) && !words.slice(0, at).some(isAbout),
    );
}

const isPlural = (words: string[]) => baseForm(words.at(-1)) !== (words.at(-1) ?? "");

/** "Run a search" and `performQuery` are a search and a query. */
function withoutLightVerb(words: string[]): string[] {
  const at = words.slice(0, 4).findIndex((word) => word === "search" || word === "query");
  return at > 0 && ["run", "perform", "execute"].includes(baseForm(words[0])) ? words.slice(at) : words;
}

/** After a reading verb, a word such as "order" is its object, unless it is joined on, as in `getOrCreate`. */
function nameWrites(name: Phrase): boolean {
  const words = withoutLightVerb(name.words);
  if (joinedVerbs(name).some(isWriting)) return true;
  const reading = words.findIndex(isReading);
  const last = words.at(-1) ?? "";
  if (reading === 0)
    return !UNMISTAKABLE.slice(0, -1).includes(words[0] ?? "") && isAction(last) && !ALSO_NOUNS.has(last);
  if (last === "get") return false;
  return (
    words.some(isAction) ||
    (reading < words.length - 1 && [words[0] ?? "", last].some(isWriting)) ||
    (reading < 0 && isWriting(last))
  );
}

/** In `getAndIncr`, "Find and fix" and `findReplace`, the word after the first verb can only be another. */
function hasSecondVerb({ words: [first = "", second = "", third = ""] }: Phrase): boolean {
  if (!isReading(baseForm(first))) return false;
  if (second === "and" || second === "or") return !isReading(baseForm(third)) && !GIVING.has(baseForm(third));
  return third === "" && isAction(second) && !ALSO_NOUNS.has(second);
}

function sentenceWrites(sentence: Phrase, writes: (verb: string) => boolean): boolean {
  const joined = joinedVerbs(sentence).filter((verb) => sentence.source === "summary" || !ALSO_NOUNS.has(verb));
  return [baseForm(withoutLightVerb(sentence.words)[0]), ...joined].some(writes);
}

const namesLanguage = (text = "") => splitWords(text).some((word) => LANGUAGES.has(baseForm(word)));

/**
 * Whether an operation may run SQL, GraphQL or a script that its caller writes, which can do anything. One that is
 * called a query is assumed to do so, unless it takes the query as a structure.
 */
function runsCallersCode({ id, path, summary, details, input }: OperationWords, isQuery: boolean): boolean {
  const view = viewSchema(input ?? {});
  const names = view.keys();
  if (names.some((name) => PROGRAM.test(name) || namesLanguage(name))) return true;
  const queries = names.filter((name) => QUERY.test(name));
  const said = [id, path, summary, details, ...queries.map((name) => input?.properties[name]?.description)];
  if ((names.length === 0 || queries.length > 0 || isQuery) && said.some(namesLanguage)) return true;
  if (queries.length > 0 && names.includes("variables")) return true;
  const hasType = (name: string, type: string) => view.child(name).types.some((each) => each === type);
  const isStructured = names.some((name) => hasType(name, "object") || hasType(name, "array"));
  return isQuery && (!isStructured || queries.some((name) => !hasType(name, "object")));
}
