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
import { formFor, readAnswer, showsForms } from "./elicit.ts";
import { checkMcpOptions } from "./options.ts";
import { withProgress } from "./progress.ts";
import type { McpOptions } from "./server.ts";
import { listTools, runTool, toToolResult } from "./tools.ts";

const PREFIX = "toolrail_";
const ANSWER_MS = 10 * 60 * 1000;

type Extra = RequestHandlerExtra<ServerRequest, ServerNotification>;
type Handler = (request: { method: string; params?: { cursor?: string } }, extra: Extra) => Promise<unknown>;
type Options = Omit<McpOptions, "version">;

/**
 * Adds a gateway's tools to a server on the SDK's 1.x line, before it connects. Where the server has a tool of the same
 * name, ours is `toolrail_NAME`. Options given as a function are asked for at each request, with its `authInfo`.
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

  async function offered(extra: Extra) {
    const [tools, taken] = [
      await listTools(gateway, optionsFor(extra)),
      await namesFrom(ownHandler("tools/list"), extra),
    ];
    return tools.map((tool) => ({ tool, name: taken.has(tool.name) ? PREFIX + tool.name : tool.name }));
  }

  const list: Handler = async (request, extra) => {
    const own = ((await ownHandler("tools/list")?.(request, extra)) ?? { tools: [] }) as ListToolsResult;
    // Ours come once, on the first page.
    const added = request.params?.cursor ? [] : await offered(extra);
    return { ...own, tools: [...own.tools, ...added.map(({ tool, name }) => ({ ...tool, name }))] };
  };

  const call: Handler = async (request, extra) => {
    const { params } = CallToolRequestSchema.parse(request);
    const own = ownHandler("tools/call");
    // Whatever is wrong with the gateway, the server's own tools must still work.
    const ours = (await offered(extra).catch(() => [])).find(({ name }) => name === params.name);
    if (own && !ours) return own(request, extra);

    const { caller, policy, selection, direct, forceSignal, elicit = true } = optionsFor(extra);
    // A dialog that times out or fails has not been answered, like one that is dismissed.
    const confirm = (question: Question) =>
      server
        .elicitInput(formFor(question), { relatedRequestId: extra.requestId, signal: extra.signal, timeout: ANSWER_MS })
        .then(readAnswer, () => undefined);
    const canAsk = elicit && showsForms(server.getClientCapabilities());
    const context = { caller, policy, selection, forceSignal, signal: extra.signal, ...(canAsk && { confirm }) };
    const result = await withProgress(params._meta?.progressToken, extra.sendNotification, (onProgress) =>
      runTool(gateway, { ...params, name: ours?.tool.name ?? params.name }, { ...context, onProgress }, direct),
    );
    return toToolResult(result);
  };

  const ownHandler = interpose(
    server,
    new Map([
      ["tools/list", list],
      ["tools/call", call],
    ]),
  );
}

/**
 * Puts `handlers` in front of a server's own, whether those are set before or after, and gives the way to its own. The
 * SDK has no public way: it keeps one handler a method, and `registerTool` answers bad arguments in words of its own.
 */
function interpose(server: Server, handlers: Map<string, Handler>): (method: string) => Handler | undefined {
  const { _requestHandlers: table } = server as unknown as { _requestHandlers: Map<string, Handler> };
  const own = table.get.bind(table);
  table.get = (method) => handlers.get(method) ?? own(method);
  return own;
}

async function namesFrom(list: Handler | undefined, extra: Extra): Promise<Set<string>> {
  const names = new Set<string>();
  let cursor: string | undefined;
  do {
    const page = (await list?.({ method: "tools/list", params: { cursor } }, extra)) as ListToolsResult | undefined;
    for (const { name } of page?.tools ?? []) names.add(name);
    cursor = page?.nextCursor;
  } while (cursor);
  return names;
}
