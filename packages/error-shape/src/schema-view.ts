/** A JSON Schema (2020-12). Only the keywords that we read are spelled out. */
export type JsonSchema = {
  $ref?: string;
  $defs?: Record<string, JsonSchema>;
  type?: string | string[];
  description?: string;
  format?: string;
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  examples?: unknown[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: JsonSchema | boolean;
  items?: JsonSchema;
  prefixItems?: JsonSchema[];
  allOf?: JsonSchema[];
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  [keyword: string]: unknown;
};

/** What a schema says about one path in a value, with references resolved and unions flattened. */
export type SchemaView = {
  /** Every schema that may apply here. */
  schemas: JsonSchema[];
  /** The types allowed here; empty when none is named. */
  types: string[];
  /** The values allowed here, if they are listed. */
  options: unknown[] | undefined;
  /** The names of the declared properties. */
  keys(): string[];
  child(key: string | number): SchemaView;
  /** A short phrase, such as `array of string` or `open|closed`. */
  label(): string;
};

/** Whether `value` is a JSON object. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A view of `root`, whose references must point into itself. */
export function viewSchema(root: JsonSchema): SchemaView {
  // Most paths lead to one schema or to none, so each view is made once, however many values it is used for.
  const known = new Map<unknown, SchemaView>();
  const find = (starts: unknown[]): SchemaView => {
    const schemas = starts.filter(isRecord);
    if (schemas.length > 1) return view(schemas, root, find);
    const found = known.get(schemas[0]);
    if (found) return found;
    const made = view(schemas, root, find);
    known.set(schemas[0], made);
    return made;
  };
  return find([root]);
}

function view(starts: JsonSchema[], root: JsonSchema, find: (starts: unknown[]) => SchemaView): SchemaView {
  const schemas = alternatives(starts, root);
  const types = [...new Set(schemas.flatMap((schema) => schema.type ?? []))];
  const options = listedOptions(schemas);
  const child = (key: string | number) => find(schemas.map((schema) => childSchema(schema, key)));
  const keys = () => [...new Set(schemas.flatMap((schema) => Object.keys(schema.properties ?? {})))];
  const label = () => {
    const short = options?.map(formatOption).join("|");
    if (short && short.length <= 60) return short;
    const format = schemas.find((schema) => schema.format)?.format;
    const named = types.map((type) => {
      if (type === "string" && format) return `string (${format})`;
      const items = type === "array" && child(0).types.join(" or ");
      return items ? `array of ${items}` : type;
    });
    return named.join(" or ") || (keys().length > 0 ? "object" : "any");
  };
  return { schemas, types, options, keys, child, label };
}

/** The label, with a number's bounds. */
export function describeExpected({ schemas, options, label }: SchemaView): string {
  const [only, ...others] = schemas;
  if (!only || others.length > 0 || options) return label();
  // zod bounds every integer by the safe range, which says nothing.
  const bound = (words: string, value: unknown) =>
    typeof value === "number" && Math.abs(value) < Number.MAX_SAFE_INTEGER ? [`${words} ${value}`] : [];
  const bounds = [
    ...bound("at least", only.minimum),
    ...bound("above", only.exclusiveMinimum),
    ...bound("at most", only.maximum),
    ...bound("below", only.exclusiveMaximum),
  ];
  return bounds.length > 0 ? `${label()}, ${bounds.join(" and ")}` : label();
}

export const formatOption = (option: unknown) =>
  option && typeof option === "string" ? option : JSON.stringify(option);

function alternatives(starts: JsonSchema[], root: JsonSchema): JsonSchema[] {
  // A set visits what is added while it is being walked, once each, so cycles end.
  const found = new Set(starts);
  for (const schema of found) {
    const target = typeof schema.$ref === "string" ? resolve(schema.$ref, root) : undefined;
    for (const branch of [target, schema.allOf, schema.anyOf, schema.oneOf].flat()) {
      if (isRecord(branch)) found.add(branch);
    }
  }
  return [...found];
}

function resolve(reference: string, root: JsonSchema): unknown {
  const keys = reference.split("/").slice(1);
  return keys.reduce<unknown>(
    (place, key) => (isRecord(place) ? place[key.replaceAll("~1", "/").replaceAll("~0", "~")] : undefined),
    root,
  );
}

function childSchema(schema: JsonSchema, key: string | number): unknown {
  if (typeof key === "number") return schema.prefixItems?.[key] ?? schema.items;
  return schema.properties && Object.hasOwn(schema.properties, key)
    ? schema.properties[key]
    : schema.additionalProperties;
}

function listedOptions(schemas: JsonSchema[]): unknown[] | undefined {
  const listed = (schema: JsonSchema) => schema.enum ?? ("const" in schema ? [schema.const] : undefined);
  const options = schemas.flatMap((schema) => listed(schema) ?? []);
  const hasOpenBranch = schemas
    .flatMap((schema) => schema.anyOf ?? schema.oneOf ?? [])
    .some((branch) => branch.type && branch.type !== "null" && !listed(branch));
  return options.length > 0 && !hasOpenBranch ? [...new Set(options)] : undefined;
}
