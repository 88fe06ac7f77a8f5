import { viewSchema } from "@toolrail/error-shape";
import { isHttp, type Tool } from "@toolrail/schema-core";
import { pathArguments, pathShape } from "@toolrail/schema-core/http";
import pluralize from "pluralize";
import { idOf, plain, wordSet, wordsOf } from "../words.ts";

// Values are filed under places, so that finding one is a look-up. `path:` is the collection that a path goes on from,
// `noun:` the kind of thing, and `field:` a name that is particular enough to go by alone.

/** Fields that name their object, and mean nothing without it. */
const GENERIC = wordSet("id uuid name key slug number index code type value title");
/** What is left of a name such as `commit_sha` once its noun is taken off. */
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

/** Where to look for an argument's value, and which fields to take. Both are best first. */
export type Want = { places: string[]; fields: string[] };

export const nounPlace = (word: string) => `noun:${pluralize.singular(plain(word))}`;

export const fieldPlaces = (field: string) => (GENERIC.has(field) ? [] : [`field:${field}`]);

const lastSegment = (shape: string) => shape.split("/").findLast((segment) => !segment.includes("{")) ?? "";
const nounsInName = (tool: Tool) => wordsOf(idOf(tool)).filter((word) => !NOT_NOUNS.has(word) && !GENERIC.has(word));

/** Where a tool's replies are filed. */
export function placesOf(tool: Tool): string[] {
  const named = nounsInName(tool).slice(-1).map(nounPlace);
  if (!isHttp(tool)) return named;
  const shape = pathShape(tool.binding).replace(/\/(?:search|list|all)$|\.json$/, "");
  const segment = lastSegment(shape);
  return [...new Set([`path:${shape}`, nounPlace(segment), nounPlace(wordsOf(segment).at(-1) ?? ""), ...named])];
}

export function wantOf(tool: Tool, argument: string): Want {
  const name = plain(argument);
  const ending = ENDINGS.find((each) => name.endsWith(each));
  const noun = name.slice(0, name.length - (ending?.length ?? 0));
  const exact = [name, ...(SYNONYMS[name] ?? []), ...(ending ? [ending] : [`${name}name`])];
  const isNumber = viewSchema(tool.input).child(argument).types.includes("integer");
  const usual =
    isNumber || ending === "id" ? ["id", "number", "uuid", "key"] : ["name", "slug", "login", "key", "id", "title"];

  const collection = collectionOf(tool, argument);
  const places = [
    ...(collection ? [`path:${collection}`] : []),
    ...(noun && !GENERIC.has(name) ? [nounPlace(noun)] : []),
    ...(collection ? [nounPlace(lastSegment(collection))] : []),
    ...(GENERIC.has(name) && !collection ? nounsInName(tool).map(nounPlace) : []),
    ...exact.flatMap(fieldPlaces),
  ];
  return { places: [...new Set(places)], fields: [...new Set([...exact, ...usual])] };
}

/** The path up to an argument: `/orders` for the `id` of `/orders/{id}/items`. */
function collectionOf(tool: Tool, argument: string): string | undefined {
  const position = isHttp(tool) ? pathArguments(tool.binding).indexOf(argument) : -1;
  if (!isHttp(tool) || position < 0) return undefined;
  const before = pathShape(tool.binding).split("{}", position + 1);
  return before.join("{}").replace(/\/$/, "");
}
