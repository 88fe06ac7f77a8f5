import type { Adapter } from "@toolrail/schema-core";
import * as v from "valibot";
import { type FlowMcpService, serverParams } from "./settings.ts";

/**
 * The adapter for a schema file's `flowmcp` key. It loads the rest of this package only when a file needs it.
 *
 * @example
 * const { tools } = await loadSchemaFile(await readDocument("weather.yaml"), [flowMcpAdapter]);
 */
export const flowMcpAdapter: Adapter<FlowMcpService> = {
  key: "flowmcp",
  title: "a FlowMCP schema",
  settings: { server_params: v.optional(serverParams) },
  unsupportedKeys: () => ["cookies"],
  importer: async (file, service) => (await import("./load.ts")).flowMcpImporter(file, service),
  executor: async ({ http }) => (await import("./executor.ts")).createFlowMcpExecutor({ http: await http() }),
  detect: async (input, host) =>
    input.kind === "path" ? (await import("./add.ts")).detectFlowMcp(input.location, host) : undefined,
  refresh: async (request, host) => (await import("./add.ts")).refreshFlowMcp(request, host),
  // A parameter that no tool uses yet is listed too, because a refresh can bring a tool that does.
  credentialTargets: ({ server_params = {}, base_url, origins }) =>
    Object.values(server_params).flatMap(({ env, origins: allowed = origins ?? [] }) =>
      (base_url ? [base_url] : ["", ...allowed]).map((url) => ({ variable: env, url })),
    ),
};
