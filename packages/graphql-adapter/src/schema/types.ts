// Questions about a schema's types and fields.
import {
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLType,
  getNamedType,
  getNullableType,
  isInterfaceType,
  isLeafType,
  isListType,
  isObjectType,
  isRequiredArgument,
} from "graphql";

export type Field = GraphQLField<unknown, unknown>;

export const fieldsOf = (type: GraphQLNamedType): Field[] =>
  isObjectType(type) || isInterfaceType(type) ? Object.values(type.getFields()) : [];

export const findField = (type: GraphQLNamedType, name: string): Field | undefined =>
  isObjectType(type) || isInterfaceType(type) ? type.getFields()[name] : undefined;

export const typeOf = (field: { type: GraphQLType }) => getNamedType(field.type);
export const isLeaf = (field: { type: GraphQLType }) => isLeafType(typeOf(field));
export const isList = (field: { type: GraphQLType }) => isListType(getNullableType(field.type));
export const needsArguments = (field: Field) => field.args.some(isRequiredArgument);

/** The fields that can be selected by name alone. Deprecated ones count only if the whole type is deprecated. */
export function plainFields(type: GraphQLNamedType): Field[] {
  const all = fieldsOf(type).filter((field) => !needsArguments(field));
  const current = all.filter((field) => !field.deprecationReason);
  return current.length > 0 ? current : all;
}

/** The field that identifies an object of this type. */
export const findId = (type: GraphQLNamedType) =>
  findField(type, "id") ?? plainFields(type).find((field) => /^(_id|uuid|nodeId)$/.test(field.name));

/** For a connection, the fields that lead to its items: `nodes`, or `edges` and `node`. */
export function findItems(type: GraphQLNamedType): { path: Field[]; type: GraphQLNamedType } | undefined {
  if (!findField(type, "pageInfo")) return undefined;
  const [nodes, edges] = [findField(type, "nodes") ?? findField(type, "items"), findField(type, "edges")];
  if (nodes && !isLeaf(nodes)) return { path: [nodes], type: typeOf(nodes) };
  const node = edges && findField(typeOf(edges), "node");
  return edges && node && !isLeaf(node) ? { path: [edges, node], type: typeOf(node) } : undefined;
}

/** Whether a field gives one object, and not a scalar, a list or a connection. */
export const isSingleObject = (field: Field) => !isLeaf(field) && !isList(field) && !findItems(typeOf(field));

/** The words of a name in any style, in lower case. */
export const wordsOf = (name: string) =>
  (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((word) => word.toLowerCase());
