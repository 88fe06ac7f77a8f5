import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import type { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { getRequestListener } from "@hono/node-server";
import { ToolrailError } from "@toolrail/error-shape";
import { shareRuns } from "@toolrail/schema-core/calls";
import { prepareServer, type ServerHandler, type ServerOptions } from "./server.ts";

const HEADERS_WAIT_MILLISECONDS = 100;

/** A stream's headers wait briefly for its first event. So a quick MCP answer goes out in one write, and not in two. */
class LateHeadersResponse<Request extends IncomingMessage> extends ServerResponse<Request> {
  override flushHeaders(): void {
    const timer = setTimeout(() => this.writableEnded || super.flushHeaders(), HEADERS_WAIT_MILLISECONDS);
    this.once("close", () => clearTimeout(timer));
  }
}

/** Where to listen. Port 0 takes a free port. */
export type ListenOptions = ServerOptions & { host: string; port: number };

/**
 * Opens a home and serves it with Node's HTTP server. Throws if the settings are unsafe or cannot be read.
 *
 * @example
 * const server = await startServer({ host: "127.0.0.1", port: 8750 });
 * process.once("SIGTERM", server.close);
 */
export async function startServer({ host, port, ...options }: ListenOptions): Promise<ServerHandler & { url: string }> {
  const { serve, trackReply } = await prepareServer(host, options);
  const server = createServer({ ServerResponse: LateHeadersResponse });
  const url = await listen(server, host, port);
  const serving = serve(url);
  // Requests that arrive together go through each step together. They then share the checks of files, and the CPU's caches.
  const together = shareRuns(() => serving, setImmediate);
  const listener = getRequestListener(
    async (request, { incoming }) =>
      (await together()).fetch(request, { address: incoming.socket.remoteAddress, readText: () => readText(incoming) }),
    { overrideGlobalObjects: false },
  );
  server.on("request", (request, response) => {
    trackReply(new Promise((resolve) => response.once("close", resolve)));
    listener(request, response);
  });
  const handler = await serving;
  async function close(): Promise<void> {
    server.close();
    await handler.close().finally(() => server.closeAllConnections());
  }
  return { ...handler, url, close };
}

const UTF_8 = new TextDecoder();

/** `text` of node:stream/consumers, without the cost of its iterator and of a new decoder. */
async function readText(incoming: Readable): Promise<string> {
  const chunks: Buffer[] = [];
  await finished(incoming.on("data", (chunk) => chunks.push(chunk)));
  return UTF_8.decode(Buffer.concat(chunks));
}

/** Starts listening, and gives the URL at which this machine reaches the server. */
async function listen(server: Server, host: string, port: number): Promise<string> {
  // Longer than the 60 s that proxies keep an idle connection, so that none is closed as a request goes out on it.
  server.keepAliveTimeout = 65_000;
  await once(server.listen(port, host), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    const cause = code === "EADDRINUSE" ? "it is in use" : code;
    const message = `Cannot listen on port ${port} of ${host}: ${cause}`;
    throw new ToolrailError("CANNOT_LISTEN", message, "Give another --port or --host.");
  });
  const name = ["0.0.0.0", "::"].includes(host) ? "127.0.0.1" : host;
  return new URL(`http://${isIPv6(name) ? `[${name}]` : name}:${(server.address() as AddressInfo).port}`).origin;
}
