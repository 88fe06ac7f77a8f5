import { isRecord, type SchemaView } from "@toolrail/error-shape";
import { isBigInteger, parseJson } from "../json.ts";

/** Undoes what JSON clients do to values: objects sent as JSON text, and big integers sent as strings. */
export function decode(value: unknown, view: SchemaView): unknown {
  const { types } = view;
  if (typeof value === "bigint") return types.includes("string") && !isNumeric(view) ? String(value) : value;
  if (typeof value === "string" && !types.includes("string")) {
    if (isNumeric(view) && isBigInteger(value)) return BigInt(value);
    const isStructured = types.includes("object") || types.includes("array");
    const parsed = isStructured ? parseStructure(value) : undefined;
    return parsed === undefined ? value : decode(parsed, view);
  }
  if (Array.isArray(value)) {
    const isTuple = view.schemas.some((schema) => schema.prefixItems);
    const item = view.child(0);
    return value.map((child, index) => decode(child ?? null, isTuple ? view.child(index) : item));
  }
  if (!isRecord(value)) return value;
  const given = Object.entries(value).filter(([, child]) => child !== undefined);
  return Object.fromEntries(given.map(([key, child]) => [key, decode(child, view.child(key))]));
}

/** The places of integers that a JSON parser has rounded on their way here. */
export function roundedIntegers(value: unknown, view: SchemaView, path: (string | number)[] = []): (typeof path)[] {
  if (typeof value === "number") {
    return Math.abs(value) > Number.MAX_SAFE_INTEGER && !view.types.includes("number") ? [path] : [];
  }
  if (typeof value !== "object" || value === null) return [];
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return entries.flatMap(([key, child]) =>
    typeof child === "object" || Math.abs(Number(child)) > Number.MAX_SAFE_INTEGER
      ? roundedIntegers(child, view.child(key), [...path, key])
      : [],
  );
}

/** `value` as the validator can take it. Near 2^53 and beyond, a range check is then approximate. */
export function withoutBigInts(value: unknown): unknown {
  if (typeof value === "bigint") return Number(value);
  if (Array.isArray(value)) return value.map(withoutBigInts);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, withoutBigInts(child)]));
}

const isNumeric = ({ types }: SchemaView) => types.includes("integer") || types.includes("number");

function parseStructure(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? parseJson(text, BigInt) : undefined;
  } catch {
    return undefined;
  }
}
