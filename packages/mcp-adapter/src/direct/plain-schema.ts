import { type JsonSchema, type SchemaView, viewSchema } from "@toolrail/error-shape";
import type { InputSchema } from "@toolrail/schema-core";
import { jsonBytes } from "@toolrail/schema-core/calls";

const DEEPEST = 8;
const MAX_BYTES = 16 * 1024;
/** More than fit in those bytes, so that a depth that is too large is not written out in full to find that. */
const MAX_FIELDS = 1024;
const MAX_OPTIONS = 100;

type Spent = { fields: number };

/** Of several types, the first of these is the one that is declared. */
const TYPES = ["object", "array", "string", "number", "integer", "boolean"];
const LIMITS =
  "format pattern minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems default".split(
    " ",
  );

/**
 * `input` in the few keywords that every main provider takes: one `type`, `description`, an `enum` of strings,
 * `properties`, `required` and `items`. One schema that a provider refuses fails the client's whole request. What cannot
 * be said so goes in descriptions, and a call is still checked against all of `input`.
 */
export function plainSchema(input: JsonSchema): InputSchema {
  const view = viewSchema(input);
  // References are written out, as deep as fits. That also ends a cycle.
  let fields = fieldsOf(view, 0, { fields: 0 });
  for (let depth = 1; depth < DEEPEST; depth++) {
    const deeper = fieldsOf(view, depth, { fields: 0 });
    const bytes = jsonBytes(deeper);
    if (bytes > MAX_BYTES) break;
    fields = deeper;
  }
  return { type: "object", ...fields };
}

function fieldsOf(view: SchemaView, depth: number, spent: Spent): Pick<InputSchema, "properties" | "required"> {
  const names = view.keys();
  spent.fields += names.length;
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
    properties: Object.fromEntries(names.map((name) => [name, toPlain(view.child(name), depth, spent)])),
    ...(required.length > 0 && { required }),
  };
}

function toPlain(view: SchemaView, depth: number, spent: Spent): JsonSchema {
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
  const goesDeeper = depth > 0 && spent.fields < MAX_FIELDS && view.keys().length > 0;
  return {
    type,
    ...(description && { description }),
    ...(isEnum && type === "string" && { enum: options }),
    ...(type === "object" && goesDeeper && fieldsOf(view, depth - 1, spent)),
    ...(type === "array" && {
      items: depth > -DEEPEST ? toPlain(view.child(0), depth - 1, spent) : { type: "string" },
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
