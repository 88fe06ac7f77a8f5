import { isRecord, type SchemaView } from "@toolrail/error-shape";
import { exactly, isBigInteger, parseJson } from "../json.ts";

/** Decodes values that JSON clients send as text: objects sent as JSON text, and big integers sent as strings. */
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
  const decoded = { ...value };
  for (const key of Object.keys(value)) {
    const child = value[key];
    if (child === undefined) delete decoded[key];
    else if (mayChange(child)) decoded[key] = decode(child, view.child(key));
  }
  return decoded;
}

/** Most values are plain, and need no look at their schema. */
function mayChange(value: unknown): boolean {
  if (typeof value === "string") return /^\s*[[{]|^-?\d{16}/.test(value);
  return typeof value === "object" || typeof value === "bigint";
}

/** A copy of `value` with each `bigint` converted. A round trip through JSON text would turn Infinity into null. */
export function mapBigInts(value: unknown, convert: (big: bigint) => unknown): unknown {
  if (typeof value === "bigint") return convert(value);
  if (Array.isArray(value)) return value.map((item) => mapBigInts(item, convert));
  if (!isRecord(value)) return value;
  const copy = { ...value };
  for (const key of Object.keys(value)) copy[key] = mapBigInts(value[key], convert);
  return copy;
}

const isNumeric = ({ types }: SchemaView) => types.includes("integer") || types.includes("number");

function parseStructure(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? parseJson(text, exactly) : undefined;
  } catch {
    return undefined;
  }
}
