import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { startShop } from "@toolrail/example-shop";
import { flowMcpSchema, serve } from "@toolrail/testing";
import { connectMcp } from "@toolrail/testing/mcp";
import { expect, onTestFinished } from "vitest";
import type { Machine } from "./machine.ts";

/** Has an installed `toolrail` do what the README promises, which loads the native module, the lazy chunks and the worker. */
export async function doMainJob({ run, write, home }: Machine): Promise<void> {
  const shop = await startShop();
  onTestFinished(() => shop.close());
  const toolrail = async (...args: string[]) => JSON.parse((await run("toolrail", args)).stdout);

  await toolrail("add", `${shop.url}/openapi.yaml`, "--namespace", "shop", "--auth-env", "SHOP_TOKEN");
  appendFileSync(join(home, ".toolrail/.env"), `SHOP_TOKEN=${shop.token}\n`);
  expect((await toolrail("search", "create a cart")).data[0].name).toBe("shop_createCart");

  const written = await toolrail("call", "shop_createCart", "--key", "first");
  expect(written).toMatchObject({ data: { id: "cart_1" }, replayed: false, undoable: true });

  const { mcpServers } = await toolrail("mcp", "--print-config");
  const { use } = await connectMcp("2.x", { ...mcpServers.toolrail, env: { HOME: home, ...mcpServers.toolrail.env } });
  const retried = await use("call", { tool: "shop_createCart", args: {}, idempotency_key: "first" });
  expect(retried).toMatchObject({ data: { id: "cart_1" }, replayed: true });
  expect(await use("undo", { write_id: written.write_id })).toMatchObject({ ok: true });

  const api = await serve(() => ({ json: { count: 2 } }));
  const handlers = "double: { postRequest: async ({ response }) => ({ response: response.count * 2 }) }";
  write("acme.mjs", flowMcpSchema(api.url, { double: {} }, {}, handlers));
  await toolrail("add", "acme.mjs");
  expect((await toolrail("call", "acme_double")).data).toBe(4);
}
