import { isDeepStrictEqual } from "node:util";
import type { JsonSchema } from "@toolrail/error-shape";
import { jsonBytes } from "@toolrail/schema-core/calls";
import { ifReadable } from "../document/references.ts";
import { defined, type Json, listOf, memoize, recordOf, unlessEmpty } from "../values.ts";
import { branchesOf, type Flat } from "./flatten.ts";
import { isUnsafeInteger, optionsOf, typeOf } from "./keywords.ts";

const MAX_LEVELS = 3;
const MAX_BYTES = 4096;
const MAX_OPTIONS = 10;

/** An outline and about how many bytes it takes, counted as it is built because its parts are shared. */
type Sized = { schema: JsonSchema; bytes: number };

const OPEN: Sized = { schema: {}, bytes: 2 };
const TOO_LARGE: Sized = { schema: {}, bytes: Number.POSITIVE_INFINITY };

const sized = (schema: JsonSchema): Sized => ({ schema, bytes: jsonBytes(schema) });

/** Outlines a reply that may have any of several schemas: as many levels of objects as fit, and always the first. */
export function createOutliner(flatten: (raw: unknown) => Flat): (raws: unknown[]) => JsonSchema | undefined {
  const knownAt = memoize((_levels: number) => new Map<Json, Sized>());
  // A reply is delivered whatever its outline says, so a broken part is just left open.
  const read = (raw: unknown): Json => plainScalar(recordOf(raw)) ?? ifReadable(() => flatten(raw).schema) ?? {};

  const fieldsOf = memoize((flat: Json) =>
    Object.entries(recordOf(flat.properties))
      .map(([name, raw]) => ({ name, field: read(raw) }))
      .filter(({ field }) => field.writeOnly !== true),
  );
  const leaf = memoize(outlineValue);

  const outline = (flat: Json, levels: number): Sized => {
    if (!(levels > 0 && flat.properties) && !flat.items && !flat.anyOf && !flat.oneOf) return leaf(flat);
    const known = knownAt(levels);
    if (!known.has(flat)) {
      // Lists and unions do not count as a level, so this entry stops one that contains itself.
      known.set(flat, OPEN);
      known.set(flat, build(flat, levels));
    }
    return known.get(flat) ?? OPEN;
  };

  const build = (flat: Json, levels: number): Sized => {
    if (flat.properties) return levels > 0 ? withFields(flat, levels) : leaf(flat);
    const branches = branchesOf(flat).map((branch) => outline(read(branch), levels));
    if (branches.length > 0) return either(flat.nullable === true ? [...branches, sized({ type: "null" })] : branches);
    const own = leaf(flat);
    const items = flat.prefixItems ? OPEN : outline(read(flat.items), levels);
    const schema = unlessEmpty(items.schema) ? defined({ type: own.schema.type, items: items.schema }) : own.schema;
    return { schema, bytes: own.bytes + items.bytes + 9 };
  };

  const withFields = (flat: Json, levels: number): Sized => {
    const fields = new Map<string, JsonSchema>();
    const own = leaf(flat);
    let bytes = own.bytes + 30;
    for (const { name, field } of fieldsOf(flat)) {
      const inner = outline(field, levels - 1);
      fields.set(name, inner.schema);
      bytes += name.length + inner.bytes + 4;
      if (levels > 1 && bytes > MAX_BYTES) return TOO_LARGE;
    }
    const required = unlessEmpty((listOf(flat.required) as string[]).filter((name) => fields.has(name)));
    const properties = fields.size > 0 ? Object.fromEntries(fields) : undefined;
    return { schema: defined({ type: own.schema.type, required, properties }), bytes: bytes + jsonBytes(required) };
  };

  return (raws) => {
    const at = (levels: number) => either(raws.map((raw) => outline(read(raw), levels)));
    let best = at(1);
    for (let levels = 2; levels <= MAX_LEVELS; levels++) {
      const deeper = at(levels);
      if (deeper.bytes > MAX_BYTES) break;
      best = deeper;
    }
    return unlessEmpty(best.schema);
  };
}

// Most of an outline is bare types, of which there are only a few, so they are neither flattened nor built anew.
const SCALARS = new Map<unknown, Json>(
  ["string", "integer", "number", "boolean"].map((type) => [type, { type: [type] }]),
);
const QUALIFIERS = new Set("$ref allOf anyOf oneOf enum const nullable x-nullable writeOnly".split(" "));

function plainScalar(raw: Json): Json | undefined {
  return raw.format === "password" || Object.keys(raw).some((keyword) => QUALIFIERS.has(keyword))
    ? undefined
    : SCALARS.get(raw.type);
}

const bareType = memoize((names: string) => sized(typeOf({ type: names.split(",").filter(Boolean) })));

function outlineValue(flat: Json): Sized {
  // This format marks a secret, which is not to be stored in the clear.
  if (flat.format === "password") return sized({ ...typeOf(flat), format: "password" });
  const options = listOf(flat.enum).length <= MAX_OPTIONS ? optionsOf(flat) : undefined;
  if (!options || jsonBytes(options) > 200 || options.some(isUnsafeInteger))
    return bareType(String(typeOf(flat).type ?? ""));
  return sized({ ...typeOf(flat), enum: options });
}

/** Merges outlines into one that accepts everything that any of them accepts. */
function either(branches: Sized[]): Sized {
  const distinct = [...new Set(branches)];
  if (distinct.length <= 1) return distinct[0] ?? OPEN;
  if (distinct.some(({ bytes }) => bytes === TOO_LARGE.bytes)) return TOO_LARGE;
  const schemas = distinct.map(({ schema }) => schema);
  if (schemas.some(({ type }) => !type)) return OPEN;
  const types = [...new Set(schemas.flatMap(({ type }) => type ?? []))];
  const having = (name: string) => schemas.filter(({ type }) => [type].flat().includes(name));
  const objects = having("object");
  const names = new Set(objects.flatMap(({ properties }) => Object.keys(properties ?? {})));
  const properties = [...names].map((name) => [
    name,
    commonPart(objects, ({ properties }) => properties?.[name]) ?? {},
  ]);
  const required = objects[0]?.required?.filter((name) => objects.every((object) => object.required?.includes(name)));
  const schema = defined({
    type: types.length === 1 ? types[0] : types,
    required: unlessEmpty(required ?? []),
    properties: unlessEmpty(Object.fromEntries(properties)),
    items: commonPart(having("array"), ({ items }) => items),
  });
  const namesBytes = [...names].reduce((sum, name) => sum + name.length + 6, 0);
  return { schema, bytes: Math.max(...distinct.map(({ bytes }) => bytes)) + namesBytes };
}

/** Returns the part that is equal in all of `schemas`, if there is one. */
function commonPart(
  schemas: JsonSchema[],
  partOf: (schema: JsonSchema) => JsonSchema | undefined,
): JsonSchema | undefined {
  const first = schemas[0] && partOf(schemas[0]);
  return typeof first === "object" && schemas.every((each) => isDeepStrictEqual(partOf(each), first))
    ? first
    : undefined;
}
