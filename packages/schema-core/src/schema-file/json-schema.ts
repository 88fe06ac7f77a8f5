import { isRecord, type JsonSchema, nearest } from "@toolrail/error-shape";
import { compiles } from "../arguments/validate.ts";
import { mapSubschemas } from "../subschemas.ts";
import { didYouMean } from "./entry-error.ts";

const TYPES = ["string", "integer", "number", "boolean", "array", "object", "null"];

type Rule = [expected: string, holds: (value: unknown) => boolean];
const listOf = (holds: Rule[1]) => (value: unknown) => Array.isArray(value) && value.every(holds);
const isText = (value: unknown) => typeof value === "string";
const each = (keywords: string, rule: Rule) => keywords.split(" ").map((keyword): [string, Rule] => [keyword, rule]);

const RULES = new Map<string, Rule>([
  ["type", [`one of ${TYPES.join(", ")}`, (value) => [value].flat().every((type) => TYPES.includes(type as string))]],
  ["required", ["a list of field names; a tool lists its required params beside params", listOf(isText)]],
  ["pattern", ["a regular expression", compiles]],
  ...each("title description format contentMediaType contentEncoding $comment", ["text", isText]),
  ...each("enum examples", ["a list", Array.isArray]),
  ...each("const default", ["any value", () => true]),
  ...each("minimum maximum exclusiveMinimum exclusiveMaximum multipleOf", ["a number", Number.isFinite]),
  ...each("minLength maxLength minItems maxItems minProperties maxProperties", ["a whole number", Number.isInteger]),
  ...each("uniqueItems deprecated readOnly writeOnly", ["true or false", (value) => typeof value === "boolean"]),
  ...each("items propertyNames contains not if then else", ["a schema", isRecord]),
  ...each("additionalProperties unevaluatedProperties", [
    "a schema, true or false",
    (value) => isRecord(value) || typeof value === "boolean",
  ]),
  ...each("allOf anyOf oneOf prefixItems", ["a list of schemas", listOf(isRecord)]),
  ...each("properties patternProperties dependentSchemas", [
    "a mapping of schemas",
    (value) => isRecord(value) && Object.values(value).every(isRecord),
  ]),
  [
    "dependentRequired",
    ["a mapping of lists", (value) => isRecord(value) && Object.values(value).every(listOf(isText))],
  ],
]);

/** Normalizes a schema that a person typed. Throws on a typo, since the validator would silently ignore it. */
export function typedSchema(typed: JsonSchema): JsonSchema {
  const schema = { ...typed };
  if ("type" in schema) {
    // YAML reads a bare null in `[string, null]` as the value, not the word.
    const lower = (type: unknown) => String(type).toLowerCase();
    schema.type = Array.isArray(schema.type) ? schema.type.map(lower) : lower(schema.type);
  }
  for (const [keyword, value] of Object.entries(schema)) {
    const rule = RULES.get(keyword);
    if (!rule) {
      const meant = nearest(keyword, RULES.keys());
      throw new Error(`has the unknown keyword ${keyword}${didYouMean(meant)}`);
    }
    if (!rule[1](value)) throw new Error(`has a ${keyword} that is not ${rule[0]}`);
  }
  return mapSubschemas(schema, typedSchema);
}
