import type { JsonSchema } from "@toolrail/error-shape";
import type { InputSchema } from "@toolrail/schema-core";
import {
  type GraphQLInputObjectType,
  type GraphQLInputType,
  type GraphQLNamedType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isListType,
  isNonNullType,
} from "graphql";

/** Filter types can refer to every other table's, so a tool spells out only the nearest ones. */
const MAX_DEFINITIONS = 25;

const SCALARS = new Map<string, JsonSchema>([
  ["String", { type: "string" }],
  ["ID", { type: ["string", "integer"] }],
  ["Int", { type: "integer" }],
  ["Float", { type: "number" }],
  ["Boolean", { type: "boolean" }],
]);

/** An argument, a variable or a field of an input object. */
export type Input = {
  name: string;
  type: GraphQLInputType;
  description?: string | null;
  defaultValue?: unknown;
  deprecationReason?: string | null;
};

export const isRequired = ({ type, defaultValue }: Input) => isNonNullType(type) && defaultValue === undefined;

/** The schema of a scalar or an enum. Only the server knows what form a custom scalar takes. */
export function leafSchema(type: GraphQLNamedType): JsonSchema {
  if (isEnumType(type)) return { type: "string", enum: type.getValues().map(({ name }) => name) };
  return SCALARS.get(type.name) ?? { title: type.name };
}

export function orNull(schema: JsonSchema): JsonSchema {
  if (schema.$ref) return { anyOf: [schema, { type: "null" }] };
  if (!schema.type) return schema;
  return { ...schema, type: [schema.type, "null"].flat(), ...(schema.enum && { enum: [...schema.enum, null] }) };
}

/** The JSON Schema of a tool's arguments. `takesNull` is for a mutation, where null clears a value. */
export function toInputSchema(inputs: Input[], takesNull: boolean): InputSchema {
  const defined = new Set<GraphQLInputObjectType>();

  function convert(wrapped: GraphQLInputType, isNullable = true): JsonSchema {
    const type = getNullableType(wrapped);
    let schema: JsonSchema;
    if (isListType(type)) schema = { type: "array", items: convert(type.ofType) };
    else if (!isInputObjectType(type)) schema = leafSchema(type);
    else {
      if (defined.size < MAX_DEFINITIONS) defined.add(type);
      schema = defined.has(type) ? { $ref: `#/$defs/${type.name}` } : { type: "object", title: type.name };
    }
    return isNullable && !isNonNullType(wrapped) ? orNull(schema) : schema;
  }

  function toObject(fields: Input[], isNullable: boolean): InputSchema {
    const required = fields.filter(isRequired).map(({ name }) => name);
    const properties = fields.map(({ name, type, description, defaultValue, deprecationReason }) => [
      name,
      {
        ...convert(type, isNullable),
        ...(description && { description }),
        // The library's input objects have no prototype, and a tool is plain data.
        ...(defaultValue != null && { default: JSON.parse(JSON.stringify(defaultValue)) }),
        ...(deprecationReason && { deprecated: true }),
      },
    ]);
    return {
      type: "object",
      properties: Object.fromEntries(properties),
      ...(required.length > 0 && { required }),
      additionalProperties: false,
    };
  }

  const root = toObject(inputs, takesNull);
  const $defs: Record<string, JsonSchema> = {};
  // The set grows while it is read, so types are reached breadth first.
  for (const type of defined) $defs[type.name] = toObject(Object.values(type.getFields()), true);
  return defined.size > 0 ? { ...root, $defs } : root;
}
