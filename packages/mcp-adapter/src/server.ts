import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server, type Tool } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { failure } from "@toolrail/error-shape";
import { type Gateway, modelTools, type Policy, type Result } from "@toolrail/gateway";
import { askPerson, canElicit, takeAnswer } from "./elicit.ts";

/** How a gateway is served. */
export type McpOptions = {
  /** Whose keys and tokens the client uses. `local` by default. */
  caller?: string;
  /** Applies as well as the gateway's own. */
  policy?: Policy;
  /** The version that the server reports. */
  version?: string;
};

/** An MCP server for one connection, of any protocol revision, that offers a gateway's tools. */
export function createMcpServer(gateway: Gateway, { caller, policy, version = "0.0.0" }: McpOptions = {}): Server {
  // The SDK's high-level server would check arguments itself, and answer in words other than our error shape.
  const server = new Server({ name: "toolrail", version }, { capabilities: { tools: {} } });

  server.setRequestHandler("tools/list", async () => {
    const found = await gateway.namespaces({ caller, policy });
    // With a broken catalog the tools are still listed, so that using one tells what is wrong.
    const namespaces = (found.ok && found.data) || [];
    const tools = modelTools.map(({ name, description, input, isReadOnly }) => ({
      name,
      description: description(namespaces),
      inputSchema: input as Tool["inputSchema"],
      ...(isReadOnly && { annotations: { readOnlyHint: true } }),
    }));
    return { tools };
  });

  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    const tool = modelTools.find(({ name }) => name === params.name);
    if (!tool) throw unknownTool(params.name);
    const context = { caller, policy, signal: mcpReq.signal };
    const refusal = await takeAnswer(gateway, mcpReq, context);
    const result = refusal ?? (await tool.run(gateway, params.arguments, context));
    return (canElicit(server, mcpReq) && (await askPerson(gateway, result))) || toToolResult(result);
  });

  return server;
}

/** Serves a gateway on this process's standard input and output, until the client closes them. */
export function serveOverStdio(gateway: Gateway, options?: McpOptions): { close(): Promise<void> } {
  return serveStdio(() => createMcpServer(gateway, options));
}

function toToolResult(result: Result): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(result) }], ...(!result.ok && { isError: true }) };
}

/** The protocol wants an error of its own here, not a tool result. */
function unknownTool(name: string): ProtocolError {
  const names = modelTools.map((tool) => tool.name).join(", ");
  const nextStep = `Use one of ${names}. To run a catalog tool, give its name as the tool of call.`;
  const { error } = failure("UNKNOWN_TOOL", `There is no MCP tool named ${name.slice(0, 100)}`, nextStep);
  return new ProtocolError(ProtocolErrorCode.InvalidParams, `${error.message}. ${nextStep}`, error);
}
