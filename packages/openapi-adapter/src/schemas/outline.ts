import { isDeepStrictEqual } from "node:util";
import type { JsonSchema } from "@toolrail/error-shape";
import { jsonBytes } from "@toolrail/schema-core";
import { ifReadable } from "../document/references.ts";
import { defined, type Json, listOf, memoize, recordOf, unlessEmpty } from "../values.ts";
import { branchesOf, type Flat } from "./flatten.ts";
import { isUnsafeInteger, optionsOf, typeOf } from "./keywords.ts";

const MOST_LEVELS = 3;
const MOST_BYTES = 4096;
const MOST_OPTIONS = 10;

/** An outline and about how many bytes it takes, counted as it is built because its parts are shared. */
type Sized = { schema: JsonSchema; bytes: number };

const OPEN: Sized = { schema: {}, bytes: 2 };

/** Outlines a reply that may have any of several schemas: as many levels of objects as fit, and always the first. */
export function outliner(flatten: (raw: unknown) => Flat): (raws: unknown[]) => JsonSchema | undefined {
  const knownAt = memoize((_levels: number) => new Map<unknown, Sized>());

  const outline = (raw: unknown, levels: number): Sized => {
    // A reply is delivered whatever its outline says, so a broken part is just left open.
    const flat = ifReadable(() => flatten(raw));
    if (!flat) return OPEN;
    const isBareReference = flat.source && flat.schema.nullable === flatten(flat.source.raw).schema.nullable;
    const key = isBareReference ? flat.source?.raw : raw;
    const known = knownAt(levels);
    if (!known.has(key)) {
      // Lists and unions take no level, so one that holds itself ends here.
      known.set(key, OPEN);
      known.set(key, build(flatten(key).schema, levels));
    }
    return known.get(key) ?? OPEN;
  };

  const build = (flat: Json, levels: number): Sized => {
    const branches = branchesOf(flat);
    if (branches.length > 0 && !flat.properties) {
      return either([...branches.map((branch) => outline(branch, levels)), ...(flat.nullable === true ? [NULL] : [])]);
    }
    const isSent = ([, raw]: [string, unknown]) => ifReadable(() => flatten(raw))?.schema.writeOnly !== true;
    const declared = levels > 0 ? Object.entries(recordOf(flat.properties)).filter(isSent) : [];
    const fields = new Map(declared.map(([name, raw]) => [name, outline(raw, levels - 1)]));
    const items = flat.items && !flat.prefixItems ? outline(flat.items, levels) : OPEN;
    const options = optionsOf(flat) ?? [];
    const isShort = options.length <= MOST_OPTIONS && jsonBytes(options) <= 200 && !options.some(isUnsafeInteger);
    const own = defined({
      ...typeOf(flat),
      enum: isShort ? unlessEmpty(options) : undefined,
      required: unlessEmpty((listOf(flat.required) as string[]).filter((name) => fields.has(name))),
    });
    const properties = unlessEmpty(Object.fromEntries([...fields].map(([name, { schema }]) => [name, schema])));
    return {
      schema: defined({ ...own, properties, items: unlessEmpty(items.schema) }),
      bytes: [...fields].reduce(
        (sum, [name, { bytes }]) => sum + name.length + bytes + 4,
        jsonBytes(own) + items.bytes + 12,
      ),
    };
  };

  return (raws) => {
    const at = (levels: number) => either(raws.map((raw) => outline(raw, levels)));
    let best = at(1);
    for (let levels = 2; levels <= MOST_LEVELS && best.bytes <= MOST_BYTES; levels++) {
      const deeper = at(levels);
      if (deeper.bytes > MOST_BYTES) break;
      best = deeper;
    }
    return unlessEmpty(best.schema);
  };
}

const NULL: Sized = { schema: { type: "null" }, bytes: 15 };

/** An outline that whatever matches one of `branches` matches too. */
function either(branches: Sized[]): Sized {
  const distinct = [...new Set(branches)];
  if (distinct.length <= 1) return distinct[0] ?? OPEN;
  const schemas = distinct.map(({ schema }) => schema);
  if (schemas.some(({ type }) => !type)) return OPEN;
  const types = [...new Set(schemas.flatMap(({ type }) => type ?? []))];
  const having = (name: string) => schemas.filter(({ type }) => [type].flat().includes(name));
  const objects = having("object");
  const names = new Set(objects.flatMap(({ properties }) => Object.keys(properties ?? {})));
  const properties = [...names].map((name) => [
    name,
    agreed(objects.map(({ properties }) => properties?.[name])) ?? {},
  ]);
  const required = objects[0]?.required?.filter((name) => objects.every((object) => object.required?.includes(name)));
  const schema = defined({
    type: types.length === 1 ? types[0] : types,
    required: unlessEmpty(required ?? []),
    properties: unlessEmpty(Object.fromEntries(properties)),
    items: agreed(having("array").map(({ items }) => items)),
  });
  const namesBytes = [...names].reduce((sum, name) => sum + name.length + 6, 0);
  return { schema, bytes: Math.max(...distinct.map(({ bytes }) => bytes)) + namesBytes };
}

function agreed([first, ...rest]: (JsonSchema | undefined)[]): JsonSchema | undefined {
  return typeof first === "object" && rest.every((other) => isDeepStrictEqual(other, first)) ? first : undefined;
}
