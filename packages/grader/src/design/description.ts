import type { Tool } from "@toolrail/schema-core";
import type { Finding } from "@toolrail/schema-core/catalog";
import { finding } from "../findings.ts";
import { localName, splitWords, wordSet } from "../words.ts";

/** Matches placeholder descriptions, such as `GET /orders` or `TODO`. */
const PLACEHOLDER = /^(?:[A-Z]+ \/\S*|todo\b.*|tbd|n\/a|none|no description\b.*|description|\W*)$/iu;

export const FILLER = wordSet("a an the of for to from in on by with and or this that it its is all some");
const EMPTY_WORDS = wordSet(`api call data do does endpoint execute executes fetch fetches function get gets handle
  handles helper info information item items list method misc object operation perform performs process processes
  request resource response result results retrieve retrieves return returns run runs something stuff thing things
  tool use used useful utility value various`);

/** With this many words in `details`, a short summary is not reported as vague. */
const WORDS_OF_DETAIL = 6;

export function isUndescribed({ description }: Tool): boolean {
  return description.length < 200 && PLACEHOLDER.test(description.trim()) && !/[^\p{ASCII}]/u.test(description);
}

export function checkDescription(tool: Tool): Finding[] {
  if (isUndescribed(tool)) return [finding("MISSING_DESCRIPTION", "It has no description")];
  if (splitWords(tool.details ?? "").length >= WORDS_OF_DETAIL) return [];
  const words = splitWords(tool.description);
  if (words.every((word) => FILLER.has(word) || EMPTY_WORDS.has(word))) {
    return [finding("VAGUE_DESCRIPTION", "Its description could be that of any tool")];
  }
  const named = new Set(splitWords(localName(tool)));
  const isEcho = words.length === 1 || (words.length === 2 && words.every((word) => named.has(word)));
  return isEcho ? [finding("VAGUE_DESCRIPTION", "Its description says no more than a name does")] : [];
}
