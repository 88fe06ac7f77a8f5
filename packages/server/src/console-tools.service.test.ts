import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { httpUpstream, serve } from "@toolrail/testing";
import { describe, expect, test } from "vitest";
import { checkLayout, clickTwice, DATABASES, KIM, PATIENCE, pressButton, useConsole } from "./browser-test-utils.ts";

const startConsole = useConsole();
const text = { type: "string" };
const line = { type: "object", properties: { sku: text, count: { type: "integer" } }, required: ["sku"] };
const ORDER = {
  description: "Place an **order** <img src=x> [now](javascript:alert(1))",
  method: "POST",
  path: "/orders",
  params: {
    note: text,
    coupon: { type: ["string", "null"] },
    customer: { type: "integer" },
    speed: { enum: ["", "slow", "fast"] },
    gifts: { type: "array", items: { type: "object", properties: { wrap: { type: "boolean" } } } },
    quantity: { type: "integer", maximum: 5 },
    lines: { type: "array", items: line },
  },
};
const TOOLS = {
  order: ORDER,
  cancel: { description: "Cancel an order", method: "DELETE", path: "/orders/{id}", params: { id: text } },
  orders: { description: "List orders", method: "GET", path: "/orders", cache_seconds: 600 },
};
const MANY = Array.from({ length: 1500 }, (_, id) => ({ id, note: "A note that takes up some room in the reply" }));

async function openTool(tool, database) {
  const api = await serve(({ method }) => ({ json: method === "GET" ? MANY : { id: "o1" } }));
  const files = { "catalog/store.json": { namespace: "store", base_url: api.url, tools: TOOLS } };
  const server = await startConsole({ database, files });
  const page = await server.open(`tools/store_${tool}`);
  const writes = () => api.requests.filter(({ method }) => method !== "GET");
  const field = (name) => page.getByLabel(new RegExp(`^${name}`));
  return { ...server, page, writes, field, result: page.getByRole("region", { name: "Result" }) };
}

describe.each(DATABASES)("on %s", { timeout: 300_000 }, (database) => {
  test("a write is made once, by the Call button alone", async () => {
    const { page, writes, field, result } = await openTool("order", database);
    await field("note").fill("first");
    await field("note").press("Enter");
    await result.getByText("dry run: nothing was sent").waitFor();
    await field("note").press("Shift+Enter");
    expect(writes()).toEqual([]);

    for (const gap of [50, 200, 400]) {
      await field("note").fill(`gap ${gap}`);
      await result.getByText("The form has changed").waitFor();
      await clickTwice(page.getByRole("button", { name: "Call", exact: true }), gap);
      await result.getByText("The form has changed").waitFor({ state: "hidden" });
      // On a loaded machine the second click may come late, and then it only asks.
      await page.keyboard.press("Escape");
    }
    expect(writes().map(({ body }) => JSON.parse(body).note)).toEqual(["gap 50", "gap 200", "gap 400"]);

    // The write is made, and its reply is lost.
    await field("note").fill("lost");
    await page.route("**/console/call", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await pressButton(page, "Call");
    await result.getByText("The server did not answer").waitFor();
    await pressButton(page, "Call");
    await result.getByText("replayed").waitFor();

    await page.reload();
    await field("note").fill("lost");
    await pressButton(page, "Call");
    await result.getByText("DUPLICATE_WRITE").waitFor();
    expect(writes()).toHaveLength(4);
    await pressButton(result, "Call again");
    await pressButton(page.getByRole("dialog"), "Call again");
    await result.getByText("See it under Writes").waitFor();
    expect(writes()).toHaveLength(5);
  });

  test("a confirmation covers only the call on screen, and leaves no approval behind", async () => {
    const { page, writes, field, result, home, open } = await openTool("cancel", database);
    await field("id").fill("old");
    await pressButton(page, "Call");
    const confirm = result.getByRole("button", { name: "Confirm and call" });
    await confirm.waitFor();
    await checkLayout(page, "tools-confirm");
    await field("id").fill("new");
    await confirm.waitFor({ state: "hidden" });
    await pressButton(page, "Call");
    await confirm.waitFor();
    const kim = await open("tools/store_cancel", KIM);
    await kim.getByLabel(/^id/).fill("new");
    await clickTwice(confirm, 100);
    await result.getByText("See it under Writes").waitFor();
    await pressButton(kim, "Call");
    await kim.getByRole("button", { name: "Confirm and call" }).waitFor();

    expect((await home.gateway.operator.waiting({})).data).toEqual([]);
    const old = await home.gateway.call({ tool: "store_cancel", args: { id: "old" } }, { caller: "operator" });
    expect([old.error.code, writes().map(({ url }) => url)]).toEqual(["CONFIRMATION_REQUIRED", ["/orders/new"]]);
  });

  test("the form sends what was typed, marks errors, and keeps its values", async () => {
    const { page, writes, field, result } = await openTool("order", database);
    const tool = page.getByRole("region", { name: "store_order" });
    for (const text of ["[].count", '[{"wrap":"<boolean>"}]']) await tool.getByText(text).waitFor();
    expect(await tool.locator(".markdown").first().innerHTML()).toBe(
      "<p>Place an <strong>order</strong> &lt;img src=x&gt; now</p>",
    );

    await field("note").fill("one\ntwo");
    await page.getByLabel("How to send coupon").selectOption("null");
    await page.getByLabel("How to send speed").selectOption("empty");
    await field("customer").fill("9007199254740993");
    await field("quantity").fill("9");
    await field("lines").fill('[{"sku": "a",]');
    await pressButton(page, "Call");
    await tool.getByText("lines is not valid JSON").waitFor();

    await field("lines").fill('[{"sku": "a", "count": "2"}]');
    await pressButton(page, "Call");
    await result.getByText("other faults").waitFor();
    expect(await tool.locator("[aria-invalid=true]").count()).toBe(2);
    await checkLayout(page, "tools-error");
    await pressButton(result, "Use the correction");
    await field("quantity").fill("1");

    await page.getByRole("link", { name: "Grades" }).click();
    await page.getByLabel("Filter").waitFor();
    await page.goBack();
    await pressButton(page, "Call");
    await result.getByText("See it under Writes").waitFor();
    await page.getByLabel("How to send note").selectOption("empty");
    await pressButton(page, "Call");
    const rest = '"speed":"","quantity":1,"lines":[{"sku":"a","count":2}]';
    const sorted = (json) => json.slice(1, -1).split(",").sort();
    await expect
      .poll(() => writes().map(({ body }) => sorted(body)), PATIENCE)
      .toEqual(
        ['"one\\ntwo"', '""'].map((note) =>
          sorted(`{"note":${note},"coupon":null,"customer":9007199254740993,${rest}}`),
        ),
      );
  });

  test("a call goes on while another page is open, and its image is shown", async () => {
    const data = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>').toString("base64");
    const { url } = await httpUpstream({
      "tools/list": () => ({
        tools: [
          {
            name: "draw",
            description: "Draw a chart",
            inputSchema: { type: "object" },
            annotations: { readOnlyHint: true },
          },
        ],
      }),
      "tools/call": () => ({ content: [{ type: "image", mimeType: "image/svg+xml", data }] }),
    });
    const { open, home } = await startConsole({ database });
    await home.add(`${url}/mcp`, { namespace: "charts", trustHints: true });
    const page = await open("tools/charts_draw");
    const held = new Promise((resolve) => page.route("**/console/call", resolve, { times: 1 }));
    await pressButton(page, "Call");
    await page.getByText("Running…").waitFor();
    await page.getByRole("link", { name: "Changes" }).click();
    await page.getByText("No change is waiting.").waitFor();
    await (await held).continue();
    await page.goBack();
    await expect.poll(() => page.getByRole("img").evaluate((image) => image.naturalWidth), PATIENCE).toBe(7);
  });

  test("an API's image is shown whole, and its other bytes can be saved", async () => {
    const bytes = Buffer.from(Array.from({ length: 100_000 }, (_, index) => index % 251));
    const api = await serve(({ url }, response) => {
      response.setHeader("content-type", url === "/picture" ? "image/png" : "application/zip").end(bytes);
    });
    const tools = Object.fromEntries(
      ["picture", "archive"].map((name) => [name, { description: `Get the ${name}`, method: "GET", path: `/${name}` }]),
    );
    const { open } = await startConsole({
      database,
      files: { "catalog/art.json": { namespace: "art", base_url: api.url, tools } },
    });
    const page = await open("tools/art_picture");
    await pressButton(page, "Call");
    expect(await page.getByRole("img").getAttribute("src")).toBe(`data:image/png;base64,${bytes.toString("base64")}`);

    await page.getByRole("link", { name: /art_archive/ }).click();
    await pressButton(page.getByRole("region", { name: "art_archive" }), "Call");
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save the file").click()]);
    expect(readFileSync(await download.path()).equals(bytes)).toBe(true);
  });

  test("a tool that has become a write is not called as the read that is on screen", async () => {
    const { page, home, writes, result } = await openTool("orders", database);
    await page.getByText("Enter in a field makes the call.").waitFor();
    const file = join(home.paths.catalog, "store.json");
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), tools: { orders: ORDER } }));
    await expect.poll(async () => (await home.gateway.describe("store_orders")).data.effect, PATIENCE).toBe("write");
    await page.getByLabel("Select").press("Enter");
    await result.getByText("NOT_A_READ").waitFor();
    expect(writes()).toEqual([]);
  });

  test("a value whose field has left the form is not sent", async () => {
    const { page, home, writes, field, result } = await openTool("order", database);
    await field("note").fill("kept");
    await field("coupon").fill("dropped");
    await page.getByRole("link", { name: "Grades" }).click();
    await page.getByLabel("Filter").waitFor();
    const file = join(home.paths.catalog, "store.json");
    const tools = { order: { ...ORDER, description: "Changed", params: { note: text } } };
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), tools }));
    await expect
      .poll(async () => (await home.gateway.describe("store_order")).data.description, PATIENCE)
      .toBe("Changed");
    await page.goBack();
    await pressButton(page, "Call");
    await result.getByText("See it under Writes").waitFor();
    expect(writes().map(({ body }) => body)).toEqual(['{"note":"kept"}']);
  });

  test("a long reply is read a page at a time, in both directions, and every tool can be browsed", async () => {
    const { page, result, home } = await openTool("orders", database);
    await pressButton(page, "Call");
    await clickTwice(result.getByRole("button", { name: "Read on" }), 150);
    await result.getByText(/^Part 2 of/).waitFor();
    await pressButton(result, "Back");
    await result.getByText(/^Part 1 of/).waitFor();
    // Replicas on PostgreSQL keep no cache of reads.
    if (database === "SQLite") {
      await pressButton(page, "Call");
      await result.getByText(/^cached \d+ s ago/).waitFor();
    }

    const tools = Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`get${index}`, TOOLS.orders]));
    const schema = { namespace: "wide", base_url: "http://127.0.0.1:1", tools };
    writeFileSync(join(home.paths.catalog, "wide.json"), JSON.stringify(schema));
    await expect.poll(async () => (await home.gateway.namespaces()).data, PATIENCE).toHaveLength(3);
    await page.goto(new URL("#tools", page.url()).href);
    await page.reload();
    await page.getByRole("button", { name: "Show more" }).click();
    await page.getByRole("link", { name: /wide_get9 / }).waitFor();

    await page.getByLabel("Search").fill("find products in a category");
    await page.getByRole("link", { name: /wide_get9 / }).waitFor({ state: "hidden" });
    await page.getByRole("link", { name: /shop_listProducts/ }).press("Enter");
    await page.getByLabel(/^category/).selectOption("tea");
    await page.getByLabel(/^limit/).fill("2");
    await page.getByLabel("Select").fill("items[].{name: name, cents: price_cents}");
    await page.keyboard.press("Enter");
    expect(JSON.parse(await result.locator("pre").innerText())).toHaveLength(2);
    await checkLayout(page, "tools");
  });
});
