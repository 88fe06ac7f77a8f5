import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { declined, type Gateway } from "@toolrail/gateway";
import { canElicit, recordAnswer, requestConfirmation, requestLogin } from "./elicit.ts";
import { instructions, loadInstructions } from "./instructions.ts";
import { serveLibrary } from "./library.ts";
import { checkMcpOptions, type McpOptions } from "./options.ts";
import { withProgress } from "./progress.ts";
import { GroupingStdioTransport } from "./stdio.ts";
import { listTools, runTool, toToolResult } from "./tools.ts";

/**
 * Creates an MCP server for one connection, of any protocol revision. If `options` is a function, it is called for each
 * request.
 *
 * @example
 * await createMcpServer(gateway, { caller: "ada" }).connect(transport);
 */
export function createMcpServer(gateway: Gateway, options: McpOptions | (() => McpOptions) = {}): Server {
  const current = () => checkMcpOptions(typeof options === "function" ? options() : options);
  return buildServer(gateway, current, instructions(current()));
}

/** `createMcpServer` with instructions that name the APIs, for which it has to read the catalog. */
export async function openMcpServer(gateway: Gateway, current: () => McpOptions): Promise<Server> {
  return buildServer(gateway, current, await loadInstructions(gateway, current()));
}

function buildServer(gateway: Gateway, current: () => McpOptions, instructions: string): Server {
  const { version = "0.0.0" } = current();
  // The SDK's high-level server would validate arguments itself, and report errors in its own format instead of ours.
  const server = new Server(
    { name: "toolrail", version },
    { capabilities: { tools: {}, resources: {}, prompts: {} }, instructions },
  );
  serveLibrary(server, gateway, () => {
    const { caller, policy, selection } = current();
    return { caller, policy, selection };
  });

  server.setRequestHandler("tools/list", async () => ({ tools: await listTools(gateway, current()) }));

  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    const { caller, policy, selection, direct, forceSignal, elicit = true } = current();
    const context = { caller, policy, selection, forceSignal, signal: mcpReq.signal };
    const answer = elicit ? await recordAnswer(gateway, mcpReq, context) : undefined;
    if (answer === "refused") return toToolResult(declined());
    // After a dismissed dialog, the client is not asked again: the call stays pending until an operator answers.
    const willAsk = elicit && answer !== "dismissed" && canElicit(server, mcpReq);
    const result = await withProgress(mcpReq._meta?.progressToken, mcpReq.notify, (onProgress) =>
      runTool(gateway, params, { willAsk, onProgress, ...context }, direct),
    );
    const question = willAsk && (await requestConfirmation(gateway, result));
    return question || requestLogin(server, mcpReq, result) || toToolResult(result);
  });

  return server;
}

/**
 * Serves a gateway on this process's standard input and output, until the client closes them.
 *
 * @example
 * serveOverStdio(openHome().gateway);
 */
export function serveOverStdio(gateway: Gateway, options?: McpOptions): { close(): Promise<void> } {
  const checked = checkMcpOptions(options ?? {});
  return serveStdio(() => openMcpServer(gateway, () => checked), { transport: new GroupingStdioTransport() });
}
