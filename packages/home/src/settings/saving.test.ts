import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "@toolrail/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { openHome } from "../index.ts";
import { documentWith, homeWith } from "../test-utils.ts";

const CONFIG = "repeat_guard: { limit: 9 }\npolicy:\n  read_only: true\n";
const SCHEMA = "namespace: shop\nopenapi: shop.json\ntools:\n  order: { effect: destructive }\n";
const FILES = { "config.yaml": [CONFIG, "TOOL_DISABLED"], "catalog/own.yaml": [SCHEMA, "CONFIRMATION_REQUIRED"] };

/** A home whose one write is restricted by the file `name`. Without its schema file, the document gives the same tool. */
async function restrictedBy(name) {
  const { url, requests } = await serve();
  const paths = { "/orders": { post: { operationId: "order" } } };
  const document = documentWith({ servers: [{ url }], security: [], paths });
  const [text, code] = FILES[name];
  const home = homeWith({ "catalog/shop.json": document, [name]: text });
  const call = ({ gateway } = home) => gateway.call({ tool: "shop_order", idempotency_key: randomUUID() });
  const reopen = () => {
    const other = openHome({ folder: home.paths.root, env: {} });
    onTestFinished(other.close);
    return other;
  };
  return { home, file: join(home.paths.root, name), text, code, requests, call, reopen };
}

const firstPart = (text) => text.slice(0, text.search(/^(policy|tools)/m));
const INTERRUPTIONS = {
  "truncated to nothing": (file) => writeFileSync(file, ""),
  "half written": (file, text) => writeFileSync(file, firstPart(text)),
  "half written, and longer than before": (file, text) =>
    writeFileSync(file, `# ${"x".repeat(99)}\n${firstPart(text)}`),
  "renamed by an editor": (file) => renameSync(file, `${file}~`),
  deleted: (file) => rmSync(file),
  "made anew and half written": (file, text) => {
    rmSync(file);
    writeFileSync(file, firstPart(text));
  },
};

describe.each(Object.keys(FILES))("%s", (name) => {
  test.each(Object.keys(INTERRUPTIONS))("still restricts an open home and a new one while it is %s", async (how) => {
    const { file, text, code, requests, call, reopen } = await restrictedBy(name);
    expect((await call()).error.code).toBe(code);
    INTERRUPTIONS[how](file, text);
    const results = Promise.all([call(), call(reopen())]);
    await sleep(300);
    writeFileSync(file, text);
    expect(await results).toMatchObject([{ error: { code } }, { error: { code } }]);
    expect(requests).toEqual([]);
  });

  test("still restricts a home that has never read it, while it is half written", async () => {
    const { file, text, code, call } = await restrictedBy(name);
    await sleep(50);
    writeFileSync(file, firstPart(text));
    const result = call();
    await sleep(300);
    writeFileSync(file, text);
    expect((await result).error.code).toBe(code);
  });

  test("lets no write through while another process copies it over itself again and again", async () => {
    const { file, text, requests, call, reopen } = await restrictedBy(name);
    await call();
    const script = `for (console.log(); ; Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1))
      fs.writeFileSync(${JSON.stringify(file)}, ${JSON.stringify(text)})`;
    const saver = spawn(process.execPath, ["-e", script]);
    try {
      await new Promise((started) => saver.stdout.once("data", started));
      for (let round = 0; round < 40; round++) await call(round % 10 === 0 ? reopen() : undefined);
    } finally {
      saver.kill();
      await new Promise((ended) => saver.once("exit", ended));
    }
    expect(requests).toEqual([]);
  });

  test("counts from the next request when a person lifts the restriction, or puts it back", async () => {
    const { file, text, code, call } = await restrictedBy(name);
    await call();
    writeFileSync(file, firstPart(text));
    expect((await call()).ok).toBe(true);
    writeFileSync(file, text);
    expect((await call()).error.code).toBe(code);
  });

  test("counts from the next request when a person deletes it", async () => {
    const { file, call } = await restrictedBy(name);
    await call();
    rmSync(file);
    expect((await call()).ok).toBe(true);
  });
});

test("a config.yaml that is left empty stops every call until it says that there are no settings", async () => {
  const { home, file, call, reopen } = await restrictedBy("config.yaml");
  await call();
  writeFileSync(file, "");
  const error = { code: "INVALID_FILE", message: expect.stringContaining("has been emptied") };
  expect(await call()).toMatchObject({ error });
  rmSync(home.paths.cache, { recursive: true });
  expect(await call(reopen())).toMatchObject({ error });
  writeFileSync(file, "{}");
  expect((await call()).ok).toBe(true);
});

test.each(Object.keys(FILES))("a home that has never read %s waits for an editor to put it back", async (name) => {
  const { file, code, call } = await restrictedBy(name);
  renameSync(file, `${file}~`);
  const result = call();
  await sleep(300);
  renameSync(`${file}~`, file);
  expect((await result).error.code).toBe(code);
});

describe(".env", () => {
  const textWith = (token) => `OTHER=1\nSHOP_TOKEN=${token}\n`;
  async function withToken() {
    const { url, requests } = await serve();
    const tools = { list: { description: "List orders", method: "GET", path: "/orders" } };
    const shop = { namespace: "shop", base_url: url, auth: { type: "bearer", env: "SHOP_TOKEN" }, tools };
    const { gateway, paths } = homeWith({ "catalog/shop.json": JSON.stringify(shop), ".env": textWith("old-token") });
    const call = () => gateway.call({ tool: "shop_list" });
    await call();
    return { file: paths.env, requests, call };
  }

  test.each([
    ["truncated to nothing", (file) => writeFileSync(file, "")],
    ["half written", (file) => writeFileSync(file, "OTHER=1\nSHOP_TOKEN=")],
    ["renamed by an editor", (file) => renameSync(file, `${file}~`)],
  ])("is waited for while it is %s", async (_, interrupt) => {
    const { file, requests, call } = await withToken();
    interrupt(file);
    const result = call();
    await sleep(300);
    writeFileSync(file, textWith("new-token"));
    expect((await result).ok).toBe(true);
    expect(requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer old-token", "Bearer new-token"]);
  });

  test("loses a variable from the next request when a person removes it", async () => {
    const { file, requests, call } = await withToken();
    writeFileSync(file, "OTHER=1\n");
    expect((await call()).error.code).toBe("TOOL_DISABLED");
    expect(requests).toHaveLength(1);
  });
});
