import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server, type Tool } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { failure } from "@toolrail/error-shape";
import { type Context, type Gateway, modelTools, type Result } from "@toolrail/gateway";
import { askPerson, canElicit, takeAnswer } from "./elicit.ts";

/** How a gateway is served. */
export type McpOptions = {
  /** Whose keys and tokens the client uses. `local` by default. */
  caller?: string;
  /** Applies as well as the gateway's own. */
  policy?: Context["policy"];
  /** Whether the client's own dialog may confirm a call. If not, it waits for an operator. True by default. */
  elicit?: boolean;
  /** The version that the server reports. */
  version?: string;
};

/** An MCP server for one connection, of any protocol revision. Options given as a function are asked for at each request. */
export function createMcpServer(gateway: Gateway, options: McpOptions | (() => McpOptions) = {}): Server {
  const current = typeof options === "function" ? options : () => options;
  const { version = "0.0.0" } = current();
  // The SDK's high-level server would check arguments itself, and answer in words other than our error shape.
  const server = new Server({ name: "toolrail", version }, { capabilities: { tools: {} } });

  server.setRequestHandler("tools/list", async () => {
    const { caller, policy } = current();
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
    const { caller, policy, elicit = true } = current();
    const context = { caller, policy, signal: mcpReq.signal };
    const refusal = elicit ? await takeAnswer(gateway, mcpReq, context) : undefined;
    const result = refusal ?? (await tool.run(gateway, params.arguments, context));
    return (elicit && canElicit(server, mcpReq) && (await askPerson(gateway, result))) || toToolResult(result);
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
