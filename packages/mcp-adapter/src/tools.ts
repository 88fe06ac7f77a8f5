import {
  type CallToolResult,
  type ContentBlock,
  isSpecType,
  ProtocolError,
  ProtocolErrorCode,
  type Tool,
} from "@modelcontextprotocol/server";
import { type Failure, failure } from "@toolrail/error-shape";
import { type Context, type Gateway, modelTools, type Result, searchDocsTool } from "@toolrail/gateway";
import { callDirect } from "./direct/calling.ts";
import { listDirect } from "./direct/listing.ts";

type Listing = Pick<Context, "caller" | "policy" | "selection"> & { direct?: boolean };

/** What a client is offered, on either line of the SDK. */
export async function listTools(gateway: Gateway, { caller, policy, selection, direct }: Listing): Promise<Tool[]> {
  const own = { caller, policy, selection };
  if (direct) {
    const listed = await listDirect(gateway, own);
    if (!listed.ok) throw protocolError(ProtocolErrorCode.InternalError, listed);
    return listed.data ?? [];
  }
  const found = await gateway.namespaces(own);
  // With a broken catalog the tools are still listed, so that using one tells what is wrong.
  const namespaces = (found.ok && found.data) || [];
  const documents = await gateway.library.documents(own);
  const offered = documents.ok && documents.data?.length ? [...modelTools, searchDocsTool] : modelTools;
  return offered.map(({ name, description, input, isReadOnly }) => ({
    name,
    description: description(namespaces),
    inputSchema: input as Tool["inputSchema"],
    ...(isReadOnly && { annotations: { readOnlyHint: true } }),
  }));
}

type Params = { name: string; arguments?: Record<string, unknown> };

export function runTool(gateway: Gateway, params: Params, context: Context, direct = false): Promise<Result> {
  if (direct) return runDirect(gateway, params, context);
  const tool = [...modelTools, searchDocsTool].find(({ name }) => name === params.name);
  if (!tool) throw unknownTool(params.name);
  return tool.run(gateway, params.arguments, context);
}

async function runDirect(gateway: Gateway, { name, arguments: sent = {} }: Params, context: Context): Promise<Result> {
  const result = await callDirect(gateway, name, sent, context);
  if (result.ok || result.error.code !== "UNKNOWN_TOOL" || result.error.received !== name) return result;
  const error = { ...result.error, next_step: "Use a tool from the list." };
  throw protocolError(ProtocolErrorCode.InvalidParams, { ok: false, error });
}

/** The result as JSON text, then its images and the like as blocks. One that a client would refuse stays in the text. */
export function toToolResult(result: Result): CallToolResult {
  if (!result.ok) return { content: [{ type: "text", text: JSON.stringify(result) }], isError: true };
  const { content = [], ...rest } = result;
  const blocks = content.filter((block) => isSpecType.ContentBlock(block)) as ContentBlock[];
  const others = content.filter((block) => !isSpecType.ContentBlock(block));
  const text = JSON.stringify({ ...rest, ...(others.length > 0 && { content: others }) });
  return { content: [{ type: "text", text }, ...blocks] };
}

/** The protocol wants an error of its own here, not a tool result. */
function unknownTool(name: string): ProtocolError {
  const names = modelTools.map((tool) => tool.name).join(", ");
  const nextStep = `Use one of ${names}. To run a catalog tool, give its name as the tool of call.`;
  const unknown = failure("UNKNOWN_TOOL", `There is no MCP tool named ${name.slice(0, 100)}`, nextStep);
  return protocolError(ProtocolErrorCode.InvalidParams, unknown);
}

export function protocolError(code: ProtocolErrorCode, { error }: Failure): ProtocolError {
  return new ProtocolError(code, `${error.message}. ${error.next_step}`, error);
}
