import { isRecord } from "@toolrail/error-shape";

// A document may hold any value anywhere. These helpers read the expected type, and treat anything else as absent.

export type Json = Record<string, unknown>;

export const recordOf = (value: unknown): Json => (isRecord(value) ? value : {});

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** YAML turns unquoted text such as `2024` into a number, so numbers count. */
export const textOf = (value: unknown): string =>
  typeof value === "string" || typeof value === "number" ? String(value).trim() : "";

/** A list of distinct texts, from a list or from its only item. */
export const textsOf = (value: unknown): string[] => [
  ...new Set((Array.isArray(value) ? value : [value]).map(textOf).filter(Boolean)),
];

/** Copies `record` without its `undefined` values, which JSON cannot hold. Its keys must not come from a document. */
export function defined<Value extends object>(record: Value): Value {
  const kept = {} as Value;
  for (const key in record) if (record[key] !== undefined) kept[key] = record[key];
  return kept;
}

export function unlessEmpty<Value extends object>(value: Value): Value | undefined {
  return (Array.isArray(value) ? value : Object.keys(value)).length > 0 ? value : undefined;
}

/** Caches the result of `compute` for each key. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** Returns a function that sanitizes names and makes them unique: `Pet`, then `Pet_2`. */
export function createUniqueNamer(taken: string[] = []): (wanted: string) => string {
  const uses = new Map(taken.map((name) => [name, 1]));
  return (wanted) => {
    const plain = wanted.replace(/[^A-Za-z0-9_.-]+/g, "_").replace(/^_+/, "") || "Schema";
    const base = plain.slice(-64);
    let count = uses.get(base) ?? 0;
    let name = base;
    while (uses.has(name)) name = `${base}_${++count}`;
    uses.set(name, 1).set(base, Math.max(count, 1));
    return name;
  };
}
