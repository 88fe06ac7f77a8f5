// Places the same order through the built CLI's MCP server in each way, and counts what passes to and from the model.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startShop } from "@toolrail/example-shop";
import { jsonBytes } from "@toolrail/schema-core/calls";
import { CLI } from "@toolrail/testing/cli";
import { connect, textOf } from "./common/mcp.ts";

const SHOP = join(import.meta.dirname, "../../examples/shop");
const FIND = { q: "light roast" };
const COUPON = "WELCOME10";

type Found = { id: string; stock: number };
type Item = { product_id: string; quantity: number };
type Use = <Data>(name: string, input: Record<string, unknown>) => Promise<Data>;
type Way = { file: string; flags?: string[]; order(use: Use): Promise<unknown> };

const twoOf = (products: Found[]): Item[] =>
  products
    .filter(({ stock }) => stock > 0)
    .slice(0, 2)
    .map(({ id }) => ({ product_id: id, quantity: 1 }));

/** What has to be read before the raw endpoints can be written to. */
async function lookAround(use: Use) {
  const products = await use<{ items: Found[] }>("read", { tool: "shop_listProducts", args: FIND });
  const methods = await use<{ items: { id: string }[] }>("read", { tool: "shop_listPaymentMethods" });
  return { items: twoOf(products.items), payment_method_id: methods.items[0]?.id };
}

function writesFor(cart_id: unknown, { items, payment_method_id }: Awaited<ReturnType<typeof lookAround>>) {
  return [
    ...items.map((item) => ({ tool: "shop_addCartItem", args: { cart_id, ...item } })),
    { tool: "shop_applyCoupon", args: { cart_id, code: COUPON } },
    { tool: "shop_checkout", args: { cart_id, payment_method_id } },
  ];
}

const WAYS: Record<string, Way> = {
  "six endpoints": {
    file: "openapi.yaml",
    async order(use) {
      const found = await lookAround(use);
      const cart = await use<{ id: string }>("call", { tool: "shop_createCart", idempotency_key: "order-1-cart" });
      for (const [index, write] of writesFor(cart.id, found).entries()) {
        await use("call", { ...write, idempotency_key: `order-1-${index}` });
      }
    },
  },
  "six endpoints, with a batch": {
    file: "openapi.yaml",
    async order(use) {
      const ops = [
        { tool: "shop_createCart", handle: "cart" },
        ...writesFor({ $from: "@cart.id" }, await lookAround(use)),
      ];
      await use("batch", { ops, idempotency_key: "order-1", allow_irreversible: true });
    },
  },
  "two tools": {
    file: "ordering.yaml",
    async order(use) {
      const items = twoOf(await use("read", { tool: "shop_findProducts", args: FIND }));
      await use("call", { tool: "shop_placeOrder", args: { items, coupon: COUPON }, idempotency_key: "order-1" });
    },
  },
  "two tools, direct": {
    file: "ordering.yaml",
    flags: ["--direct"],
    async order(use) {
      const items = twoOf(await use("shop_findProducts", FIND));
      await use("shop_placeOrder", { items, coupon: COUPON, idempotency_key: "order-1" });
    },
  },
};

async function measure({ file, flags = [], order }: Way) {
  const [shop, home] = [await startShop(), mkdtempSync(join(tmpdir(), "toolrail-ordering-"))];
  const env = { TOOLRAIL_HOME: home, SHOP_TOKEN: shop.token, SHOP_PAYMENT_METHOD: "pm_1" };
  const add = [CLI, "add", join(SHOP, file), "--namespace", "shop", "--base-url", shop.url, "--auth-env", "SHOP_TOKEN"];
  execFileSync(process.execPath, add, { env, stdio: "pipe" });
  const client = await connect(env, flags);
  try {
    const counts = { calls: 0, bytes_sent: 0, bytes_received: 0 };
    await order(async (name, input) => {
      const text = textOf(await client.callTool({ name, arguments: input }));
      counts.calls += 1;
      counts.bytes_sent += jsonBytes({ name, arguments: input });
      counts.bytes_received += Buffer.byteLength(text);
      return JSON.parse(text).data;
    });
    const placed = await fetch(`${shop.url}/orders/order_1`, { headers: { authorization: `Bearer ${shop.token}` } });
    const { total_cents } = (await placed.json()) as { total_cents: number };
    return { ...counts, tools_list_bytes: jsonBytes(await client.listTools()), total_cents };
  } finally {
    await Promise.all([client.close(), shop.close()]);
    rmSync(home, { recursive: true });
  }
}

const report: Record<string, unknown> = {};
for (const [name, way] of Object.entries(WAYS)) report[name] = await measure(way);
console.table(report);
