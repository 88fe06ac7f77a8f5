// The default selection of a type, as text and as the outline of a reply.
import type { JsonSchema } from "@toolrail/error-shape";
import {
  type GraphQLNamedType,
  type GraphQLSchema,
  type GraphQLType,
  type GraphQLUnionType,
  getNullableType,
  isAbstractType,
  isListType,
  isNonNullType,
  isUnionType,
} from "graphql";
import { isErrorsField, isSuccessField } from "../binding.ts";
import { leafSchema, orNull } from "./json-schema.ts";
import { type Field, findField, findId, findItems, isLeaf, isSingleObject, plainFields, typeOf } from "./types.ts";

const MAX_SCALARS = 40;
const MAX_RELATIONS = 12;
/** A union with more members than this shows only their ids and names. */
const MAX_FULL_MEMBERS = 4;
const NAMING = /^(_?id|uuid|number|key|identifier|name|title|login|username|slug|message)$/;

/** One entry of a selection. `__typename` and a fragment have no `field`. */
export type Selected = { text: string; field?: Field; children?: Selected[] };

const TYPENAME: Selected = { text: "__typename" };

const select = (field: Field, children?: Selected[]): Selected => ({ text: field.name, field, children });

/** `children`, inside each field of `path`. */
export const nest = (path: Field[], children?: Selected[]): Selected[] =>
  path.reduceRight((inner, field) => [select(field, inner)], children) ?? [];

export function printSelection(selection: Selected[]): string {
  return selection.map(({ text, children }) => (children ? `${text} { ${printSelection(children)} }` : text)).join(" ");
}

/** Scalars, and the ids and names of direct relations. A connection or another wrapper shows that much of what it holds. */
export function defaultSelection(schema: GraphQLSchema, type: GraphQLNamedType, mayWrap = true): Selected[] {
  if (isUnionType(type)) return selectMembers(type, type.getTypes().length <= MAX_FULL_MEMBERS ? scalars : names);
  const items = findItems(type);
  if (items) {
    const count = findField(type, "totalCount");
    return [
      ...nest(items.path, defaultSelection(schema, items.type, false)),
      ...(count && isLeaf(count) ? [select(count)] : []),
    ];
  }
  const isWrapper = mayWrap && !findId(type);
  const roots: unknown[] = [schema.getQueryType(), schema.getMutationType()];
  const relations = plainFields(type)
    .filter((field) => (isWrapper ? !isLeaf(field) && !findItems(typeOf(field)) : isSingleObject(field)))
    // An edge beside its own node would only repeat it.
    .filter((field) => !roots.includes(typeOf(field)) && !(isEdge(typeOf(field)) && field.args.length > 0))
    .map((field) => select(field, isWrapper ? defaultSelection(schema, typeOf(field), false) : names(typeOf(field))))
    .filter(({ children }) => children?.length);
  const selection = [...scalars(type), ...relations.slice(0, MAX_RELATIONS)];
  return isAbstractType(type) || selection.length === 0 ? [TYPENAME, ...selection] : selection;
}

const isEdge = (type: GraphQLNamedType) => Boolean(findField(type, "node") && findField(type, "cursor"));

/** Past the limit, ids and names are kept first, and flags last. */
function scalars(type: GraphQLNamedType): Selected[] {
  const rank = (field: Field) => (NAMING.test(field.name) ? 0 : typeOf(field).name === "Boolean" ? 2 : 1);
  const fields = plainFields(type).filter((field) => isLeaf(field) && field.name !== "clientMutationId");
  const kept = new Set(fields.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_SCALARS));
  return fields.filter((field) => kept.has(field)).map((field) => select(field));
}

function names(type: GraphQLNamedType): Selected[] {
  if (isUnionType(type)) return [TYPENAME];
  return plainFields(type).flatMap((field) => (NAMING.test(field.name) && isLeaf(field) ? [select(field)] : []));
}

/** Two members may give a field of one name only if it has one type, so the later one is left out. */
function selectMembers(union: GraphQLUnionType, choose: (type: GraphQLNamedType) => Selected[]): Selected[] {
  const types = new Map<string, string>();
  const fits = ({ text, field }: Selected) => {
    if (!types.has(text)) types.set(text, String(field?.type));
    return types.get(text) === String(field?.type);
  };
  const members = union
    .getTypes()
    .map((type) => ({ text: `... on ${type.name}`, children: choose(type).filter(fits) }));
  return [TYPENAME, ...members.filter(({ children }) => children.length > 0)];
}

/** What says whether a connection has another page, in either direction. */
export function pageSelection(connection: GraphQLNamedType): Selected[] {
  const pageInfo = findField(connection, "pageInfo");
  const fields = pageInfo ? plainFields(typeOf(pageInfo)) : [];
  const wanted = fields.filter(({ name }) => /^(has(Next|Previous)Page|(start|end)Cursor)$/.test(name));
  return pageInfo && wanted.length > 0
    ? [
        select(
          pageInfo,
          wanted.map((field) => select(field)),
        ),
      ]
    : [];
}

/** The parts of a mutation's payload that report a refusal, and the id that tells a stored object from a payload. */
export function refusalSelection(schema: GraphQLSchema, payload: GraphQLNamedType): Selected[] {
  if (isAbstractType(payload)) return [TYPENAME];
  const reports = plainFields(payload).filter(
    (field) => (isErrorsField(field.name) || isSuccessField(field.name)) && !findItems(typeOf(field)),
  );
  return plainFields(payload)
    .filter((field) => reports.includes(field) || (reports.length > 0 && field === findId(payload)))
    .map((field) => select(field, isLeaf(field) ? undefined : defaultSelection(schema, typeOf(field), false)));
}

/** The outline of the value that a selection gives. No field is required, since a caller can select others. */
export function toOutline(wrapped: GraphQLType, selection: Selected[] = []): JsonSchema {
  const type = getNullableType(wrapped);
  if (isListType(type)) return { type: "array", items: toOutline(type.ofType, selection) };
  if (isLeaf({ type })) {
    const { enum: _, ...leaf } = type.toString() === "ID" ? { type: "string", enum: [] } : leafSchema(typeOf({ type }));
    return isNonNullType(wrapped) ? leaf : orNull(leaf);
  }
  const properties = selection
    .flatMap((entry) => (entry.field ? entry : (entry.children ?? [])))
    .flatMap(({ text, field, children }) => (field ? [[text, toOutline(field.type, children)]] : []));
  return { type: "object", properties: Object.fromEntries(properties) };
}
