import { randomUUID } from "node:crypto";
import { compareNumber, isInteger, isNumber } from "lossless-json";

// Only a bare run of sixteen digits, or an exponent, can make an inexact number. Each pattern starts with its rare part,
// written out, and then looks back, which lets V8 skip most of a text.
const LONG_NUMBER = /\d\d\d\d\d\d\d\d\d\d\d\d\d\d\d\d(?<=(?:^|[:,[])\s*-?\d{16})/;
const EXPONENT = /[\d.][eE](?=\+?\d|-\d{3})(?<=(?:^|[:,[])\s*-?[\d.]+[eE])/;
const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;

/** The least number with sixteen digits before its point. From here on, rounding can cost cents or whole units. */
export const SIXTEEN_DIGITS = 1e15;

/** If this is false, `JSON.parse` changes no number in `text`. */
export const mayHoldInexactNumber = (text: string) => LONG_NUMBER.test(text) || EXPONENT.test(text);

// lossless-json's own parser takes thirty times a string's size in memory. So the native one does the work, and an
// inexact number passes through it as a string.

/**
 * Parses JSON. A number that a double would change (an integer beyond 2^53, one out of range, or one with sixteen digits
 * before its point that would be rounded) becomes a string, or whatever `keep` makes of its text.
 */
export function parseJson(text: string, keep?: (number: string) => unknown): unknown {
  if (!mayHoldInexactNumber(text)) return JSON.parse(text);
  if (!keep) return JSON.parse(quoteInexact(text, ""));
  const mark = randomUUID();
  return JSON.parse(quoteInexact(text, mark), (_, value) =>
    typeof value === "string" && value.startsWith(mark) ? keep(value.slice(mark.length)) : value,
  );
}

/** The value in arguments for a number that a double would change. */
export const exactly = (number: string) => (isInteger(number) ? BigInt(number) : Number.NaN);

/** Puts quotes around each number in JSON that a double would change, with `mark` before its digits. */
export function quoteInexact(text: string, mark: string): string {
  const tokens = /\\.|"|(-?\d[\d.eE+-]*)(\s*:)?/g;
  let [quoted, done, isInString] = ["", 0, false];
  for (let found = tokens.exec(text); found; found = tokens.exec(text)) {
    const [token, number, colon] = found;
    if (token === '"') isInString = !isInString;
    // Adding quotes must not make invalid JSON valid, such as a number that stands as a key.
    if (isInString || !number || colon || !isInexact(number) || !JSON_NUMBER.test(number)) continue;
    quoted += `${text.slice(done, found.index)}"${mark}${number}"`;
    done = tokens.lastIndex;
  }
  return quoted + text.slice(done);
}

/** Writes JSON, with each `bigint` as a bare number. */
export function stringifyJson(value: unknown): string {
  try {
    return JSON.stringify(value) ?? "null";
  } catch {
    const mark = randomUUID();
    const text = JSON.stringify(value, (_, child) => (typeof child === "bigint" ? mark + child : child));
    return text.replace(new RegExp(`"${mark}(-?\\d+)"`, "g"), "$1");
  }
}

/** Whether `text` spells an integer that a JavaScript number cannot hold. */
export function isBigInteger(text: string): boolean {
  return isInteger(text) && !Number.isSafeInteger(Number(text));
}

/** Whether `text` spells a number that `parseJson` keeps as text. */
export function isInexact(text: string): boolean {
  if (isInteger(text)) return isBigInteger(text);
  if (!isNumber(text)) return false;
  const number = Number(text);
  if (!Number.isFinite(number)) return true;
  return (number === 0 || Math.abs(number) >= SIXTEEN_DIGITS) && compareNumber(text, String(number)) !== 0;
}

/** A copy of `value` that is plain JSON, with each `bigint` as a string. */
export function toPlainJson<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value, (_, child) => (typeof child === "bigint" ? String(child) : child)));
}
