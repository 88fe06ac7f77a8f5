import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingHttpHeaders, type OutgoingHttpHeaders, type ServerResponse } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { certificate } from "./certificate.ts";

export type Recorded = { method: string; url: string; headers: IncomingHttpHeaders; body: string; bytes: Buffer };
export type Reply = { status?: number; headers?: OutgoingHttpHeaders; json?: unknown; body?: string | Uint8Array };

/** Returns a reply, or nothing to keep `response` for itself (to hang, stream or cut the connection). */
type Handler = (request: Recorded, response: ServerResponse) => Reply | undefined | Promise<Reply | undefined>;

/** A real HTTP server on loopback that records its requests, closed when the running test ends. */
export async function serve(
  handler: Handler = () => ({ json: {} }),
  { isSecure = false } = {},
): Promise<{ url: string; requests: Recorded[] }> {
  const requests: Recorded[] = [];
  const server = isSecure
    ? createSecureServer({ cert: readFileSync(certificate("server")), key: readFileSync(certificate("server-key")) })
    : createServer();
  server.on("request", async (incoming, response) => {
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
  return { url: `${isSecure ? "https" : "http"}://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
