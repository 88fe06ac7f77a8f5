import { join } from "node:path";
import { readLoopFile } from "@toolrail/loop-runtime";
import { commitAll, tempFolder } from "@toolrail/testing";
import { expect, test } from "vitest";
import { pressButton, useConsole } from "./browser-test-utils.ts";

const MARKUP = '<img src=x onerror="document.title=`planted`">';
const startConsole = useConsole();

test("an operator approves and undoes by keyboard", async () => {
  const { open, asAgent } = await startConsole({ database: "PostgreSQL" });
  const { data: cart } = await asAgent("shop_createCart");
  expect((await asAgent("shop_deleteCart", { cart_id: cart.id })).error.code).toBe("CONFIRMATION_REQUIRED");
  const page = await open("approvals");
  await pressButton(page, "Approve");
  await page.getByText("Nothing is waiting.").waitFor();
  expect((await asAgent("shop_deleteCart", { cart_id: cart.id })).status).toBe(204);

  await asAgent("shop_updateProduct", { product_id: "prod_1", name: MARKUP });
  await page.getByRole("link", { name: "Writes" }).press("Enter");
  const row = page.getByRole("row").filter({ hasText: "shop_updateProduct" });
  await pressButton(row, "Undo");
  await pressButton(page.getByRole("dialog"), "Undo");
  await row.getByText("undone", { exact: true }).waitFor();
  expect((await asAgent("shop_getProduct", { product_id: "prod_1" })).data.name).toBe("Ethiopia Yirgacheffe");
  expect([await row.innerText(), await page.title()]).toEqual([expect.stringContaining("<img"), "Toolrail"]);
}, 180_000);

test("an operator follows a loop through its gate", async () => {
  const { open, home } = await startConsole();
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
  const page = await open("loops");
  await pressButton(page, "Approve the start gate");
  await page.getByText("Halted (succeeded)").waitFor({ timeout: 90_000 });
  expect(await page.locator(".timeline").innerText()).toContain("Iteration 1");
}, 180_000);
