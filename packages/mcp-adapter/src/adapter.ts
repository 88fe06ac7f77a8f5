import { isRecord } from "@toolrail/error-shape";
import type { Adapter, Loaded, Problem } from "@toolrail/schema-core";
import * as v from "valibot";
import { type McpService, mcpServer, serversIn } from "./source/format.ts";

const ONLY_FOR_APIS = ["base_url", "origins", "idempotency", "refresh_from", "cookies"] as const;

const stored = () => import("./source/stored-listing.ts");
const withoutTools = (problem: Problem): Loaded => ({ tools: [], files: [], problems: [problem] });

/**
 * The adapter for a schema file's `mcp` key. It loads the MCP client only when a file needs it.
 *
 * @example
 * const service = await readSchemaFile(await readDocument("files.yaml"), [mcpAdapter]);
 */
export const mcpAdapter: Adapter<McpService> = {
  key: "mcp",
  title: "an MCP server",
  format: mcpServer,
  pathFields: ["cwd"],
  settings: { trust_hints: v.optional(v.boolean()) },
  unsupportedKeys: ({ mcp }) =>
    mcp && "url" in mcp ? [...ONLY_FOR_APIS] : [...ONLY_FOR_APIS, "auth", "headers", "tls"],
  // Looking at a file or a folder must not run the program that it names.
  async importer(file) {
    const message = "names an MCP server, which is started only once this file is added by its own name";
    return withoutTools({ severity: "warning", file, message });
  },
  live: {
    importer: async (...given) => (await stored()).importListing(...given),
    storedTools: async (...given) => (await stored()).readStoredTools(...given),
  },
  executor: async ({ credentials, env }) =>
    (await import("./source/executor.ts")).createMcpExecutor({ credentials, env }),
  detect: async (input, host) =>
    input.kind === "path" ? undefined : (await import("./add/detect.ts")).detectMcp(input, host),
  refresh: async (request, host) => (await stored()).refreshListing(request, host),
  standalone: {
    matches: (value) => isRecord(value) && !("namespace" in value) && serversIn(value) !== undefined,
    async load({ file }) {
      const message = "is a client's list of MCP servers, which only toolrail add takes";
      return withoutTools({ severity: "error", file, message });
    },
  },
};
