import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { loginFailed } from "./issuer.ts";

/** Listens on 127.0.0.1 for the browser's return (RFC 8252). Port 0 is any free port. */
export async function listenForRedirect(port: number, signal: AbortSignal) {
  const server = createServer();
  await once(server.listen(port, "127.0.0.1"), "listening").catch(() => {
    throw loginFailed(`port ${port} cannot be listened on`, "Free it, or change redirect_port in the schema file.");
  });
  const uri = `http://127.0.0.1:${(server.address() as AddressInfo).port}/callback`;
  const returned = new Promise<URLSearchParams>((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
    server.on("request", ({ url = "" }: IncomingMessage, response: ServerResponse) => {
      if (!url.startsWith("/callback?")) return void response.writeHead(404).end();
      response.writeHead(200, { "content-type": "text/plain; charset=utf-8", connection: "close" });
      response.end("You can close this page. The result is in your terminal.\n", () =>
        resolve(new URL(url, uri).searchParams),
      );
    });
  });
  // The sign-in may fail before anything awaits this.
  returned.catch(() => {});
  return { uri, returned, close: () => server.close().closeAllConnections() };
}
