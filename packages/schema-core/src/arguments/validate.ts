import { format, type OutputUnit, type Schema, validate } from "@cfworker/json-schema";
import type { JsonSchema } from "@toolrail/error-shape";
import { passedLimit } from "../sizes.ts";
import { mapSubschemas } from "../subschemas.ts";
import { withTimeLimit } from "../time-limit.ts";
import { type SchemaIssue, toIssues } from "./issues.ts";

// Documents use the other formats (`uri` above all) too loosely to refuse a call over them.
const ASSERTED_FORMATS = new Map([
  ["date", "date"],
  ["email", "email"],
  ["date-time", "ISO date-time"],
  ["uuid", "UUID"],
]);

// Servers take more spellings than the RFCs allow, and some demand them: no time, no zone, or `+0000`.
const TIME = /^[T ]([01]\d|2[0-3]):[0-5]\d(:([0-5]\d|60)([.,]\d+)?)?( ?(Z|UTC|[+-]\d\d(:?\d\d)?))?(\[[\w/+-]+\])?$/i;
format["ISO date-time"] = (text) =>
  Boolean(format.date?.(text.slice(0, 10))) && (text.length === 10 || TIME.test(text.slice(10)));
format.UUID = (text) => /^(urn:uuid:|\{)?[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}\}?$/i.test(text);

const SMALL_VALUE = { depth: 256, values: 5000 };
const LARGE_VALUE_SECONDS = 5;

type Prepared = { schema: JsonSchema; lookup: Record<string, Schema>; canRunAway: boolean };
const prepared = new WeakMap<JsonSchema, Prepared>();

/**
 * Where `value` breaks `schema`. A value for which `isPending` is true is not known yet, and passes anywhere.
 * Throws if the check runs past its time limit.
 */
export function findIssues(schema: JsonSchema, value: unknown, isPending?: (value: unknown) => boolean): SchemaIssue[] {
  const ready = prepared.get(schema) ?? prepare(schema);
  const run = (): OutputUnit[] => validate(value, ready.schema as Schema, "2020-12", ready.lookup, false).errors;
  // Setting a time limit costs more than most checks do.
  const isLarge = passedLimit(value, SMALL_VALUE);
  const errors = isLarge || ready.canRunAway ? withTimeLimit(run, isLarge ? LARGE_VALUE_SECONDS : 1) : run();
  return toIssues(errors, { schema: ready.schema, value, isPending });
}

function prepare(root: JsonSchema): Prepared {
  let canRunAway = false;
  const clean = (original: JsonSchema): JsonSchema => {
    const schema = mapSubschemas(original, clean);
    schema.format = ASSERTED_FORMATS.get(schema.format ?? "");
    // A pattern in another language's dialect is left for the server to check.
    if (!compiles(schema.pattern)) delete schema.pattern;
    if (!Object.keys(schema.patternProperties ?? {}).every(compiles)) {
      delete schema.patternProperties;
      delete schema.additionalProperties;
    }
    // The validator writes out the whole list in each error's message, which we do not use.
    if (Array.isArray(schema.enum)) schema.enum = Object.assign([...schema.enum], { toJSON: () => "the list" });
    canRunAway ||= Boolean(schema.pattern ?? schema.patternProperties ?? schema.$ref ?? schema.uniqueItems);
    return schema;
  };
  const schema = clean(root);
  const definitions = Object.entries(schema.$defs ?? {}).map(([name, definition]) => [`#/$defs/${name}`, definition]);
  const result = { schema, lookup: Object.fromEntries(definitions), canRunAway };
  prepared.set(root, result);
  return result;
}

export function compiles(pattern: unknown): boolean {
  try {
    return typeof pattern === "string" && Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}
