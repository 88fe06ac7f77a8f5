import { isInteger, parse, stringify } from "lossless-json";

// Only text with a bare run of sixteen digits can hold an unsafe integer; the rest takes the native parser.
const MAY_HOLD_BIG_INTEGER = /(?:^|[:,[])\s*-?\d{16}/;

/** Parses JSON without rounding: an integer beyond 2^53 becomes a string, or whatever `big` makes of its digits. */
export function parseJson(text: string, big: (digits: string) => unknown = String): unknown {
  if (!MAY_HOLD_BIG_INTEGER.test(text)) return JSON.parse(text);
  return parse(text, null, {
    parseNumber: (digits) => (isBigInteger(digits) ? big(digits) : Number(digits)),
    onDuplicateKey: ({ newValue }) => newValue,
  });
}

/** Writes JSON, with each `bigint` as a bare number. */
export function stringifyJson(value: unknown): string {
  return stringify(value) ?? "null";
}

/** Whether `text` spells an integer that a JavaScript number cannot hold. */
export function isBigInteger(text: string): boolean {
  return isInteger(text) && !Number.isSafeInteger(Number(text));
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
