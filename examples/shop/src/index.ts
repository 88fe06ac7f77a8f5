import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { createApp } from "./app.ts";

/** A running shop. Its OpenAPI document is at `${url}/openapi.yaml`. */
export type Shop = { url: string; token: string; close(): Promise<void> };

/** Starts a shop with full stock and no carts or orders on 127.0.0.1, on a free port unless one is given. */
export async function startShop(options: { port?: number; token?: string } = {}): Promise<Shop> {
  const { port = 0, token = "shop-demo-token" } = options;
  // By default the adapter replaces the global Request and Response of the program that embeds the shop.
  const server = createServer(getRequestListener(createApp(token).fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
