import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { type Context, declined, type Gateway, type Selection } from "@toolrail/gateway";
import { askPerson, canElicit, takeAnswer } from "./elicit.ts";
import { serveLibrary } from "./library.ts";
import { checkMcpOptions } from "./options.ts";
import { withProgress } from "./progress.ts";
import { listTools, runTool, toToolResult } from "./tools.ts";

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
  /** Cuts off writes that have been sent, as when the process must end. A client's cancellation lets them finish. */
  forceSignal?: AbortSignal;
  /** The version that the server reports. */
  version?: string;
};

/** An MCP server for one connection, of any protocol revision. Options given as a function are asked for at each request. */
export function createMcpServer(gateway: Gateway, options: McpOptions | (() => McpOptions) = {}): Server {
  const current = () => checkMcpOptions(typeof options === "function" ? options() : options);
  const { version = "0.0.0" } = current();
  // The SDK's high-level server would check arguments itself, and answer in words other than our error shape.
  const server = new Server({ name: "toolrail", version }, { capabilities: { tools: {}, resources: {}, prompts: {} } });
  serveLibrary(server, gateway, () => {
    const { caller, policy, selection } = current();
    return { caller, policy, selection };
  });

  server.setRequestHandler("tools/list", async () => ({ tools: await listTools(gateway, current()) }));

  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    const { caller, policy, selection, direct, forceSignal, elicit = true } = current();
    const context = { caller, policy, selection, forceSignal, signal: mcpReq.signal };
    const answer = elicit ? await takeAnswer(gateway, mcpReq, context) : undefined;
    if (answer === "refused") return toToolResult(declined());
    // After a dismissed dialog the request goes on waiting, and its result says for whom.
    const willAsk = elicit && answer !== "dismissed" && canElicit(server, mcpReq);
    const result = await withProgress(mcpReq._meta?.progressToken, mcpReq.notify, (onProgress) =>
      runTool(gateway, params, { ...context, willAsk, onProgress }, direct),
    );
    return (willAsk && (await askPerson(gateway, result))) || toToolResult(result);
  });

  return server;
}

/** Serves a gateway on this process's standard input and output, until the client closes them. */
export function serveOverStdio(gateway: Gateway, options?: McpOptions): { close(): Promise<void> } {
  checkMcpOptions(options ?? {});
  return serveStdio(() => createMcpServer(gateway, options));
}
