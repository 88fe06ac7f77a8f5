import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { startShop } from "@toolrail/example-shop";
import { readLoopFile } from "@toolrail/loop-runtime";
import { commitAll, tempFolder } from "@toolrail/testing";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { OPERATOR, serverWith } from "./test-utils.ts";

const MARKUP = '<img src=x onerror="document.title=`planted`">';

async function openConsole() {
  const shop = await startShop();
  onTestFinished(shop.close);
  const { url, home } = await serverWith({}, { env: { SHOP_TOKEN: shop.token, PATH: process.env.PATH } });
  await home.add(`${shop.url}/openapi.yaml`, { namespace: "shop", authEnv: "SHOP_TOKEN" });

  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1200, height: 720 } });
  const strays = [];
  page.on("request", (request) => request.url().startsWith(url) || strays.push(request.url()));
  page.on("pageerror", (error) => strays.push(error.message));
  page.on("dialog", (dialog) => dialog.accept());

  await page.goto(url);
  await page.getByLabel("Operator token").fill(OPERATOR);
  await page.keyboard.press("Enter");
  const picture = (name) =>
    process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  const press = (name) => page.getByRole("button", { name }).press("Enter");
  const follow = (name) => page.getByRole("link", { name }).first().press("Enter");
  return { page, home, strays, picture, press, follow };
}

test("an operator searches, calls, approves and undoes in Chromium, by keyboard", async () => {
  const { page, home, strays, picture, press, follow } = await openConsole();
  const asAgent = (tool, args) => home.gateway.call({ tool, args }, { caller: "buyer" });

  await page.getByLabel("Search").fill("find products in a category");
  await follow(/shop_listProducts/);
  await page.getByLabel(/^category/).selectOption("tea");
  await page.getByLabel(/^limit/).fill("2");
  await page.getByLabel("Select").fill("items[].{name: name, cents: price_cents}");
  await page.keyboard.press("Enter");
  expect(JSON.parse(await page.locator("pre").innerText())).toHaveLength(2);
  await picture("tools");

  const { data: cart } = await asAgent("shop_createCart");
  expect((await asAgent("shop_deleteCart", { cart_id: cart.id })).error.code).toBe("CONFIRMATION_REQUIRED");
  await follow(/Approvals/);
  await page.getByText("buyer asks to call").waitFor();
  await picture("approvals");
  await press("Approve");
  await page.getByText("Nothing is waiting.").waitFor();
  expect((await asAgent("shop_deleteCart", { cart_id: cart.id })).status).toBe(204);

  await asAgent("shop_updateProduct", { product_id: "prod_1", name: MARKUP });
  await follow("Writes");
  const row = page.getByRole("row").filter({ hasText: "shop_updateProduct" });
  await row.getByRole("button", { name: "Undo" }).press("Enter");
  await row.getByText("undone", { exact: true }).waitFor();
  await picture("writes");
  expect((await asAgent("shop_getProduct", { product_id: "prod_1" })).data.name).toBe("Ethiopia Yirgacheffe");
  expect([await row.innerText(), await page.title(), strays]).toEqual([
    expect.stringContaining("<img"),
    "Toolrail",
    [],
  ]);
}, 180_000);

test("an operator reads grades, and follows a loop through its gate", async () => {
  const { page, home, strays, picture, press, follow } = await openConsole();
  await home.grade("shop");
  await follow("Grades");
  await page.getByText("shop_listProducts").waitFor();
  await picture("grades");

  const loop = {
    goal: "Write the file done",
    checks: ["test -f done"],
    agent: { command: ["touch", "done"] },
    gates: ["start"],
  };
  const directory = commitAll(tempFolder({ "finish.json": loop }));
  const { result } = await (await home.loops()).start(await readLoopFile(join(directory, "finish.json")), {
    directory,
  });
  await result;
  await follow("Loops");
  await press("Approve the start gate");
  await page.getByText("Halted (succeeded)").waitFor({ timeout: 90_000 });
  await picture("loops");
  expect([await page.locator(".timeline").innerText(), strays]).toEqual([expect.stringContaining("Iteration 1"), []]);
}, 180_000);
