import { isRecord } from "@toolrail/error-shape";
import { STEP_BYTES } from "../document/budget.ts";
import { type ApiDocument, isReference, pointerSteps, UNRESOLVED } from "../document/references.ts";
import { defined, type Json, listOf, memoize, recordOf, textOf, textsOf, unlessEmpty } from "../values.ts";

const MAX_DEPTH = 200;

const TYPES = new Set(["string", "integer", "number", "boolean", "array", "object"]);
const STRUCTURE_KEYWORDS = `properties required items prefixItems additionalProperties patternProperties enum const
  anyOf oneOf`.split(/\s+/);

/** A schema that others may point to. */
export type Source = { raw: Json; name: string };

/**
 * A schema whose top-level `$ref`, `allOf` and `[X, null]` unions are merged. Nested schemas are unchanged. `type` is a
 * list without null, which `nullable` expresses. `source` is set if a reference was merged in: it is that reference's
 * target if only annotations were added, and otherwise the schema itself.
 */
export type Flat = { schema: Json; source?: Source };

export const branchesOf = (schema: Json): unknown[] => [...listOf(schema.anyOf), ...listOf(schema.oneOf)];

/** Flattens a document's schemas, each once. A broken reference accepts any value, with the reason under `UNRESOLVED`. */
export function createFlattener(api: ApiDocument): (raw: unknown) => Flat {
  const known = new Map<Json, Flat>();
  let depth = 0;

  const flatten = (raw: unknown): Flat => {
    api.spend(STEP_BYTES);
    if (!isRecord(raw)) return { schema: {} };
    const found = known.get(raw);
    if (found) return found;
    if (depth >= MAX_DEPTH) throw new Error(`a schema leads through more than ${MAX_DEPTH} of $ref and allOf in a row`);
    // A schema that includes itself gains nothing from that, so a cycle ends here.
    known.set(raw, { schema: {} });
    depth++;
    try {
      const flat = combine(raw);
      known.set(raw, flat);
      return flat;
    } catch (error) {
      known.delete(raw);
      throw error;
    } finally {
      depth--;
    }
  };

  const referred = memoize((reference: string): Flat => {
    let target: unknown;
    try {
      target = api.target(reference);
    } catch (error) {
      return { schema: { [UNRESOLVED]: (error as Error).message } };
    }
    const { schema, source } = flatten(target);
    const isAlias = source !== undefined && source.raw !== target;
    return { schema, source: isAlias ? source : { raw: recordOf(target), name: nameOf(reference) } };
  });

  const combine = (raw: Json): Flat => {
    if (isReference(raw) && Object.keys(raw).length === 1) return referred(raw.$ref);
    const { own, merged } = normalize(raw, api);
    // Properties that are included by reference can contain this same schema, so it must not be inlined.
    const borrowed = isReference(raw.properties) ? { raw, name: nameOf(raw.properties.$ref) } : undefined;
    if (merged.length === 0 && !isReference(raw)) return { schema: withImpliedType(own), source: borrowed };
    const parts = [...(isReference(raw) ? [referred(raw.$ref)] : []), ...merged.map(flatten)];
    const schema = withImpliedType(
      merge(
        parts.map((part) => part.schema),
        own,
        api,
      ),
    );
    const first = parts.find((part) => part.source);
    if (!first?.source) return { schema, source: borrowed };
    const additions = [own, ...parts.filter((part) => part !== first).map((part) => part.schema)];
    return { schema, source: additions.some(hasStructure) ? { raw, name: first.source.name } : first.source };
  };
  return flatten;
}

const nameOf = (reference: string) => pointerSteps(reference).at(-1) ?? "";

const hasStructure = (schema: Json) => STRUCTURE_KEYWORDS.some((keyword) => keyword in schema);

const isNull = (branch: unknown) => isRecord(branch) && (branch.type === "null" || branch.type === null);

// These are merged away or checked, and `__proto__` would set the copy's prototype.
const NOT_COPIED = new Set(["$ref", "allOf", "anyOf", "oneOf", "type", "required", "properties", "__proto__"]);

/** Normalizes a schema's own keywords, and lists the schemas to merge into it. */
function normalize(raw: Json, api: ApiDocument): { own: Json; merged: unknown[] } {
  const own: Json = {};
  for (const keyword of Object.keys(raw)) if (!NOT_COPIED.has(keyword)) own[keyword] = raw[keyword];
  // YAML reads a bare null in `[string, null]` as the value, not the word.
  if (raw.type !== undefined)
    Object.assign(own, readType(Array.isArray(raw.type) ? raw.type.map(String).join() : textOf(raw.type)));
  if (raw.format === "int-or-string" || raw["x-kubernetes-int-or-string"] === true) own.type = ["integer", "string"];
  if (raw["x-nullable"] === true) own.nullable = true;
  if (Array.isArray(raw.required)) own.required = textsOf(raw.required);
  if (isRecord(raw.properties)) own.properties = recordOf(api.follow(raw.properties));

  const merged = [...listOf(raw.allOf)];
  for (const keyword of ["anyOf", "oneOf"]) {
    const branches = raw[keyword];
    if (!Array.isArray(branches)) continue;
    const others = branches.filter((branch) => !isNull(branch));
    if (others.length < branches.length) own.nullable = true;
    if (others.length > 1) own[keyword] = others;
    else merged.push(...others);
  }
  return { own, merged };
}

function readType(written: string): Json {
  if (TYPES.has(written) || written === "null") return { type: [written] };
  const named = written.toLowerCase().split(",");
  if (named.includes("file")) return { type: ["string"], format: "binary" };
  const types = [...new Set(named)].filter((name) => TYPES.has(name));
  return defined({ type: unlessEmpty(types), nullable: named.includes("null") || undefined });
}

function withImpliedType(schema: Json): Json {
  if (schema.type || branchesOf(schema).length > 0) return schema;
  if (schema.properties || schema.additionalProperties) return { ...schema, type: ["object"] };
  return schema.items ? { ...schema, type: ["array"] } : schema;
}

/** Where parts disagree the later one wins. That can only allow more than the document does, never less. */
function merge(parts: Json[], own: Json, { spend }: ApiDocument): Json {
  const all = [...parts, own];
  const count = (copied: unknown[]) => {
    for (const each of copied) spend(STEP_BYTES * Object.keys(each as object).length);
    return copied;
  };
  // Generators write `type: object` beside any reference, whatever it points to.
  const type = parts.findLast((part) => part.type)?.type;
  const schema: Json = Object.assign({}, ...count(all));
  if (type) schema.type = type;
  const holding = (keyword: string) => all.flatMap((part) => (part[keyword] ? [part[keyword]] : []));
  if (holding("required").length > 1) schema.required = [...new Set(count(holding("required")).flat())];
  if (holding("properties").length > 1) schema.properties = mergeProperties(count(holding("properties")) as Json[]);
  // One part's closed list of fields would shut out those of another part's union.
  if (schema.additionalProperties === false && branchesOf(schema).length > 0) delete schema.additionalProperties;
  return schema;
}

function mergeProperties(maps: Json[]): Json {
  const properties = new Map<string, unknown>();
  for (const [name, later] of maps.flatMap((map) => Object.entries(map))) {
    const earlier = properties.get(name);
    const refines = earlier !== undefined && earlier !== later && !isReference(later) && !recordOf(later).type;
    properties.set(name, refines ? { allOf: [earlier, later] } : later);
  }
  return Object.fromEntries(properties);
}
