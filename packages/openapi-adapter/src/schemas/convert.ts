import { isRecord, type JsonSchema } from "@toolrail/error-shape";
import { type ApiDocument, UNRESOLVED } from "../document/references.ts";
import { defined, type Json, listOf, memoize, recordOf, unlessEmpty } from "../values.ts";
import { createDefinitionStore, referencesIn } from "./definitions.ts";
import { branchesOf, createFlattener, type Flat, type Source } from "./flatten.ts";
import { plainKeywords } from "./keywords.ts";
import { createSubtypeFinder, discriminatorOf } from "./subtypes.ts";

type Flatten = (raw: unknown) => Flat;

// A long list that many fields share would fill a tool with copies of itself.
const MAX_INLINED_OPTIONS = 50;
// Past this many subtypes, only the values that select them are shown.
const MAX_DESCRIBED_SUBTYPES = 40;

/** Converts a document's schemas to argument schemas. */
export type Schemas = {
  flatten(raw: unknown): Flat;
  /** Converts a schema with its top level inlined, and adds the annotations of the parameter or body that holds it. */
  argument(raw: unknown, annotations: Json): JsonSchema;
  /** Adds `type` to a converted schema, so that a reader need not follow a reference to see it. */
  withType(schema: JsonSchema): JsonSchema;
  definitionsFor(root: JsonSchema): Record<string, JsonSchema>;
  /** The reasons for the broken references that were converted since the last call. */
  takeBroken(): string[];
};

export function createSchemaConverter(api: ApiDocument): Schemas {
  const flatten = createFlattener(api);
  const store = createDefinitionStore((raw) => spellOut(raw), api);
  const findSubtypes = createSubtypeFinder(api);
  const broken = new Set<string>();

  const convert = memoize((raw: unknown): JsonSchema => {
    if (raw === false) return { not: {} };
    const { schema, source } = flatten(raw);
    return source && !isSmallScalar(schema) ? refer(schema, source) : spellOut(raw);
  });

  const refer = (schema: Json, source: Source): JsonSchema => {
    const target = flatten(source.raw).schema;
    const added = plainKeywords(
      Object.fromEntries(Object.entries(schema).filter(([key, value]) => key !== "type" && value !== target[key])),
    );
    const reference = { $ref: store.referenceTo(source) };
    const addsNull = schema.nullable === true && target.nullable !== true;
    return { ...(addsNull ? { anyOf: [reference, { type: "null" }] } : reference), ...added };
  };

  const spellOut = (raw: unknown, annotations?: Json): JsonSchema => {
    const { schema } = flatten(raw);
    const plain = plainKeywords(annotations ? Object.assign({}, schema, annotations) : schema);
    api.spend(api.sizeOf(plain));
    if (UNRESOLVED in schema) broken.add(String(schema[UNRESOLVED]));
    if (!holdsSchemas(schema) && !schema.required) return plain;
    const branches = branchesOf(schema).length > 0 && !isOwnBranch(raw, flatten) && union(schema);
    const nested = [
      objectKeywords(schema, flatten, convert),
      arrayKeywords(schema, convert),
      conditions(schema, convert),
      subtypes(raw),
    ];
    return Object.assign(plain, ...nested.map(defined), branches);
  };

  /** Annotations for a reader: each value of the discriminator, with the branch or the further fields that it selects. */
  const subtypes = (raw: unknown): JsonSchema => {
    const { schema, source } = flatten(raw);
    const base = source?.raw ?? recordOf(raw);
    const propertyName = discriminatorOf(base);
    const found = propertyName ? [...findSubtypes(base)] : [];
    if (found.length === 0) return {};
    const describe = ($ref: string): JsonSchema => {
      if (found.length > MAX_DESCRIBED_SUBTYPES) return {};
      if (branchesOf(schema).length > 0) return convert({ $ref });
      const { properties, required } = flatten({ $ref }).schema;
      const isOwn = (name: unknown) => !Object.hasOwn(recordOf(schema.properties), String(name));
      const own = Object.fromEntries(Object.entries(recordOf(properties)).filter(([name]) => isOwn(name)));
      return defined(objectKeywords({ properties: own, required: listOf(required).filter(isOwn) }, flatten, convert));
    };
    const described = found.map(([value, reference]) => [value, describe(reference)]);
    return { discriminator: { propertyName }, "x-subtypes": Object.fromEntries(described) };
  };

  const union = (schema: Json): JsonSchema => {
    const branches = listOf(schema.oneOf ?? schema.anyOf).map(convert);
    if (isExclusive(schema, flatten)) return { oneOf: branches };
    return { anyOf: schema.nullable === true ? [...branches, { type: "null" }] : branches };
  };

  const typesOf = memoize((schema: JsonSchema): string[] => {
    if (schema.type) return [schema.type].flat();
    if (schema.$ref) return typesOf(store.schemaAt(schema.$ref));
    const branches = (schema.anyOf ?? schema.oneOf ?? []).map(typesOf);
    return branches.every((types) => types.length > 0) ? [...new Set(branches.flat())] : [];
  });

  const withType = (schema: JsonSchema): JsonSchema => {
    const types = schema.type ? [] : typesOf(schema);
    return types.length > 0 ? { type: types.length === 1 ? types[0] : types, ...schema } : schema;
  };

  const argument = (raw: unknown, annotations: Json) => withType(spellOut(raw, defined(annotations)));
  const takeBroken = () => {
    const reasons = [...broken];
    broken.clear();
    return reasons;
  };
  return { flatten, argument, withType, definitionsFor: store.definitionsFor, takeBroken };
}

type Convert = (raw: unknown) => JsonSchema;

const HOLDERS = `properties additionalProperties patternProperties propertyNames items prefixItems contains anyOf oneOf
  not if`.split(/\s+/);

const holdsSchemas = (schema: Json) => HOLDERS.some((keyword) => schema[keyword] !== undefined);

const isSmallScalar = (schema: Json) => !holdsSchemas(schema) && listOf(schema.enum).length <= MAX_INLINED_OPTIONS;

function objectKeywords(schema: Json, flatten: Schemas["flatten"], convert: Convert): JsonSchema {
  const declared = Object.entries(recordOf(schema.properties));
  const isReadOnly = (raw: unknown) => recordOf(raw).readOnly === true || flatten(raw).schema.readOnly === true;
  const readOnly = new Set(declared.filter(([, raw]) => isReadOnly(raw)).map(([name]) => name));
  const convertAll = (entries: [string, unknown][]) =>
    unlessEmpty(Object.fromEntries(entries.map(([name, raw]) => [name, convert(raw)])));
  const { additionalProperties: others, propertyNames } = schema;
  // The server fills in a field that has a default.
  const hasDefault = (name: string) => (flatten(recordOf(schema.properties)[name]).schema.default ?? null) !== null;
  const otherFields = isRecord(others) ? (unlessEmpty(convert(others)) ?? true) : others;
  return {
    properties: convertAll(declared.filter(([name]) => !readOnly.has(name))),
    required: unlessEmpty(
      (listOf(schema.required) as string[]).filter((name) => !readOnly.has(name) && !hasDefault(name)),
    ),
    additionalProperties: isRecord(otherFields) || typeof otherFields === "boolean" ? otherFields : undefined,
    patternProperties: convertAll(Object.entries(recordOf(schema.patternProperties))),
    propertyNames: isRecord(propertyNames) ? convert(propertyNames) : undefined,
  };
}

function arrayKeywords({ items, prefixItems, contains }: Json, convert: Convert): JsonSchema {
  // Earlier drafts list a tuple under `items`. A list of one is nearly always a mistake for the schema itself.
  const [only, ...more] = Array.isArray(items) ? items : [items];
  const tuple = more.length > 0 ? items : prefixItems;
  return {
    prefixItems: unlessEmpty(listOf(tuple).map(convert)),
    items: more.length === 0 && (isRecord(only) || only === false) ? convert(only) : undefined,
    contains: isRecord(contains) ? convert(contains) : undefined,
  };
}

/**
 * Keeps `not` and `if` only when they hold no references. A definition that is left open would make `not` reject
 * everything.
 */
function conditions(schema: Json, convert: Convert): JsonSchema {
  const group = (keywords: string[]) => {
    const entries = keywords
      .filter((keyword) => isRecord(schema[keyword]))
      .map((key) => [key, convert(schema[key])] as const);
    const isUsable = entries.every(([, part]) => unlessEmpty(part) && referencesIn(part).size === 0);
    return isUsable ? Object.fromEntries(entries) : {};
  };
  return { ...(isRecord(schema.not) && group(["not"])), ...(isRecord(schema.if) && group(["if", "then", "else"])) };
}

/**
 * Whether `oneOf` can be kept. Documents mostly write it for branches that overlap, where "exactly one" would refuse
 * calls that the server takes. It stays where each branch requires a field that no other does.
 */
function isExclusive(schema: Json, flatten: Flatten): boolean {
  if (schema.discriminator !== undefined || schema.nullable === true || schema.anyOf) return false;
  const lists = listOf(schema.oneOf).map((branch) => {
    const { required, properties } = flatten(branch).schema;
    // A field that is read-only or has a default is not required of a caller.
    return listOf(required).filter((name) => {
      const field = flatten(recordOf(properties)[String(name)]).schema;
      return field.readOnly !== true && field.default === undefined;
    });
  });
  const requiredCounts = new Map<unknown, number>();
  for (const name of lists.flat()) requiredCounts.set(name, (requiredCounts.get(name) ?? 0) + 1);
  return lists.every((list) => list.some((name) => requiredCounts.get(name) === 1));
}

/**
 * Whether a schema is among its own branches, as a child is that inherits its parent's list of children.
 * Checking a value against such a union would never end.
 */
function isOwnBranch(raw: unknown, flatten: Flatten): boolean {
  const self = flatten(raw).source?.raw ?? raw;
  const reached = new Set(branchesOf(flatten(raw).schema));
  const isSelf = (branch: unknown) => (flatten(branch).source?.raw ?? branch) === self;
  if ([...reached].some(isSelf)) return true;
  for (const branch of reached) {
    if (isSelf(branch)) return true;
    for (const inner of branchesOf(flatten(branch).schema)) reached.add(inner);
  }
  return false;
}
