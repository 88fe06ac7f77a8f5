import { flowMcpAdapter } from "@toolrail/flowmcp-adapter/adapter";
import { graphqlAdapter } from "@toolrail/graphql-adapter/adapter";
import { mcpAdapter } from "@toolrail/mcp-adapter/adapter";
import { openApiAdapter } from "@toolrail/openapi-adapter/adapter";
import type { Adapter } from "@toolrail/schema-core";

/** The kinds of source that every home knows. */
export const BUILT_IN_ADAPTERS: readonly Adapter[] = [openApiAdapter, flowMcpAdapter, graphqlAdapter, mcpAdapter];
