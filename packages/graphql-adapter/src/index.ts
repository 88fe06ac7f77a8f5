export { graphqlAdapter } from "./adapter.ts";
export type { GraphqlBinding, GraphqlService, GraphqlTool } from "./binding.ts";
export { createGraphqlExecutor } from "./run/executor.ts";
