import { existsSync } from "node:fs";
import { type Failure, failure } from "@toolrail/error-shape";
import type { Gateway } from "@toolrail/gateway";
import { checkMcpOptions, listDirect, type McpOptions, serveOverStdio } from "@toolrail/mcp-adapter";
import type { HomePaths } from "./paths.ts";

/** An MCP server whose options have been checked. */
export type HomeMcp = {
  /** Serves on this process's standard input and output. Closing it cancels the calls under way. */
  serve(): { close(): Promise<void> };
  /** Describes each of this caller's writes whose outcome is not settled. */
  unsettled(): Promise<string[]>;
};

export async function homeMcp(
  gateway: Gateway,
  paths: HomePaths,
  options: McpOptions,
): Promise<{ ok: true; data: HomeMcp } | Failure> {
  const refusal = await checkHasTools(gateway, checkMcpOptions(options));
  if (refusal) return refusal;
  async function unsettled(): Promise<string[]> {
    if (!existsSync(paths.data)) return [];
    const found = await gateway.operator.history({ caller: options.caller ?? "local", unsettled: true });
    const writes = (found.ok && found.data) || [];
    return writes.map(
      ({ write_id, tool, state }) => `${write_id} (${tool}) is ${state}; see toolrail history --unsettled`,
    );
  }
  return { ok: true, data: { serve: () => serveOverStdio(gateway, options), unsettled } };
}

/** Fails for a selection that is misspelt or cannot be listed, which a client would show as a server with no tools. */
async function checkHasTools(
  gateway: Gateway,
  { policy, selection, direct }: McpOptions,
): Promise<Failure | undefined> {
  if (selection === undefined && !direct) return undefined;
  const found = await gateway.namespaces({ policy, selection });
  if (!found.ok) return found;
  if (found.data?.length === 0) {
    const message = selection ? `The selection ${selection} matches no tool` : "There is no tool to list";
    return failure("INVALID_CONFIG", message, "Run toolrail doctor.");
  }
  const listed = direct && (await listDirect(gateway, { policy, selection }));
  return listed && !listed.ok ? listed : undefined;
}
