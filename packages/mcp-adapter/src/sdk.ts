import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import {
  CallToolRequestSchema,
  type ListToolsResult,
  type ServerNotification,
  type ServerRequest,
} from "@modelcontextprotocol/sdk/types.js";
import type { Gateway, Question } from "@toolrail/gateway";
import { buildConfirmForm, readAnswer, supportsForms } from "./elicit.ts";
import { checkMcpOptions, type McpOptions } from "./options.ts";
import { withProgress } from "./progress.ts";
import { GATEWAY_TOOLS, listTools, runTool, toToolResult } from "./tools.ts";

const PREFIX = "toolrail_";
const ANSWER_MS = 10 * 60 * 1000;

type Extra = RequestHandlerExtra<ServerRequest, ServerNotification>;
type Handler = (request: { method: string; params?: { cursor?: string } }, extra: Extra) => Promise<unknown>;
type Options = Omit<McpOptions, "version">;

/**
 * Adds a gateway's tools to a server on version 1.x of the SDK, before it connects. If the server has a tool of the same
 * name, the gateway's becomes `toolrail_NAME`. If `options` is a function, it is called for each request.
 *
 * @example
 * addToolrail(server, gateway, ({ authInfo }) => ({ caller: authInfo?.clientId }));
 */
export function addToolrail(
  target: McpServer | Server,
  gateway: Gateway,
  options: Options | ((extra: Extra) => Options) = {},
): void {
  const server = "server" in target ? target.server : target;
  if (typeof options !== "function") checkMcpOptions(options);
  const optionsFor = (extra: Extra) => (typeof options === "function" ? checkMcpOptions(options(extra)) : options);
  server.registerCapabilities({ tools: {} });

  // The names of the host's own tools. They are read again at each `tools/list`, and after the host announces a change.
  let hostNames: Set<string> | undefined;
  const announceChange = server.sendToolListChanged.bind(server);
  server.sendToolListChanged = () => {
    hostNames = undefined;
    return announceChange();
  };

  const list: Handler = async (request, extra) => {
    const own = ((await hostHandler("tools/list")?.(request, extra)) ?? { tools: [] }) as ListToolsResult;
    // The gateway's tools are added to the first page only.
    if (request.params?.cursor) return own;
    const taken = await listNames(hostHandler("tools/list"), extra);
    hostNames = taken;
    const added = await listTools(gateway, optionsFor(extra));
    const renamed = added.map((tool) => (taken.has(tool.name) ? { ...tool, name: PREFIX + tool.name } : tool));
    return { ...own, tools: [...own.tools, ...renamed] };
  };

  /** Returns the gateway's name for the tool that a client called, or undefined if the tool is not the gateway's. */
  async function findGatewayTool(called: string, extra: Extra): Promise<string | undefined> {
    const { caller, policy, selection, direct } = optionsFor(extra);
    const unprefixed = called.startsWith(PREFIX) ? called.slice(PREFIX.length) : called;
    if (!direct && !GATEWAY_TOOLS.some(({ name }) => name === unprefixed)) return undefined;
    const taken = hostNames ?? (await listNames(hostHandler("tools/list"), extra));
    hostNames = taken;
    if (taken.has(called)) return undefined;
    const name = taken.has(unprefixed) ? unprefixed : called;
    if (!direct) return name === unprefixed ? name : undefined;
    if (name === "next" || name === "undo") return name;
    return (await gateway.definitions({ tool: name }, { caller, policy, selection })).ok ? name : undefined;
  }

  const call: Handler = async (request, extra) => {
    const { params } = CallToolRequestSchema.parse(request);
    const host = hostHandler("tools/call");
    // The host's own tools must work even if the gateway is broken.
    const name = await findGatewayTool(params.name, extra).catch(() => undefined);
    if (host && !name) return host(request, extra);

    const { caller, policy, selection, direct, forceSignal, elicit = true } = optionsFor(extra);
    // A dialog that times out or fails has not been answered, like one that is dismissed.
    const confirm = (question: Question) =>
      server
        .elicitInput(buildConfirmForm(question), {
          relatedRequestId: extra.requestId,
          signal: extra.signal,
          timeout: ANSWER_MS,
        })
        .then(readAnswer, () => undefined);
    const canAsk = elicit && supportsForms(server.getClientCapabilities());
    const context = { caller, policy, selection, forceSignal, signal: extra.signal, ...(canAsk && { confirm }) };
    const result = await withProgress(params._meta?.progressToken, extra.sendNotification, (onProgress) =>
      runTool(gateway, { ...params, name: name ?? params.name }, { ...context, onProgress }, direct),
    );
    return toToolResult(result);
  };

  const hostHandler = intercept(
    server,
    new Map([
      ["tools/list", list],
      ["tools/call", call],
    ]),
  );
}

/**
 * Routes requests to `handlers` instead of the server's own, and returns a function that finds the server's own. The SDK
 * has no public API for this: it keeps one handler per method, and `registerTool` reports bad arguments in its own format.
 */
function intercept(server: Server, handlers: Map<string, Handler>): (method: string) => Handler | undefined {
  const { _requestHandlers: table } = server as unknown as { _requestHandlers: Map<string, Handler> };
  const own = table.get.bind(table);
  table.get = (method) => handlers.get(method) ?? own(method);
  return own;
}

async function listNames(list: Handler | undefined, extra: Extra): Promise<Set<string>> {
  const names = new Set<string>();
  let cursor: string | undefined;
  do {
    const page = (await list?.({ method: "tools/list", params: { cursor } }, extra)) as ListToolsResult | undefined;
    for (const { name } of page?.tools ?? []) names.add(name);
    cursor = page?.nextCursor;
  } while (cursor);
  return names;
}
