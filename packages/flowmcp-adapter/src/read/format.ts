import { isRecord } from "@toolrail/error-shape";
import { keyword, mapping } from "@toolrail/schema-core";
import * as v from "valibot";
import { LIMITS } from "../limits.ts";

const listOf = <Item extends v.GenericSchema>(item: Item, max = LIMITS.items) =>
  v.nullish(v.pipe(v.array(item), v.maxLength(max, `must have at most ${max} items`)), []);
const template = v.pipe(v.string(), v.maxLength(LIMITS.templateCharacters, "is too long"));
const scalar = v.pipe(v.union([v.string(), v.number(), v.boolean()]), v.transform(String), template);
const identifier = v.pipe(v.string(), v.regex(/^[A-Za-z_]\w*$/, "must be a name of letters, digits and _"));
const data = v.custom<Record<string, unknown>>(isRecord, "must be an object");

const parameter = v.object({
  position: v.object({ key: template, value: scalar, location: keyword(["insert", "query", "body"]) }),
  z: v.nullish(
    v.object({
      primitive: v.optional(v.string(), "string()"),
      options: listOf(v.string()),
      description: v.nullish(v.string()),
    }),
    {},
  ),
  description: v.nullish(v.string()),
});

export const toolFormat = v.object({
  method: v.pipe(
    keyword(["get", "head", "post", "put", "patch", "delete"]),
    v.transform((method) => method.toUpperCase()),
  ),
  path: template,
  description: v.nullish(v.string(), ""),
  parameters: listOf(parameter),
  tests: listOf(data),
  output: v.nullish(data),
  outputSchema: v.nullish(data),
  preload: v.nullish(v.object({ enabled: v.boolean(), ttl: v.optional(v.pipe(v.number(), v.minValue(0)), 0) })),
  meta: v.nullish(
    v.object({
      isReadOnly: v.optional(v.boolean()),
      isDestructive: v.optional(v.boolean()),
      searchHint: v.optional(v.string()),
      aliases: listOf(v.string()),
    }),
    {},
  ),
});

const listReference = v.object({
  ref: v.pipe(v.string(), v.regex(/^[\w-]{1,100}$/, "must be the name of a list")),
  version: v.string(),
  filter: v.nullish(
    v.object({
      key: v.string(),
      exists: v.optional(v.boolean()),
      value: v.optional(v.unknown()),
      in: v.optional(v.array(v.unknown())),
    }),
  ),
});

export const mainFormat = v.object({
  namespace: v.pipe(v.string(), v.nonEmpty("must not be empty")),
  name: v.nullish(v.string(), ""),
  description: v.nullish(v.string(), ""),
  tags: listOf(v.string()),
  root: v.nullish(template, ""),
  headers: v.nullish(mapping(scalar), {}),
  requiredServerParams: listOf(identifier),
  requiredLibraries: listOf(v.string()),
  sharedLists: listOf(listReference, LIMITS.lists),
  // Each tool is checked separately, so that one invalid tool does not break the rest.
  tools: v.nullish(v.pipe(mapping(v.unknown()), v.maxEntries(LIMITS.items, `must be at most ${LIMITS.items}`)), {}),
});

export const listFormat = v.object({
  meta: v.object({ version: v.string() }),
  entries: listOf(data, LIMITS.listEntries),
});

/** A schema's `main`, checked. */
export type Main = v.InferOutput<typeof mainFormat>;
/** One of its tools. */
export type FlowTool = v.InferOutput<typeof toolFormat>;
export type Parameter = v.InferOutput<typeof parameter>;
export type ListReference = v.InferOutput<typeof listReference>;

/** Returns the keys of `value` that are not empty and that `format` does not know. */
export function unusedKeys(value: unknown, format: { entries: object }): string[] {
  const isEmpty = (held: unknown) => !held || (typeof held === "object" && Object.keys(held).length === 0);
  return Object.entries(isRecord(value) ? value : {})
    .filter(([key, held]) => !Object.hasOwn(format.entries, key) && !isEmpty(held))
    .map(([key]) => key.slice(0, 100));
}
