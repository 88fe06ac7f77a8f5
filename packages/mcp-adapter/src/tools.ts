import {
  type CallToolResult,
  type ContentBlock,
  isSpecType,
  ProtocolError,
  ProtocolErrorCode,
  type Tool,
} from "@modelcontextprotocol/server";
import { type Failure, failure } from "@toolrail/error-shape";
import {
  type Context,
  callDirectTool,
  type DirectTool,
  type Gateway,
  listDirectTools,
  modelTools,
  type Result,
  searchDocsTool,
} from "@toolrail/gateway";
import { stringifyFields } from "@toolrail/schema-core/calls";

/** What a client puts before each tool's name, when the server has the name that `--print-config` gives it. */
const CLIENT_PREFIX = "mcp__toolrail__";
/** The tools through which a model uses the catalog, unless tools are listed directly. */
export const GATEWAY_TOOLS = [...modelTools, searchDocsTool];

type Listing = Pick<Context, "caller" | "policy" | "selection"> & { direct?: boolean };

/** Lists the tools that a client is offered. Both major versions of the SDK use it. */
export async function listTools(gateway: Gateway, { caller, policy, selection, direct }: Listing): Promise<Tool[]> {
  const own = { caller, policy, selection };
  if (direct) {
    const listed = await listDirect(gateway, own);
    if (!listed.ok) throw protocolError(ProtocolErrorCode.InternalError, listed);
    return listed.data ?? [];
  }
  const found = await gateway.namespaces(own);
  // With a broken catalog the tools are still listed, so that calling one reports what is wrong.
  const namespaces = (found.ok && found.data) || [];
  const documents = await gateway.library.documents(own);
  const offered = documents.ok && documents.data?.length ? GATEWAY_TOOLS : modelTools;
  return offered.map(({ name, description, input, isReadOnly }) => ({
    name,
    description: description(namespaces),
    inputSchema: input as Tool["inputSchema"],
    ...(isReadOnly && { annotations: { readOnlyHint: true } }),
  }));
}

/** Lists the caller's tools as MCP tools under their own names, or says why clients would refuse them. */
export async function listDirect(gateway: Gateway, context?: Context): Promise<Result<Tool[]>> {
  const listed = await listDirectTools(gateway, context, CLIENT_PREFIX);
  return listed.ok ? { ok: true, data: listed.data?.map(toMcpTool) } : listed;
}

function toMcpTool({ name, description, input, effect }: DirectTool): Tool {
  const tool = { name, description, inputSchema: input as Tool["inputSchema"] };
  if (!effect) return name === "next" ? { ...tool, annotations: { readOnlyHint: true } } : tool;
  const isRead = effect === "read";
  return {
    ...tool,
    annotations: {
      readOnlyHint: isRead,
      destructiveHint: effect === "destructive",
      idempotentHint: isRead,
      openWorldHint: true,
    },
  };
}

type Params = { name: string; arguments?: Record<string, unknown> };

export function runTool(gateway: Gateway, params: Params, context: Context, direct = false): Promise<Result> {
  if (direct) return runDirect(gateway, params, context);
  const tool = GATEWAY_TOOLS.find(({ name }) => name === params.name);
  if (!tool) throw unknownTool(params.name);
  return tool.run(gateway, params.arguments, context);
}

async function runDirect(gateway: Gateway, { name, arguments: sent = {} }: Params, context: Context): Promise<Result> {
  const result = await callDirectTool(gateway, name, sent, context);
  if (result.ok || result.error.code !== "UNKNOWN_TOOL" || result.error.received !== name) return result;
  const error = { ...result.error, next_step: "Use a tool from the list." };
  throw protocolError(ProtocolErrorCode.InvalidParams, { ok: false, error });
}

/** Converts a result to JSON text, followed by its images and other content blocks. An invalid block stays in the text. */
export function toToolResult(result: Result): CallToolResult {
  if (!result.ok) return { content: [{ type: "text", text: JSON.stringify(result) }], isError: true };
  // A copy of the result would parse data that is still text.
  if (!result.content) return { content: [{ type: "text", text: stringifyFields(result) }] };
  const { content, ...rest } = result;
  const blocks = content.filter((block) => isSpecType.ContentBlock(block)) as ContentBlock[];
  const others = content.filter((block) => !isSpecType.ContentBlock(block));
  const text = stringifyFields(others.length > 0 ? { ...rest, content: others } : rest);
  return { content: [{ type: "text", text }, ...blocks] };
}

/** MCP requires a protocol error for an unknown tool, not a tool result. */
function unknownTool(name: string): ProtocolError {
  const names = modelTools.map((tool) => tool.name).join(", ");
  const nextStep = `Use one of ${names}. To run a catalog tool, give its name as the tool of call.`;
  const unknown = failure("UNKNOWN_TOOL", `There is no MCP tool named ${name.slice(0, 100)}`, nextStep);
  return protocolError(ProtocolErrorCode.InvalidParams, unknown);
}

export function protocolError(code: ProtocolErrorCode, { error }: Failure): ProtocolError {
  return new ProtocolError(code, `${error.message}. ${error.next_step}`, error);
}
