import { unescape as decodePercents } from "node:querystring";
import { isRecord, type JsonSchema, valueAt } from "@toolrail/error-shape";
import type { InputSchema } from "@toolrail/schema-core";
import { mapSubschemas } from "@toolrail/schema-core/calls";

const DROPPED_KEYWORDS = ["$schema", "$id", "$anchor", "$defs", "definitions", "$ref"];

/** Converts a server's schema to draft 2020-12, with every `$ref` pointing into its own `$defs`. */
export function toSchema(root: JsonSchema): JsonSchema {
  const names = new Map<string, string>();
  const definitions = new Map<string, JsonSchema>();

  function define(reference: string): string | undefined {
    const target = targetOf(root, reference);
    if (!target || names.has(reference)) return names.get(reference);
    const stem =
      reference
        .split("/")
        .at(-1)
        ?.replace(/[^A-Za-z0-9]/g, "") || "root";
    const name = definitions.has(stem) ? `${stem}_${names.size}` : stem;
    names.set(reference, name);
    definitions.set(name, {}).set(name, convert(target));
    return name;
  }

  function convert(original: JsonSchema): JsonSchema {
    const own = Object.fromEntries(Object.entries(original).filter(([keyword]) => !DROPPED_KEYWORDS.includes(keyword)));
    // A reference to another document, or to nothing, leaves that value for the server to check.
    const name = typeof original.$ref === "string" && define(original.$ref);
    return { ...mapSubschemas(upgradeKeywords(own), convert), ...(name && { $ref: `#/$defs/${name}` }) };
  }

  const schema = convert(root);
  return definitions.size > 0 ? { ...schema, $defs: Object.fromEntries(definitions) } : schema;
}

/** Like `toSchema`, but the root is always a plain object schema. */
export function toInput(given: unknown): InputSchema {
  const { $ref, $defs, ...own } = toSchema(isRecord(given) ? given : {});
  const { $ref: _, ...referred } = ($ref && $defs?.[$ref.slice("#/$defs/".length)]) || ({} as JsonSchema);
  const root = { ...referred, ...own };
  const parts = [root.allOf, root.anyOf, root.oneOf].flatMap((list) => list ?? []);
  // A name that only a branch describes is listed too, so that a caller sees it. The branch still checks it.
  const inBranches = parts.flatMap((part) => Object.keys(part.properties ?? {})).map((name) => [name, {}]);
  const named = Object.entries(isRecord(root.properties) ? root.properties : {});
  const properties = Object.fromEntries([
    ...inBranches,
    ...named.map(([name, each]) => [name, isRecord(each) ? each : {}]),
  ]);
  return { ...root, type: "object", properties, ...($defs && { $defs }) };
}

function targetOf(root: JsonSchema, reference: string): JsonSchema | undefined {
  if (!/^#(\/|$)/.test(reference)) return undefined;
  const steps = reference.split("/").slice(1);
  const target = valueAt(
    root,
    steps.map((step) => decodePercents(step).replaceAll("~1", "/").replaceAll("~0", "~")),
  );
  return isRecord(target) ? target : undefined;
}

/** Rewrites the keywords of earlier drafts and of OpenAPI 3.0 in their 2020-12 form. */
function upgradeKeywords(original: Record<string, unknown>): JsonSchema {
  const { additionalItems, nullable, ...schema } = original;
  if (Array.isArray(schema.items)) Object.assign(schema, { prefixItems: schema.items, items: additionalItems ?? true });
  if (nullable === true && typeof schema.type === "string") schema.type = [schema.type, "null"];
  if (!Array.isArray(schema.required)) delete schema.required;
  for (const [exclusive, bound] of Object.entries({ exclusiveMinimum: "minimum", exclusiveMaximum: "maximum" })) {
    if (schema[exclusive] === true && bound in schema) schema[exclusive] = schema[bound];
    if (typeof schema[exclusive] !== "number") delete schema[exclusive];
  }
  return schema;
}
