import { startShop } from "@toolrail/example-shop";
import { cliIn, serve, tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";

async function withShop() {
  const shop = await startShop();
  onTestFinished(shop.close);
  const toolrail = cliIn(tempFolder(), { SHOP_TOKEN: shop.token });
  const added = await toolrail("add", `${shop.url}/openapi.yaml`, "--auth-env", "SHOP_TOKEN");
  return { toolrail, added };
}

test("adds, searches, calls, reads on in another process, and deletes only with --yes", async () => {
  const { toolrail, added } = await withShop();
  expect(added).toMatchObject({
    status: 0,
    result: { data: { tools: 17 } },
    stderr: expect.stringContaining("Importing shop"),
  });

  const { result: found } = await toolrail("search", "add", "a", "product", "to", "my", "cart", "--limit", "2");
  expect(found.data[0]).toMatchObject({
    name: "shop_addCartItem",
    effect: "write",
    required: { cart_id: "string", product_id: "string" },
    needs: { product_id: ["shop_listProducts"] },
  });
  expect(found.warnings).toBeUndefined();

  const { result: first } = await toolrail("call", "shop_listProducts", { limit: 2 }, "--select", "items[].id");
  expect(first.data).toEqual(["prod_1", "prod_2"]);
  expect((await toolrail("call", "--next", first.next)).result.data).toEqual(["prod_3", "prod_4"]);

  const { result: cart } = await toolrail("call", "shop_createCart");
  const deletion = ["call", "shop_deleteCart", { cart_id: cart.data.id }];
  expect(await toolrail(...deletion)).toMatchObject({
    status: 1,
    result: { error: { code: "CONFIRMATION_REQUIRED" } },
  });
  expect(await toolrail(...deletion, "--yes")).toMatchObject({ status: 0, result: { ok: true, status: 204 } });
});

test.each([
  [["serch", "x"]],
  [["search"]],
  [["search", "x", "--limit", "many"]],
  [["call", "x", "{oops"]],
  [["mcp", "--deny", "shop,destructive"]],
  [["mcp", "--deny", "Write"]],
  [["mcp", "--deny", "shop.delete"]],
])("the usage mistake %j exits with 2 in the one error shape", async (args) => {
  const { status, result, stderr } = await cliIn(tempFolder())(...args);
  expect([status, stderr]).toEqual([2, ""]);
  expect(result.error).toEqual({
    code: "USAGE",
    message: expect.any(String),
    next_step: expect.any(String),
    safe_to_retry: true,
  });
});

const schemaFile = (base_url) => ({
  namespace: "x",
  base_url,
  tools: { put: { description: "Put", method: "PUT", path: "/", params: { id: { type: "integer" } } } },
});

test("arguments from standard input keep every digit", async () => {
  const { url, requests } = await serve();
  const run = cliIn(tempFolder({ "catalog/x.json": schemaFile(url) }))("call", "x_put", "-");
  run.child.stdin.end('\uFEFF{"id": 9007199254740993}');
  await run;
  expect(requests[0].body).toBe('{"id":9007199254740993}');
});

test("Ctrl+C during a write says that it may have happened", async () => {
  const { url } = await serve(() => void run.child.kill("SIGINT"));
  const run = cliIn(tempFolder({ "catalog/x.json": schemaFile(url) }))("call", "x_put");
  expect(await run).toMatchObject({ status: 1, result: { error: { safe_to_retry: false } } });
});

test("many processes can build one index at once", async () => {
  const toolrail = cliIn(tempFolder({ "catalog/x.json": schemaFile("http://127.0.0.1:1") }));
  const runs = await Promise.all(Array.from({ length: 6 }, () => toolrail("search", "put")));
  expect(runs.map(({ result }) => result.data?.[0].name)).toEqual(Array(6).fill("x_put"));
});
