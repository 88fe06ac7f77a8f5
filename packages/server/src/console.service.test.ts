// The pages on which a person decides. A second operator, kim, acts between the first one's reading and pressing.
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readLoopFile } from "@toolrail/loop-runtime";
import { commitAll, serve, tempFolder } from "@toolrail/testing";
import { CLI } from "@toolrail/testing/cli";
import type { Page } from "playwright-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { checkLayout, clickTwice, DATABASES, KIM, PATIENCE, pressButton, useConsole } from "./browser-test-utils.ts";
import { notesAt } from "./test-utils.ts";

const MARKUP = '<img src=x onerror="document.title=`planted`">';
const startConsole = useConsole();

async function start(database, options = {}) {
  const server = await startConsole({ database, ...options });
  const { asAgent } = server;
  async function placeOrder(product_id: string) {
    const cart_id = (
      await server.home.gateway.call({ tool: "shop_createCart" }, { caller: "buyer", allowDuplicates: true })
    ).data.id;
    await asAgent("shop_addCartItem", { cart_id, product_id, quantity: 1 });
    return asAgent("shop_checkout", { cart_id, payment_method_id: "pm_1" });
  }
  const listOrders = async () => JSON.stringify((await asAgent("shop_listOrders")).data).match(/"ord\w*_\d+"/g) ?? [];
  return { ...server, gateway: server.home.gateway, placeOrder, listOrders };
}

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const expectNotice = (page: Page, text: string) => page.getByRole("status").getByText(text).first().waitFor();
async function confirm(page: Page, name: string) {
  await pressButton(page, name);
  await pressButton(page.getByRole("dialog"), name);
}
/** Holds back the page's reads, as in the moment between two of them. It returns once no read is under way. */
async function freeze(page: Page, action: string) {
  await page.route(`**/console/${action}`, (route) => route.abort());
  await page.waitForEvent("requestfailed", (request) => request.url().endsWith(`/${action}`));
}

describe.each(DATABASES)("on %s", { timeout: 400_000 }, (database) => {
  test("an answer applies once, to the request that was read", async () => {
    const { open, gateway, placeOrder } = await start(database);
    const cancel = (order_id) => {
      const ops = [
        { tool: "shop_getOrder", args: { order_id }, handle: "chosen" },
        { tool: "shop_cancelOrder", args: { order_id: { $from: "@chosen.id" } } },
      ];
      return gateway.batch({ ops }, { caller: "buyer" });
    };
    const [orders, ids] = [[], []];
    for (const product of ["prod_1", "prod_2", "prod_1", "prod_2"]) {
      orders.push((await placeOrder(product)).data.id);
      ids.push((await cancel(orders.at(-1))).error.approval_id);
    }
    const page = await open("approvals");
    const card = (index) => region(page, ids[index]);
    await card(0).getByLabel("Target").getByText(orders[0]).waitFor();
    expect(await card(0).innerText()).toMatch(/1 destructive.*just now.*@chosen = shop_getOrder.*Cancel an order/s);

    await clickTwice(card(0).getByRole("button", { name: "Approve" }), 50);
    await card(0).getByText("Approved by operator.").waitFor();
    await card(0).getByLabel("Target").getByText(orders[0]).waitFor();
    await clickTwice(card(1).getByRole("button", { name: "Approve" }), 400);
    await card(1).getByText("Approved by operator.").waitFor();
    expect((await gateway.operator.waiting({})).data.map(({ id }) => id)).toEqual(ids.slice(2));

    await freeze(page, "approvals");
    const kim = await open(`approvals/${ids[2]}`, KIM);
    await pressButton(kim, "Refuse");
    await kim.getByLabel("Reason").fill(`It has shipped ${MARKUP}`);
    await pressButton(kim.getByRole("dialog"), "Refuse");
    await kim.getByText("Refused by kim.").waitFor();
    await pressButton(card(2), "Approve");
    await expectNotice(page, "UNKNOWN_APPROVAL");
    await page.unrouteAll();
    expect((await cancel(orders[2])).error.message).toContain(`Their reason: It has shipped ${MARKUP}`);

    await page.reload();
    await clickTwice(region(page, `Decision on ${ids[0]}`).getByRole("button", { name: "Withdraw" }), 300);
    await region(page, `Decision on ${ids[0]}`).getByText("withdrawn").waitFor();
    await freeze(page, "decisions");
    expect([(await cancel(orders[0])).ok, (await cancel(orders[1])).ok]).toEqual([false, true]);
    await pressButton(region(page, `Decision on ${ids[1]}`), "Withdraw");
    await expectNotice(page, "is not an unused approval");
    await page.unrouteAll();
    await page.reload();
    await card(3).getByLabel("Target").getByText(orders[3]).waitFor();
    await page.getByText(MARKUP).waitFor();
    await checkLayout(page, "approvals");
  });

  test("characters that are invisible or reorder text are spelt out", async () => {
    const { open, asAgent } = await start(database, { config: { policy: { confirm: ["write"] } } });
    const shaped = "👩🏽\u200d💻 ❤\ufe0f می\u200cخواهم";
    const name = `Pay \u202e0001\u202c to a\u200dnn\u{e0041} ${shaped}`;
    const { approval_id } = (await asAgent("shop_updateProduct", { product_id: "prod_1", name })).error;
    const shown = await region(await open("approvals"), approval_id)
      .locator("pre")
      .first()
      .innerText();
    expect(shown).toContain(String.raw`Pay \u202e0001\u202c to a\u200dnn\udb40\udc41 ${shaped}`);
    expect(JSON.parse(shown).name).toBe(name);
  });

  test("an undo applies once, to the write that was read", async () => {
    const { open, asAgent, gateway, placeOrder, listOrders } = await start(database);
    const first = await placeOrder("prod_1");
    const page = await open("writes");
    const top = region(page, "Writes, newest first").getByRole("link").first();
    await top.waitFor();
    const second = await placeOrder("prod_2");
    await page.getByRole("button", { name: "Show 3 new" }).waitFor();
    await top.click();
    await clickTwice(page.getByRole("button", { name: "Undo" }), 200);
    expect(await page.getByRole("dialog").innerText()).toMatch(new RegExp(`shop_cancelOrder.*"${first.data.id}"`, "s"));
    await clickTwice(page.getByRole("dialog").getByRole("button", { name: "Undo" }), 400);
    await region(page, first.write_id).getByText("undone", { exact: true }).waitFor();
    expect(await listOrders()).toEqual([`"${second.data.id}"`]);

    const request = {
      tool: "shop_updateProduct",
      args: { product_id: "prod_1", name: MARKUP },
      idempotency_key: "rename-1",
    };
    const { write_id } = await gateway.call(request, { caller: "editor" });
    await page.getByLabel("Tool", { exact: true }).fill("shop_updateProduct");
    await page.getByRole("link", { name: /shop_updateProduct/ }).click();
    await page.getByRole("row", { name: /Ethiopia Yirgacheffe.*<img/ }).waitFor();
    expect(await region(page, write_id).innerText()).toMatch(/rename-1.*What Undo will send.*Ethiopia.*Reply/s);
    await page.getByLabel("Tool", { exact: true }).clear();
    await top.waitFor();
    await checkLayout(page, "writes");

    await pressButton(page, "Undo");
    await freeze(page, "write");
    await confirm(await open(`writes/${write_id}`, KIM), "Undo");
    await expect.poll(async () => (await gateway.operator.find({ write_id })).data.state, PATIENCE).toBe("undone");
    await pressButton(page.getByRole("dialog"), "Undo");
    await expectNotice(page, "has changed since the page showed it");
    expect((await asAgent("shop_getProduct", { product_id: "prod_1" })).data.name).toBe("Ethiopia Yirgacheffe");
    expect(await page.title()).toBe("Toolrail");
  });

  test("a batch that was cut off is settled step by step, and never looks whole", async () => {
    const notes = await serve(({ method, body }, response) => {
      if (body.includes("lost")) return void response.destroy();
      return method === "POST" ? { status: 201, json: { id: "1" } } : { status: 204 };
    });
    const { open, gateway, asAgent } = await start(database, { files: { "catalog/notes.json": notesAt(notes.url) } });
    const ops = ["kept", "lost", "never sent"].map((text) => ({ tool: "notes_add", args: { text } }));
    const { write_id } = (await gateway.batch({ ops })).error;
    const page = await open(`writes/${write_id}`);
    await page.getByRole("link", { name: "Writes 1" }).waitFor();
    await page.getByRole("link", { name: /Settle notes_add first/ }).waitFor();
    expect(await page.getByRole("button", { name: /stands|happen|has been/ }).count()).toBe(0);
    await checkLayout(page, "writes-unsettled");
    await page.getByRole("link", { name: /Settle notes_add first/ }).click();
    const kim = await open(new URL(page.url()).hash.slice(1), KIM);
    await pressButton(kim, "It did not happen");
    await freeze(kim, "write");
    await confirm(page, "It stands");
    await expectNotice(page, "Settle");
    await pressButton(kim.getByRole("dialog"), "It did not happen");
    await expectNotice(kim, "It is now succeeded");
    await page.getByRole("link", { name: write_id }).click();
    await confirm(page, "Keep it as it stands");
    await region(page, write_id).getByText("partly done").waitFor();

    const unchecked = await asAgent("notes_add", { text: "unread" });
    await page.evaluate(`location.hash = "writes/${unchecked.write_id}"`);
    await region(page, unchecked.write_id).waitFor();
    await confirm(page, "Undo");
    await region(page, unchecked.write_id).getByText("undone, with a note").waitFor();
    await region(page, unchecked.write_id).getByText("could not be read").waitFor();
  });

  test("a script is read, approved once and undone", async () => {
    const { open, gateway, asAgent } = await start(database);
    const cart_id = (await asAgent("shop_createCart")).data.id;
    const code = `await call("shop_updateProduct", { product_id: "prod_1", name: "Sale" });
await call("shop_deleteCart", { cart_id: "${cart_id}" });
await call("shop_updateProduct", { product_id: "prod_2", name: "Sale" });
return "done";`;
    const run = () => gateway.run({ code }, { caller: "buyer" });
    const { write_id } = (await run()).error;
    const page = await open(`scripts/${write_id}`);
    await page.getByRole("link", { name: /asks to run a script/ }).waitFor();
    await page.getByRole("link", { name: "ask a person" }).click();
    await page.getByLabel("Target").getByText(cart_id).waitFor();
    expect(await page.locator("main").innerText()).toMatch(
      /return "done".*other planned writes.*prod_2.*that need you/s,
    );
    await checkLayout(page, "scripts-approval");
    await pressButton(page, "Approve");
    await page.getByText("Approved by operator.").waitFor();

    // The script goes on while the dialog shows only its first write.
    await page.evaluate(`location.hash = "scripts/${write_id}"`);
    await pressButton(page, "Undo");
    await freeze(page, "write");
    expect((await run()).data).toBe("done");
    await pressButton(page.getByRole("dialog"), "Undo");
    await expectNotice(page, "has changed since the page showed it");
    await page.unrouteAll();
    await page.getByText("Cannot be undone. shop_deleteCart").waitFor();
    await checkLayout(page, "scripts");
    await confirm(page, "Undo what can be");
    await region(page, write_id).getByText("partly done").waitFor();
    expect(JSON.stringify((await asAgent("shop_listProducts")).data)).not.toContain("Sale");
  });

  test("an undo that needs a person is sent only once its warnings have been read", async () => {
    const rules = [{ tool: "shop_cancelOrder", when: "order_id", action: "confirm" }];
    const { open, gateway, placeOrder, listOrders } = await start(database, { config: { policy: { rules } } });
    const { write_id } = await placeOrder("prod_1");
    const page = await open(`writes/${write_id}`);
    await confirm(page, "Undo");
    await expectNotice(page, "Nothing was undone yet");
    expect([(await listOrders()).length, (await gateway.operator.waiting({})).data]).toEqual([1, []]);
    await pressButton(page, "Undo anyway");
    await page.getByRole("dialog").locator(".warning").getByText("order_id").waitFor();
    await pressButton(page.getByRole("dialog"), "Undo anyway");
    await region(page, write_id).getByText("undone", { exact: true }).waitFor();
    expect(await listOrders()).toEqual([]);
  });

  test("a run whose process has died shows what it spent, and can be resumed or stopped", async () => {
    const { open, home } = await start(database);
    const usage = JSON.stringify({ type: "toolrail.usage", tokens: 9000, usd: 12.5 });
    const command = `echo '${usage}'; echo more >> work; [ $TOOLRAIL_LOOP_ITERATION = 1 ] || { echo Waiting; sleep 200; }`;
    const loop = {
      goal: "Finish",
      checks: "false",
      agent: { command, reports: ["usd", "tokens"] },
      limits: { usd: 99 },
    };
    const cwd = commitAll(tempFolder({ "costly.json": loop }));
    const env = { PATH: process.env.PATH, TOOLRAIL_HOME: home.paths.root };
    const runner = spawn(process.execPath, [CLI, "loop", "run", "costly.json"], { cwd, env, stdio: "ignore" });
    onTestFinished(() => void runner.kill());
    const page = await open("loops");
    await page.getByRole("link", { name: /costly.*\$(12\.50|25\.00)/ }).click();
    await page.getByRole("log").getByText("Waiting").waitFor();
    runner.kill("SIGKILL");
    await page.getByText("The process that ran it has died").waitFor();
    await page.getByRole("link", { name: "Loops 1" }).waitFor();
    await page.getByRole("button", { name: "Resume" }).waitFor();
    await confirm(page, "Stop");
    await page.getByRole("link", { name: "Loops", exact: true }).waitFor();
    expect((await home.loops()).list()).toMatchObject([{ status: "stopped" }]);
  });

  test("a gate is opened only for the run and the work that were read", async () => {
    const { open, home } = await start(database);
    const loops = await home.loops();
    const command =
      "echo Thinking; [ $TOOLRAIL_LOOP_ROLE = plan ] && echo '1. Write **done**' || echo line $(grep -c Again) >> done";
    async function startRun(name: string, gates: string[]) {
      const loop = { goal: "Write the file `done`", checks: "test -f done", agent: { command }, gates };
      const directory = commitAll(tempFolder({ [`${name}.json`]: loop }));
      return (await (await loops.start(await readLoopFile(join(directory, `${name}.json`)), { directory })).result).data
        .run_id;
    }
    const run_id = await startRun("finish", ["start", "plan", "success"]);
    const summary = (id = run_id) => loops.show(id).summary;
    const page = await open("loops");
    await page.getByRole("link", { name: /finish/ }).click();
    const newer = await startRun("newer", ["start"]);
    await page.getByRole("button", { name: "Show 1 new" }).waitFor();
    for (const text of [command, "test -f done"]) await page.getByRole("definition").getByText(text).waitFor();
    await clickTwice(page.getByRole("button", { name: "Approve the start gate" }), 400);
    await page.getByRole("button", { name: "Approve the plan gate" }).click({ trial: true });
    await page.getByRole("log").getByText("Thinking").waitFor();
    await page.getByRole("listitem").getByText("Write done").first().waitFor();
    expect([summary().gate, summary(newer).gate]).toEqual(["plan", "start"]);

    // Somebody commits the same file to the branch that the run came from.
    const { directory } = loops.show(run_id).state.run;
    writeFileSync(join(directory, "done"), "by hand\n");
    commitAll(directory);
    await freeze(page, "run");
    const kim = await open(`loops/${run_id}`, KIM);
    await pressButton(kim, "Approve the plan gate");
    await kim.locator("ins").getByText("+line 0").waitFor();
    await kim.getByRole("button", { name: "Approve the success gate" }).waitFor();
    await pressButton(page, "Approve the plan gate");
    await expectNotice(page, "NOT_AWAITING_APPROVAL");
    await page.unrouteAll();

    await page.getByRole("button", { name: "Approve the success gate" }).click({ trial: true });
    await freeze(page, "run");
    await kim.getByLabel("Message to the agent").fill("Again, please");
    await pressButton(kim, "Send back with the message");
    await kim.locator("ins").getByText("+line 1").waitFor();
    await expect.poll(() => summary().gate, PATIENCE).toBe("success");
    await pressButton(page, "Approve the success gate");
    await expectNotice(page, "has gone on since the page showed it");
    await page.unrouteAll();
    await page.reload();
    await page.getByRole("button", { name: "Approve the success gate" }).click({ trial: true });
    await page.getByText("The branch does not merge. It conflicts in done.").waitFor();
    await checkLayout(page, "loops");

    await confirm(kim, "Stop");
    await confirm(kim, "Resume");
    await kim.getByRole("button", { name: "Approve the success gate" }).waitFor();
    await page.reload();
    await page.getByRole("button", { name: "Approve the success gate" }).click({ trial: true });
    await freeze(page, "run");
    await pressButton(kim, "Approve the success gate");
    await kim.getByText("Halted (succeeded)").waitFor();
    await confirm(page, "Stop");
    await expectNotice(page, "The run was not stopped: its status is succeeded.");
  });
});
