import { isRecord, type JsonSchema } from "@toolrail/error-shape";
import { toPlainJson } from "@toolrail/schema-core";
import { oneLine } from "../prose.ts";
import { type Json, listOf, recordOf, textsOf } from "../values.ts";

const MAX_DESCRIPTION_LENGTH = 500;
const MAX_SAMPLE_LENGTH = 120;

const COUNTS = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"];
const TEXTS = ["format", "pattern", "contentMediaType", "contentEncoding"];
const BOUNDS = [
  ["minimum", "exclusiveMinimum"],
  ["maximum", "exclusiveMaximum"],
] as const;

/** The keywords of a flattened schema that hold no other schema, as JSON Schema 2020-12. A bad value is dropped. */
export function plainKeywords(flat: Json): JsonSchema {
  const types = listOf(flat.type) as string[];
  // Protocol Buffers write a 64-bit integer as a string, and read it in either form.
  const isIntegerText = types.join() === "string" && /^u?int64$/.test(String(flat.format)) && !flat.enum;
  const schema: JsonSchema = typeOf(isIntegerText ? { ...flat, type: ["string", "integer"] } : flat);
  const options = optionsOf(flat);
  // A validator compares numbers, which would round these; as text they keep their digits.
  const isInexact = options?.some((option) => isUnsafeInteger(option) && !types.includes("string"));
  const listed = isInexact ? `One of: ${options?.join(", ")}.` : "";
  const description = `${oneLine(flat.description, MAX_DESCRIPTION_LENGTH)} ${listed}`.trim();
  if (description) schema.description = description;
  if (options && !isInexact)
    Object.assign(schema, "const" in flat && options.length === 1 ? { const: options[0] } : { enum: options });

  for (const keyword of TEXTS) if (typeof flat[keyword] === "string" && flat[keyword]) schema[keyword] = flat[keyword];
  for (const keyword of ["uniqueItems", "deprecated"]) if (flat[keyword] === true) schema[keyword] = true;
  if (isRecord(flat.dependentRequired)) {
    const entries = Object.entries(recordOf(flat.dependentRequired));
    schema.dependentRequired = Object.fromEntries(entries.map(([name, others]) => [name, textsOf(others)]));
  }
  const fallback = shortValue(flat.default, types);
  if (fallback !== undefined) schema.default = fallback;
  const sample = shortValue(flat.example ?? flat["x-example"] ?? listOf(flat.examples)[0], types);
  if (sample !== undefined) schema.examples = [sample];
  return Object.assign(schema, limitsOf(flat));
}

/** A flattened schema's `type`, with null where it is allowed. */
export function typeOf(flat: Json): Pick<JsonSchema, "type"> {
  const types = listOf(flat.type) as string[];
  if (types.length === 0) return {};
  const all = flat.nullable === true ? [...new Set([...types, "null"])] : types;
  return { type: all.length === 1 ? all[0] : all };
}

/**
 * Returns the `enum` or `const` values of a flattened schema, converted to its type. A list that does not fit the type
 * is dropped.
 */
export function optionsOf(flat: Json): unknown[] | undefined {
  const written = "const" in flat ? [flat.const] : listOf(flat.enum);
  if (written.length === 0) return undefined;
  const types = listOf(flat.type) as string[];
  const options = written.map((option) => (option === null ? null : asType(option, types)));
  if (options.includes(undefined)) return undefined;
  return toPlainJson([...new Set(flat.nullable === true ? [...options, null] : options)]);
}

export const isUnsafeInteger = (value: unknown) =>
  typeof value === "string" && /^-?\d+$/.test(value) && !Number.isSafeInteger(Number(value));

function limitsOf(flat: Json): Json {
  const limits: Json = {};
  for (const keyword of COUNTS) {
    const count = numberOf(flat[keyword]);
    if (count !== undefined && Number.isInteger(count) && count >= 0) limits[keyword] = count;
  }
  for (const [inclusive, exclusive] of BOUNDS) {
    const bound = numberOf(flat[inclusive]);
    if (bound !== undefined) limits[flat[exclusive] === true ? exclusive : inclusive] = bound;
    const strict = numberOf(flat[exclusive]);
    if (strict !== undefined) limits[exclusive] = strict;
  }
  const step = numberOf(flat.multipleOf);
  if (step !== undefined && step > 0) limits.multipleOf = step;
  return limits;
}

/** A limit beyond 2^53 could only be stated rounded, so it is left to the server. */
function numberOf(value: unknown): number | undefined {
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  // Adding zero turns -0, which JSON cannot hold, into 0.
  return typeof number === "number" && Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number + 0 : undefined;
}

/** Converts `value` to one of `types`, correcting missing or extra quotes. */
function asType(value: unknown, types: string[]): unknown {
  const own = Array.isArray(value) ? "array" : typeof value;
  if (types.length === 0 || types.includes(own)) return value;
  if (types.includes("integer") || types.includes("number")) {
    if (isUnsafeInteger(value)) return value;
    const number = numberOf(value);
    if (number !== undefined && (types.includes("number") || Number.isInteger(number))) return number;
  }
  if (types.includes("boolean") && (value === "true" || value === "false")) return value === "true";
  return types.includes("string") && (own === "number" || own === "boolean") ? String(value) : undefined;
}

function shortValue(value: unknown, types: string[]): unknown {
  const text = value === undefined || value === null ? undefined : JSON.stringify(asType(value, types));
  // Data that looks like a reference or a placeholder would be taken for one.
  return text && text.length <= MAX_SAMPLE_LENGTH && !/"\$(ref|fill|from)"/.test(text) ? JSON.parse(text) : undefined;
}
