// How JMESPath expressions compare and order values. A reply holds a number that a double would change as a string, which the
// JMESPath library would take for text. The library also sorts numbers as text, and its max_by and min_by cannot order text.

import type { compile, JSONValue, TreeInterpreter } from "@jmespath-community/jmespath";
import { compareNumber } from "lossless-json";
import { isInexact, quoteInexact } from "./json.ts";

type Node = ReturnType<typeof compile>;
type Interpreter = typeof TreeInterpreter;

/** A raw string, a quoted name, or the JSON of a literal. */
const QUOTED = /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`((?:\\.|[^`\\])*)`/gs;
const ORDERING_FUNCTION = /^(sort|min|max)(_by)?$/;
const HOLDS: Record<string, (order: number) => boolean> = {
  LT: (order) => order < 0,
  LTE: (order) => order <= 0,
  GT: (order) => order > 0,
  GTE: (order) => order >= 0,
};

/** Whether `value` is a number that is held as a string. */
export const isLongNumber = (value: unknown): value is string => typeof value === "string" && isInexact(value);
const isNumeric = (value: unknown) => typeof value === "number" || isLongNumber(value);

/** Writes the numbers in an expression's literals as they are in a reply, so that they keep their digits too. */
export function withExactLiterals(expression: string): string {
  return expression.replace(QUOTED, (whole, json?: string) => (json ? `\`${quoteInexact(json, "")}\`` : whole));
}

/** Replaces an interpreter's `<` and `>`, and the functions that order a list. */
export function withExactOrder(interpreter: Interpreter): Interpreter {
  const { visit, runtime } = interpreter;
  const { callFunction } = runtime;
  interpreter.visit = (node, value) => {
    const holds = node.type === "Comparator" && HOLDS[node.name];
    if (!holds) return visit.call(interpreter, node, value);
    const [left, right] = [interpreter.visit(node.left, value), interpreter.visit(node.right, value)];
    if (isNumeric(left) && isNumeric(right)) return holds(compareNumbers(left, right));
    // The standard gives null for text too, but then a filter on a date would silently match nothing.
    if (typeof left !== "string" || typeof right !== "string") return null;
    return holds(Buffer.compare(Buffer.from(left), Buffer.from(right)));
  };
  runtime.callFunction = (name, args) => {
    const [first, keyOf] = args as unknown as [JSONValue, (Node & { expref?: true })?];
    const [, kind, by] = ORDERING_FUNCTION.exec(name) ?? [];
    const isWellFormed = Array.isArray(first) && (by ? args.length === 2 && keyOf?.expref : args.length === 1);
    // The library words the error for arguments of the wrong kind.
    if (!kind || !isWellFormed) return callFunction.call(runtime, name, args);
    const compare = comparerOf(name, keyOf ? first.map((item) => interpreter.visit(keyOf, item)) : first);
    const places = [...first.keys()];
    if (kind === "sort") return places.sort(compare).map((place) => first[place] ?? null);
    const sign = kind === "max" ? 1 : -1;
    return first[places.reduce((best, place) => (sign * compare(place, best) > 0 ? place : best), 0)] ?? null;
  };
  return interpreter;
}

/** Returns a function that compares two of `keys`, given their places in the list. */
function comparerOf(name: string, keys: unknown[]): (left: number, right: number) => number {
  if (keys.every(isNumeric)) return (left, right) => compareNumbers(keys[left], keys[right]);
  if (!keys.every((key) => typeof key === "string"))
    throw new Error(`${name}() needs values that are all numbers or all strings`);
  // JMESPath orders text by code point, and so do its bytes in UTF-8.
  const bytes = keys.map((key) => Buffer.from(key));
  return (left, right) => Buffer.compare(bytes[left] as Buffer, bytes[right] as Buffer);
}

/** Rounding never reverses an order, so the digits matter only when two numbers round to the same double. */
function compareNumbers(left: unknown, right: unknown): number {
  return left === right ? 0 : Number(left) - Number(right) || compareNumber(String(left), String(right));
}
