import type { ApiDocument } from "../document/references.ts";
import { type Json, recordOf } from "../values.ts";

export const FORM = "application/x-www-form-urlencoded";
export const MULTIPART = "multipart/form-data";

/** Each kind of media type, the most wanted first. A type has the first kind that it matches. */
const KINDS = [
  ["json", /^application\/json$/],
  // It merges a list by its items' keys, where a plain merge patch would drop the items that were not sent.
  ["json", /^application\/strategic-merge-patch\+json$/],
  ["json", /^(?!application\/json-patch\+)[^*]+[/+]json$|\/x-json$|\/x-amz-json-/],
  ["json", /^application\/json-patch\+json$/],
  ["form", /^application\/x-www-form-urlencoded$/],
  ["multipart", /^multipart\/form-data$/],
  ["multipart", /^multipart\/(mixed|related)$/],
  ["wildcard", /^\*\/\*$|^application\/\*(\+json)?$/],
  ["text", /^text\/|[/+-](xml|yaml|ndjson|jsonl|json-seq|graphql|javascript|jwt|sql|csv)$/],
  ["binary", /^/],
] as const;

// It becomes a header, so it must be one line.
const MEDIA_TYPE = /^[\w.+*!#$&^-]+\/[\w.+*!#$&^-]+( *;[ -~]*)?$/;

export type MediaKind = (typeof KINDS)[number][0];

/** One entry of a `content` mapping. */
export type Media = { type: string; kind: MediaKind; entry: Json };

function rankOf(type: string): number {
  const essence = type.replace(/;.*/s, "").trim().toLowerCase();
  return KINDS.findIndex(([, pattern]) => pattern.test(essence));
}

export const kindOf = (type: string): MediaKind => KINDS[rankOf(type)]?.[0] ?? "binary";

export const isMediaType = (text: string) => MEDIA_TYPE.test(text);

/** The media type of a `content` mapping that suits a model best. */
export function preferredMedia(content: unknown, api: ApiDocument): Media | undefined {
  const offered = recordOf(api.follow(content));
  const [key] = Object.keys(offered).toSorted((a, b) => rankOf(a) - rankOf(b));
  if (key === undefined) return undefined;
  const type = isMediaType(key.trim()) ? key.trim() : "*/*";
  return { type, kind: kindOf(type), entry: recordOf(api.follow(offered[key])) };
}
