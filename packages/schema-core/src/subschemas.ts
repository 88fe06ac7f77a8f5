import { isRecord, type JsonSchema } from "@toolrail/error-shape";

const HOLDS_ONE = new Set([
  "items",
  "additionalProperties",
  "unevaluatedProperties",
  "propertyNames",
  "contains",
  "not",
  "if",
  "then",
  "else",
]);
const HOLDS_LIST = new Set(["allOf", "anyOf", "oneOf", "prefixItems"]);
const HOLDS_MAP = new Set(["properties", "patternProperties", "dependentSchemas", "$defs", "x-subtypes"]);

/** A copy of `schema` with `change` applied to each schema directly inside it. */
export function mapSubschemas(schema: JsonSchema, change: (child: JsonSchema) => JsonSchema): JsonSchema {
  const one = (child: unknown) => (isRecord(child) ? change(child) : child);
  const copy = { ...schema };
  for (const [keyword, value] of Object.entries(schema)) {
    if (HOLDS_ONE.has(keyword)) copy[keyword] = one(value);
    else if (HOLDS_LIST.has(keyword) && Array.isArray(value)) copy[keyword] = value.map(one);
    else if (HOLDS_MAP.has(keyword) && isRecord(value)) {
      copy[keyword] = Object.fromEntries(Object.entries(value).map(([name, child]) => [name, one(child)]));
    }
  }
  return copy;
}
