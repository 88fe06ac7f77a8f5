import { compareNumber, isInteger, isNumber, parse, stringify } from "lossless-json";

// Only a bare run of sixteen digits, or an exponent, can make an inexact number; the rest takes the native parser.
const MAY_HOLD_INEXACT_NUMBER = /(?:^|[:,[])\s*-?(?:\d{16}|[\d.]+[eE](?:\+?\d|-\d{3}))/;

/** The least number with sixteen digits before its point. From here on, rounding can cost cents or whole units. */
export const SIXTEEN_DIGITS = 1e15;

/**
 * Parses JSON. A number that a double would spoil (an integer beyond 2^53, one out of range, or one with sixteen digits
 * before its point that would be rounded) becomes a string, or whatever `keep` makes of its text.
 */
export function parseJson(text: string, keep: (number: string) => unknown = String): unknown {
  if (!MAY_HOLD_INEXACT_NUMBER.test(text)) return JSON.parse(text);
  return parse(text, null, {
    parseNumber: (number) => (isInexact(number) ? keep(number) : Number(number)),
    onDuplicateKey: ({ newValue }) => newValue,
  });
}

/** Parses a call's arguments. A big integer is a `bigint`; another inexact number is NaN, which `checkArguments` refuses. */
export function parseArguments(text: string): unknown {
  return parseJson(text, (number) => (isInteger(number) ? BigInt(number) : Number.NaN));
}

/** Writes JSON, with each `bigint` as a bare number. */
export function stringifyJson(value: unknown): string {
  return stringify(value) ?? "null";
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

/** The size of `value` as JSON. */
export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value) ?? "");
}

/** Which limit `value` passes, if any. It stops there, so a cycle or a bomb of shared parts costs no more. */
export function passedLimit(
  value: unknown,
  limits: { depth: number; values?: number },
): "depth" | "values" | undefined {
  let left = limits.values ?? Number.POSITIVE_INFINITY;
  const walk = (node: unknown, depth: number): "depth" | "values" | undefined => {
    if (--left < 0) return "values";
    if (typeof node !== "object" || node === null) return undefined;
    if (depth >= limits.depth) return "depth";
    for (const child of Array.isArray(node) ? node : Object.values(node)) {
      const passed = walk(child, depth + 1);
      if (passed) return passed;
    }
    return undefined;
  };
  return walk(value, 0);
}
