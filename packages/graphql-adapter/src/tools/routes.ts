import { type GraphQLNamedType, type GraphQLSchema, isObjectType } from "graphql";
import { type Field, fieldsOf, findId, isLeaf, isSingleObject, needsArguments, typeOf } from "../schema/types.ts";

/** As in `repository`, `issue`, `comments`. */
const MAX_DEPTH = 3;

/** The way from a root type to the field that a tool calls. `id` is the tool's name without its namespace. */
export type Route = { id: string; operation: "query" | "mutation"; parents: Field[]; field: Field };

/** Every root field, and the nested fields that are worth a tool of their own. */
export function findRoutes(schema: GraphQLSchema): Route[] {
  const [query, mutation] = [schema.getQueryType(), schema.getMutationType()];
  return [...(query ? queryRoutes(query, [query, mutation]) : []), ...(mutation ? mutationRoutes(mutation, []) : [])];
}

function toRoute(operation: Route["operation"], parents: Field[], field: Field): Route {
  return { id: [...parents, field].map(({ name }) => name).join("_"), operation, parents, field };
}

/** The fields of a type are offered once, under its nearest lookup, and again under a root field such as `viewer`. */
function queryRoutes(root: GraphQLNamedType, roots: unknown[]): Route[] {
  const routes = fieldsOf(root)
    .filter((field) => !roots.includes(typeOf(field)))
    .map((field) => toRoute("query", [], field));
  const expanded = new Set<unknown>(roots);
  // The list grows while it is read, so nearer lookups come first.
  for (const { parents, field } of routes) {
    const type = typeOf(field);
    if (field.deprecationReason || !isSingleObject(field) || parents.length + 2 > MAX_DEPTH) continue;
    if (parents.length > 0 && !needsArguments(field)) continue;
    if (field.args.length > 0) {
      if (expanded.has(type)) continue;
      expanded.add(type);
    }
    for (const child of fieldsOf(type)) {
      const isUseful = isLeaf(child) ? needsArguments(child) : child.args.length > 0;
      if (isUseful && !child.deprecationReason && !roots.includes(typeOf(child)))
        routes.push(toRoute("query", [...parents, field], child));
    }
  }
  return routes;
}

/** A field that only groups mutations is no tool, because selecting its fields would run them. */
function mutationRoutes(type: GraphQLNamedType, parents: Field[]): Route[] {
  return fieldsOf(type).flatMap((field) => {
    const inner = typeOf(field);
    const isGroup =
      isObjectType(inner) &&
      !findId(inner) &&
      (/Mutations?$/.test(inner.name) || (field.args.length === 0 && fieldsOf(inner).some(needsArguments)));
    if (!isGroup) return toRoute("mutation", parents, field);
    return parents.length + 2 > MAX_DEPTH || inner === type ? [] : mutationRoutes(inner, [...parents, field]);
  });
}
