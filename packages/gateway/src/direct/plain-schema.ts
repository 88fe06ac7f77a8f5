import { type JsonSchema, type SchemaView, viewSchema } from "@toolrail/error-shape";
import type { InputSchema } from "@toolrail/schema-core";
import { jsonBytes } from "@toolrail/schema-core/calls";

const MAX_DEPTH = 8;
const MAX_BYTES = 16 * 1024;
/** More fields than can fit in `MAX_BYTES`. Expansion stops here, so that an oversized schema is rejected cheaply. */
const MAX_FIELDS = 1024;
const MAX_OPTIONS = 100;

type Counter = { fields: number };

/** If a field allows several types, the one that comes first in this list is declared. */
const TYPES = ["object", "array", "string", "number", "integer", "boolean"];
const LIMITS =
  "format pattern minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems default".split(
    " ",
  );

/**
 * Rewrites `input` in the few keywords that all providers accept: one `type`, `description`, an `enum` of strings,
 * `properties`, `required` and `items`. If a provider refuses one schema, the whole request fails. Other constraints
 * are moved into descriptions, and a call is still checked against all of `input`.
 */
export function plainSchema(input: JsonSchema): InputSchema {
  const view = viewSchema(input);
  // References are inlined to the greatest depth that fits, which also ends any cycle.
  let fields = fieldsOf(view, 0, { fields: 0 });
  for (let depth = 1; depth < MAX_DEPTH; depth++) {
    const deeper = fieldsOf(view, depth, { fields: 0 });
    const bytes = jsonBytes(deeper);
    if (bytes > MAX_BYTES) break;
    fields = deeper;
  }
  return { type: "object", ...fields };
}

function fieldsOf(view: SchemaView, depth: number, counter: Counter): Pick<InputSchema, "properties" | "required"> {
  const names = view.keys();
  counter.fields += names.length;
  const lists = view.schemas
    .filter((schema) => schema.properties ?? schema.required)
    .map(({ required = [] }) => required);
  // A union's branches are merged, so only what all of them need is required.
  const isRequired = (name: string) =>
    isUnion(view)
      ? view.schemas[0]?.required?.includes(name) || lists.every((list) => list.includes(name))
      : lists.some((list) => list.includes(name));
  const required = names.filter(isRequired);
  return {
    properties: Object.fromEntries(names.map((name) => [name, toPlain(view.child(name), depth, counter)])),
    ...(required.length > 0 && { required }),
  };
}

function toPlain(view: SchemaView, depth: number, counter: Counter): JsonSchema {
  const types = typesOf(view);
  const type = TYPES.find((each) => types.includes(each)) ?? "string";
  const options = view.options?.filter((option) => option !== null) ?? [];
  const isEnum = options.length > 0 && options.every((option) => typeof option === "string" && option !== "");
  const others = types.filter((each) => each !== type);
  const notes = [
    types.length === 0 && "any JSON value",
    others.length > 0 && `may also be ${others.join(" or ")}`,
    options.length > 0 && !(isEnum && type === "string") && `one of ${JSON.stringify(options.slice(0, MAX_OPTIONS))}`,
    ...limitsOf(view),
  ].filter(Boolean);
  const own = view.schemas.find((schema) => typeof schema.description === "string")?.description;
  const description = [own, notes.length > 0 && `(${notes.join("; ")})`].filter(Boolean).join(" ");
  const goesDeeper = depth > 0 && counter.fields < MAX_FIELDS && view.keys().length > 0;
  return {
    type,
    ...(description && { description }),
    ...(isEnum && type === "string" && { enum: options }),
    ...(type === "object" && goesDeeper && fieldsOf(view, depth - 1, counter)),
    ...(type === "array" && {
      items: depth > -MAX_DEPTH ? toPlain(view.child(0), depth - 1, counter) : { type: "string" },
    }),
  };
}

function typesOf(view: SchemaView): string[] {
  if (view.types.length > 0) return view.types;
  if (view.keys().length > 0) return ["object"];
  if (view.schemas.some((schema) => schema.items)) return ["array"];
  return [...new Set(view.options?.map((option) => (option === null ? "null" : typeof option)))];
}

const isUnion = ({ schemas }: SchemaView) => schemas.some((schema) => schema.anyOf ?? schema.oneOf);

function limitsOf(view: SchemaView): string[] {
  // One branch's limits do not hold for the others.
  const schema: JsonSchema = Object.assign({}, ...view.schemas.slice(0, isUnion(view) ? 1 : undefined).reverse());
  return LIMITS.filter((keyword) => keyword in schema).map(
    (keyword) => `${keyword} ${JSON.stringify(schema[keyword])}`,
  );
}
