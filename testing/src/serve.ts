import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type OutgoingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export type Recorded = { method: string; url: string; headers: IncomingHttpHeaders; body: string; bytes: Buffer };
export type Reply = { status?: number; headers?: OutgoingHttpHeaders; json?: unknown; body?: string | Uint8Array };

/** Returns a reply, or nothing to keep `response` for itself (to hang, stream or cut the connection). */
type Handler = (request: Recorded, response: ServerResponse) => Reply | undefined | Promise<Reply | undefined>;

/** A real HTTP server on loopback that records its requests, closed when the running test ends. */
export async function serve(handler: Handler = () => ({ json: {} })): Promise<{ url: string; requests: Recorded[] }> {
  const requests: Recorded[] = [];
  const server = createServer(async (incoming, response) => {
    const bytes = await buffer(incoming).catch(() => undefined);
    if (!bytes) return;
    const { method = "", url = "", headers } = incoming;
    const request = { method, url, headers, bytes, body: bytes.toString() };
    requests.push(request);
    const reply = await handler(request, response);
    if (!reply) return;
    const isJson = reply.json !== undefined;
    response.writeHead(reply.status ?? 200, {
      ...(isJson && { "content-type": "application/json" }),
      ...reply.headers,
    });
    response.end(isJson ? JSON.stringify(reply.json) : reply.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
