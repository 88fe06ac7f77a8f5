import { isRecord } from "@toolrail/error-shape";
import { stringifyJson } from "@toolrail/schema-core";
import type { ParameterStyle, Serialization } from "@toolrail/schema-core/http";
import { isJsonType } from "../media-type.ts";
import { type Encode, percentEncode, reservedInQuery, toText, verbatim } from "./text.ts";

/** A name that is not yet encoded, and a value that is. */
export type Pair = [name: string, value: string];

const DELIMITERS: Partial<Record<ParameterStyle, string>> = {
  spaceDelimited: " ",
  pipeDelimited: "|",
  tabDelimited: "\t",
};

/** Serializes a value in an OpenAPI style that gives a single string, for a path or a header. */
export function toSegment(name: string, given: unknown, serialization: Serialization, encode: Encode): string {
  const value = inMediaType(given, serialization);
  if (serialization.style === "matrix") {
    const pairs = toPairs(name, value, { explode: serialization.explode ?? false }, encode);
    return pairs.map(([key, text]) => `;${encode(key)}${text && `=${text}`}`).join("");
  }
  const prefix = serialization.style === "label" ? "." : "";
  if (!serialization.explode) return prefix + joined(value, serialization, encode);
  const items = isRecord(value)
    ? Object.entries(value).map(([key, item]) => `${encode(key)}=${encode(toText(item))}`)
    : asList(value).map((item) => encode(toText(item)));
  return prefix + items.join(prefix || ",");
}

/** Serializes a value in an OpenAPI style that gives name-value pairs, for a query, a form or cookies. */
export function toPairs(
  name: string,
  given: unknown,
  serialization: Serialization,
  encode = queryEncoding(serialization),
): Pair[] {
  const value = inMediaType(given, serialization);
  const { style = "form", explode = style === "form" || style === "cookie" } = serialization;
  if (style === "deepObject") return bracketed(name, value, encode);
  if (isEmptyCollection(value)) return [];
  if (!explode) return [[name, joined(value, serialization, encode)]];
  if (isRecord(value)) {
    return Object.entries(value).flatMap(([key, item]) => repeated(key, item, encode));
  }
  return repeated(name, value, encode);
}

/** Joins pairs into a query string or a form body. */
export function joinPairs(pairs: Pair[]): string {
  return pairs.map(([name, value]) => `${percentEncode(name)}=${value}`).join("&");
}

export function isEmptyCollection(value: unknown): boolean {
  return typeof value === "object" && value !== null && Object.keys(value).length === 0;
}

const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

function queryEncoding({ allow_reserved }: Serialization): Encode {
  return allow_reserved ? reservedInQuery : percentEncode;
}

function inMediaType(value: unknown, { media_type }: Serialization): unknown {
  if (media_type === undefined) return value;
  return isJsonType(media_type) ? stringifyJson(value) : toText(value);
}

function repeated(name: string, value: unknown, encode: Encode): Pair[] {
  return asList(value).map((item) => [name, encode(toText(item))]);
}

function joined(value: unknown, { style = "form" }: Serialization, encode: Encode): string {
  const delimiter = DELIMITERS[style];
  const items = isRecord(value) ? Object.entries(value).flat() : asList(value);
  const escapeDelimiter = encode === verbatim ? verbatim : percentEncode;
  return items.map((item) => encode(toText(item))).join(delimiter ? escapeDelimiter(delimiter) : ",");
}

// OpenAPI defines one level. Deeper ones follow Stripe and Rails, where an empty value clears a field.
function bracketed(name: string, value: unknown, encode: Encode): Pair[] {
  if (isEmptyCollection(value)) return Array.isArray(value) ? [[name, ""]] : [];
  if (typeof value !== "object" || value === null) return [[name, encode(toText(value))]];
  return Object.entries(value).flatMap(([key, item]) => bracketed(`${name}[${key}]`, item, encode));
}
