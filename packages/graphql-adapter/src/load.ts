import { type Loaded, nameTools } from "@toolrail/schema-core";
import { readText, toProblem } from "@toolrail/schema-core/files";
import { variablesOf } from "@toolrail/schema-core/http";
import type { GraphQLSchema } from "graphql";
import { type GraphqlService, type GraphqlTool, toEndpoint } from "./binding.ts";
import { parseSchema } from "./schema/read.ts";
import { type Draft, generateTool } from "./tools/generate.ts";
import { readOperations } from "./tools/operations.ts";
import { findRoutes, type Route } from "./tools/routes.ts";
import { guessUndo } from "./undo/guess.ts";

const NO_ENDPOINT = {
  reason: "its GraphQL endpoint is not known",
  next_step: "Ask a person to set base_url in its schema file, or to add it again with --base-url.",
};

/** Makes the tools of the schema in `file`. */
export async function importGraphql(file: string, service: GraphqlService): Promise<Loaded> {
  try {
    return loadTools(await parseSchema(readText(file), file), file, service);
  } catch (error) {
    return { tools: [], files: [], problems: [toProblem(error, file)] };
  }
}

/** Makes the tools of a schema that is, or will be, stored in `file`. */
export function loadTools(schema: GraphQLSchema, file: string, service: GraphqlService): Loaded {
  const { namespace, operations, idempotency } = service;
  const { drafts: curated = [], problems = [] } = operations ? readOperations(schema, operations) : {};
  // One of the user's own operations takes the place of a generated tool with its name.
  const routes = findRoutes(schema).filter(({ id }) => !curated.some((draft) => draft.id === id));
  const ids = routes.map(({ id, operation, parents }) => ({ id, identity: `${operation} ${parents.length} ${id}` }));
  const names = nameTools(namespace, [...ids, ...curated.map(({ id }) => id)]);
  const nameByRoute = new Map<Route, string>(routes.map((route, at) => [route, names[at] ?? ""]));
  const guesses = guessUndo(schema, nameByRoute);
  const generated = routes.map((route): Draft => {
    const { undo, selection } = guesses.get(route) ?? {};
    return { ...generateTool(schema, file, route, selection), ...(undo && { undo: [undo] }) };
  });

  const endpoint = toEndpoint(service);
  const requires = [...new Set(endpoint.auth.flatMap(variablesOf))];
  const tools = [...generated, ...curated].map(
    ({ id: _, binding, ...draft }, at): GraphqlTool => ({
      name: names[at] ?? "",
      namespace,
      ...draft,
      ...(requires.length > 0 && { requires }),
      ...(idempotency && binding.operation === "mutation" && { idempotency }),
      ...(!endpoint.base_url && { disabled: NO_ENDPOINT }),
      binding: { kind: "graphql", ...endpoint, ...binding },
    }),
  );
  if (!endpoint.base_url)
    problems.push({ severity: "warning", file, message: "names no endpoint, so give --base-url or set base_url" });
  return { description: schema.description ?? undefined, tools, problems, files: operations ? [operations] : [] };
}
