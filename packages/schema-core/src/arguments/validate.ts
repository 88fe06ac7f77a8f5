import { format, type OutputUnit, type Schema, validate } from "@cfworker/json-schema";
import type { JsonSchema } from "@toolrail/error-shape";
import { passedLimit } from "../sizes.ts";
import { mapSubschemas } from "../subschemas.ts";
import { withTimeLimit } from "../time-limit.ts";
import { type SchemaIssue, toIssues } from "./issues.ts";
import { asUniqueItems, withFastUniqueItems } from "./unique-items.ts";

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

type Prepared = { schema: JsonSchema; lookup: Record<string, Schema>; canRunAway: boolean; hasUniqueItems: boolean };
const prepared = new WeakMap<JsonSchema, Prepared>();

/**
 * Where `value` breaks `schema`. A value for which `isPending` is true is not known yet, and passes anywhere.
 * Throws if the check runs past its time limit.
 */
export function findIssues(schema: JsonSchema, value: unknown, isPending?: (value: unknown) => boolean): SchemaIssue[] {
  const ready = prepared.get(schema) ?? prepare(schema);
  let checked = ready.schema;
  const run = (): OutputUnit[] => {
    if (ready.hasUniqueItems) checked = withFastUniqueItems(ready.schema, value);
    const lookup = checked === ready.schema ? ready.lookup : definitionsOf(checked);
    return validate(value, checked as Schema, "2020-12", lookup, false).errors.map(asUniqueItems);
  };
  // Setting a time limit costs more than most checks do.
  const isLarge = passedLimit(value, SMALL_VALUE);
  const errors = isLarge || ready.canRunAway ? withTimeLimit(run, isLarge ? LARGE_VALUE_SECONDS : 1) : run();
  return toIssues(errors, { schema: checked, value, isPending });
}

function prepare(root: JsonSchema): Prepared {
  let canRunAway = false;
  let hasUniqueItems = false;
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
    canRunAway ||= Boolean(schema.pattern ?? schema.patternProperties ?? schema.$ref);
    hasUniqueItems ||= Boolean(schema.uniqueItems);
    return schema;
  };
  const schema = clean(root);
  const result = { schema, lookup: definitionsOf(schema), canRunAway, hasUniqueItems };
  prepared.set(root, result);
  return result;
}

function definitionsOf({ $defs = {} }: JsonSchema): Prepared["lookup"] {
  return Object.fromEntries(
    Object.entries($defs).map(([name, definition]) => [`#/$defs/${name}`, definition as Schema]),
  );
}

export function compiles(pattern: unknown): boolean {
  try {
    return typeof pattern === "string" && Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}
