import { type OutputUnit, type Schema, validate } from "@cfworker/json-schema";
import type { JsonSchema } from "@toolrail/error-shape";
import { mapSubschemas } from "../subschemas.ts";
import { withTimeLimit } from "../time-limit.ts";
import { type SchemaIssue, toIssues } from "./issues.ts";

// Documents use the other formats (`uri` above all) too loosely to refuse a call over them.
const ASSERTED_FORMATS = new Set(["date", "date-time", "email", "uuid"]);

type Prepared = { schema: JsonSchema; lookup: Record<string, Schema>; canRunAway: boolean };
const prepared = new WeakMap<JsonSchema, Prepared>();

/**
 * Where `value` breaks `schema`. A value for which `isPending` is true is not known yet, and passes anywhere.
 * Throws if the check runs past its time limit.
 */
export function findIssues(schema: JsonSchema, value: unknown, isPending?: (value: unknown) => boolean): SchemaIssue[] {
  const ready = prepared.get(schema) ?? prepare(schema);
  const run = (): OutputUnit[] => validate(value, ready.schema as Schema, "2020-12", ready.lookup, false).errors;
  const errors = ready.canRunAway ? withTimeLimit(run) : run();
  return toIssues(errors, { schema: ready.schema, value, isPending });
}

function prepare(root: JsonSchema): Prepared {
  let canRunAway = false;
  const clean = (original: JsonSchema): JsonSchema => {
    const schema = mapSubschemas(original, clean);
    if (!ASSERTED_FORMATS.has(schema.format ?? "")) delete schema.format;
    // A pattern in another language's dialect is left for the server to check.
    if (!compiles(schema.pattern)) delete schema.pattern;
    if (!Object.keys(schema.patternProperties ?? {}).every(compiles)) {
      delete schema.patternProperties;
      delete schema.additionalProperties;
    }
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
