import { viewSchema } from "@toolrail/error-shape";
import { isHttp, type Tool } from "@toolrail/schema-core";
import { pathArguments, pathShape } from "@toolrail/schema-core/http";
import pluralize from "pluralize";
import { localName, normalize, splitWords, wordSet } from "../words.ts";

// Values from replies are indexed by key. A `path:` key is a collection's path, a `noun:` key is a kind of object, and
// a `field:` key is a field name that is specific enough to be used alone.

/** These field names are meaningful only together with the kind of object. */
const GENERIC = wordSet("id uuid name key slug number index code type value title");
/** The suffixes of names such as `commit_sha`, which follow the noun. */
const ENDINGS = ["uuid", "id", "name", "slug", "number", "key", "code", "path", "sha", "email"];
const NOT_NOUNS = wordSet("get list search find fetch read show query all by for my");

/** Other names for the same value. */
const SYNONYMS: Record<string, string[]> = {
  index: ["number"],
  username: ["login"],
  user: ["login", "username"],
  owner: ["login", "username"],
  ref: ["defaultbranch", "sha"],
};

/** The keys under which to look for an argument's value, and the fields to take. Both are ordered best first. */
export type Lookup = { keys: string[]; fields: string[] };

export const nounKey = (word: string) => `noun:${pluralize.singular(normalize(word))}`;

export const fieldKeys = (field: string) => (GENERIC.has(field) ? [] : [`field:${field}`]);

const lastSegment = (shape: string) => shape.split("/").findLast((segment) => !segment.includes("{")) ?? "";
const nounsInName = (tool: Tool) =>
  splitWords(localName(tool)).filter((word) => !NOT_NOUNS.has(word) && !GENERIC.has(word));

/** The keys under which a tool's replies are indexed. */
export function replyKeys(tool: Tool): string[] {
  const named = nounsInName(tool).slice(-1).map(nounKey);
  if (!isHttp(tool)) return named;
  const shape = pathShape(tool.binding).replace(/\/(?:search|list|all)$|\.json$/, "");
  const segment = lastSegment(shape);
  return [...new Set([`path:${shape}`, nounKey(segment), nounKey(splitWords(segment).at(-1) ?? ""), ...named])];
}

export function argumentLookup(tool: Tool, argument: string): Lookup {
  const name = normalize(argument);
  const ending = ENDINGS.find((each) => name.endsWith(each));
  const noun = name.slice(0, name.length - (ending?.length ?? 0));
  const exact = [name, ...(SYNONYMS[name] ?? []), ...(ending ? [ending] : [`${name}name`])];
  const isNumber = viewSchema(tool.input).child(argument).types.includes("integer");
  const usual =
    isNumber || ending === "id" ? ["id", "number", "uuid", "key"] : ["name", "slug", "login", "key", "id", "title"];

  const collection = collectionOf(tool, argument);
  const keys = [
    ...(collection ? [`path:${collection}`] : []),
    ...(noun && !GENERIC.has(name) ? [nounKey(noun)] : []),
    ...(collection ? [nounKey(lastSegment(collection))] : []),
    ...(GENERIC.has(name) && !collection ? nounsInName(tool).map(nounKey) : []),
    ...exact.flatMap(fieldKeys),
  ];
  return { keys: [...new Set(keys)], fields: [...new Set([...exact, ...usual])] };
}

/** The path up to an argument: `/orders` for the `id` of `/orders/{id}/items`. */
function collectionOf(tool: Tool, argument: string): string | undefined {
  const position = isHttp(tool) ? pathArguments(tool.binding).indexOf(argument) : -1;
  if (!isHttp(tool) || position < 0) return undefined;
  const before = pathShape(tool.binding).split("{}", position + 1);
  return before.join("{}").replace(/\/$/, "");
}
