import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server, type Tool } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { type Failure, failure } from "@toolrail/error-shape";
import { type Context, type Gateway, modelTools, type Result, type Selection } from "@toolrail/gateway";
import { callDirect } from "./direct/calling.ts";
import { listDirect } from "./direct/listing.ts";
import { askPerson, canElicit, takeAnswer } from "./elicit.ts";

/** How a gateway is served. */
export type McpOptions = {
  /** Whose keys and tokens the client uses. `local` by default. */
  caller?: string;
  /** Applies as well as the gateway's own. */
  policy?: Context["policy"];
  /** Whether the client's own dialog may confirm a call. If not, it waits for an operator. True by default. */
  elicit?: boolean;
  /** All other tools are unknown to the client. */
  selection?: Selection;
  /** Lists the tools under their own names, in place of `search`, `call` and the rest. */
  direct?: boolean;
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
    const { caller, policy, selection, direct } = current();
    const own = { caller, policy, selection };
    if (direct) {
      const listed = await listDirect(gateway, own);
      if (!listed.ok) throw protocolError(ProtocolErrorCode.InternalError, listed);
      return { tools: listed.data ?? [] };
    }
    const found = await gateway.namespaces(own);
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
    const { caller, policy, selection, direct, elicit = true } = current();
    const context = { caller, policy, selection, signal: mcpReq.signal };
    const refusal = elicit ? await takeAnswer(gateway, mcpReq, context) : undefined;
    const result = refusal ?? (await (direct ? runDirect : run)(gateway, params, context));
    return (elicit && canElicit(server, mcpReq) && (await askPerson(gateway, result))) || toToolResult(result);
  });

  return server;
}

/** Serves a gateway on this process's standard input and output, until the client closes them. */
export function serveOverStdio(gateway: Gateway, options?: McpOptions): { close(): Promise<void> } {
  return serveStdio(() => createMcpServer(gateway, options));
}

type Params = { name: string; arguments?: Record<string, unknown> };

function run(gateway: Gateway, params: Params, context: Context): Promise<Result> {
  const tool = modelTools.find(({ name }) => name === params.name);
  if (!tool) throw unknownTool(params.name);
  return tool.run(gateway, params.arguments, context);
}

async function runDirect(gateway: Gateway, { name, arguments: sent = {} }: Params, context: Context): Promise<Result> {
  const result = await callDirect(gateway, name, sent, context);
  if (result.ok || result.error.code !== "UNKNOWN_TOOL" || result.error.received !== name) return result;
  const error = { ...result.error, next_step: "Use a tool from the list." };
  throw protocolError(ProtocolErrorCode.InvalidParams, { ok: false, error });
}

function toToolResult(result: Result): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(result) }], ...(!result.ok && { isError: true }) };
}

/** The protocol wants an error of its own here, not a tool result. */
function unknownTool(name: string): ProtocolError {
  const names = modelTools.map((tool) => tool.name).join(", ");
  const nextStep = `Use one of ${names}. To run a catalog tool, give its name as the tool of call.`;
  const unknown = failure("UNKNOWN_TOOL", `There is no MCP tool named ${name.slice(0, 100)}`, nextStep);
  return protocolError(ProtocolErrorCode.InvalidParams, unknown);
}

function protocolError(code: ProtocolErrorCode, { error }: Failure): ProtocolError {
  return new ProtocolError(code, `${error.message}. ${error.next_step}`, error);
}
