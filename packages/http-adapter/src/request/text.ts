import { stringifyJson } from "@toolrail/schema-core";

/** Makes text safe for one place in a request. */
export type Encode = (text: string) => string;

export const verbatim: Encode = (text) => text;

/** Escapes all but RFC 3986's unreserved characters. Half of a surrogate pair becomes U+FFFD, as in any URL. */
export const percentEncode: Encode = (text) =>
  /^[\w.~-]*$/.test(text)
    ? text
    : encodeURIComponent(text.replace(/\p{Surrogate}/gu, "\uFFFD")).replace(
        /[!'()*]/g,
        (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
      );

/** For `allow_reserved` in a query: keeps escapes, and the reserved characters that cannot end the value. */
export const reservedInQuery: Encode = (text) => text.replace(/%(?![\da-f]{2})|[^%:/?@!$'()*,]+/gi, percentEncode);

/** For `allow_reserved` in a path. It also escapes `?`, which would end the path. */
export const reservedInPath: Encode = (text) => text.replace(/%(?![\da-f]{2})|[^%:/@!$&'()*+,=]+/gi, percentEncode);

/** For `allow_slashes` in a path: each segment is escaped by itself. */
export const segmentsInPath: Encode = (text) => text.replace(/[^/]+/g, percentEncode);

/** One value as text. No style defines a list or an object inside another, so that is written as JSON. */
export function toText(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "number") return withoutExponent(value);
  return typeof value === "object" ? stringifyJson(value) : String(value);
}

function withoutExponent(number: number): string {
  const [, sign, first, rest = "", exponent] = /^(-?)(\d)(?:\.(\d+))?e(.+)$/.exec(String(number)) ?? [];
  if (exponent === undefined) return String(number);
  const places = Number(exponent);
  return places > 0
    ? `${sign}${first}${rest.padEnd(places, "0")}`
    : `${sign}0.${"0".repeat(-places - 1)}${first}${rest}`;
}
