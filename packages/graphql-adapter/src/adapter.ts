import type { Adapter } from "@toolrail/schema-core";
import { textFormat } from "@toolrail/schema-core/files";
import * as v from "valibot";
import type { GraphqlService } from "./binding.ts";
import { mayBeGraphql } from "./recognize.ts";

/**
 * The adapter for a schema file's `graphql` key. It loads the GraphQL library only when a file or a call needs it.
 *
 * @example
 * const { tools } = await loadSchemaFile(await readDocument("garden.yaml"), [graphqlAdapter]);
 */
export const graphqlAdapter: Adapter<GraphqlService> = {
  key: "graphql",
  title: "a GraphQL API",
  revision: "2",
  settings: { operations: v.optional(textFormat) },
  pathSettings: ["operations"],
  unsupportedKeys: () => ["origins", "server_variables"],
  importer: async (file, service) => (await import("./load.ts")).importGraphql(file, service),
  executor: async ({ http }) => (await import("./run/executor.ts")).createGraphqlExecutor(await http()),
  detect: async (input, host) =>
    mayBeGraphql(input) ? (await import("./add.ts")).detectGraphql(input, host) : undefined,
  refresh: async (request, host) => (await import("./add.ts")).refreshGraphql(request, host),
};
