import { randomUUID } from "node:crypto";
import { openApiGateway } from "@toolrail/framework-adapter";
import { runScript } from "@toolrail/script";
import { tempFolder } from "@toolrail/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import * as aiSdk from "./ai-sdk.ts";
import * as langgraph from "./langgraph.ts";
import * as openaiAgents from "./openai-agents.ts";
import { startShop } from "./shop.ts";

const order = (item = "tea", more = {}) => ["call", { tool: "shop_placeOrder", args: { item }, ...more }];
const remove = (id) => ["call", { tool: "shop_deleteOrder", args: { id } }];

describe.for(Object.entries({ aiSdk, openaiAgents, langgraph }))("%s", ([, { attempt }]) => {
  async function setUp() {
    const shop = await startShop();
    const gateway = await openApiGateway(`${shop.url}/openapi.json`, { namespace: "shop", runScript });
    onTestFinished(() => gateway.close().then(shop.close));
    const common = { job: randomUUID(), shop: shop.url, folder: tempFolder(), tools: gateway };
    const start = (turns, more = {}) => attempt({ ...common, turns, ...more });
    /** Runs a job to its end, and notes what the shop had been sent at each question. */
    async function finish(turns, approved = true) {
      const asked = [];
      let outcome = await start(turns);
      while (outcome.paused && asked.push([...shop.writes]) < 5)
        outcome = await start(turns, { resume: { paused: outcome.paused, approved } });
      return { asked, results: outcome.results };
    }
    return { writes: shop.writes, start, finish };
  }

  test("create, delete, create makes three writes, and its retry makes none and asks nobody", async () => {
    const { writes, finish } = await setUp();
    const turns = [[order()], [remove(1)], [order()]];
    expect((await finish(turns)).asked).toEqual([["order 1"]]);
    const { asked, results } = await finish(turns);
    expect({ asked, writes }).toEqual({ asked: [], writes: ["order 1", "delete 1", "order 2"] });
    expect(results.map((text) => JSON.parse(text))).toMatchObject([
      { replayed: true, data: { id: 1 } },
      { replayed: true },
      { replayed: true, data: { id: 2 } },
    ]);
  });

  test("a retry in another order replays, and only a repeat key or another job makes a second", async () => {
    const { writes, start } = await setUp();
    await start([[order()], [order("jam")], [order()]]);
    const { results } = await start([[order("jam")], [order()]]);
    expect([writes.length, results[1]]).toEqual([2, expect.stringContaining("repeat-2")]);
    for (const _ of [1, 2]) await start([[order("tea", { idempotency_key: "repeat-2" })]]);
    await start([[order()]], { job: "another" });
    expect(writes).toHaveLength(4);
  });

  const ops = [order()[1], { tool: "shop_deleteOrder", args: { id: { $from: "$prev.id" } } }];
  const code = `const { id } = await call("shop_placeOrder", { item: "tea" }); await call("shop_deleteOrder", { id });`;
  test.for([
    ["batch", { ops, allow_irreversible: true }],
    ["run", { code }],
  ])("a delete within %s is sent only once a person approves", async (call) => {
    for (const approved of [false, true]) {
      const { writes, finish } = await setUp();
      const { asked } = await finish([[call]], approved);
      expect(asked).toHaveLength(1);
      expect([asked[0].includes("delete 1"), writes.includes("delete 1")]).toEqual([false, approved]);
    }
  });

  test("a delete that a dry run cannot foresee is held, and asked about when the script is sent again", async () => {
    const { writes, finish } = await setUp();
    const run = ["run", { code: code.replace("; await", "; if (id === 1) await") }];
    const { asked } = await finish([[run], [run]]);
    expect({ asked, writes }).toEqual({ asked: [["order 1"]], writes: ["order 1", "delete 1"] });
  });

  test("the approval of a script's foreseen delete does not cover one that was not foreseen", async () => {
    const { writes, finish } = await setUp();
    const hidden = `await call("shop_deleteOrder", { id: 1 }); const { id } = await call("shop_placeOrder", { item: "jam" });
      if (id === 2) await call("shop_deleteOrder", { id: 2 });`;
    const run = ["run", { code: hidden }];
    const { asked } = await finish([[order()], [run], [run]]);
    expect(asked).toEqual([["order 1"], ["order 1", "delete 1", "order 2"]]);
    expect(writes).toEqual(["order 1", "delete 1", "order 2", "delete 2"]);
  });

  test("two deletes side by side both wait, and a resume that is retried sends neither again", async () => {
    const { writes, start } = await setUp();
    const turns = [[order()], [order("jam")], [remove(1), remove(2)]];
    const { paused } = await start(turns);
    expect(writes).toHaveLength(2);
    for (const _ of [1, 2]) {
      const { results } = await start(turns, { resume: { paused, approved: true } });
      expect(results.every((text) => JSON.parse(text).ok)).toBe(true);
      expect(writes.slice(2).sort()).toEqual(["delete 1", "delete 2"]);
    }
  });

  test("a wrapped tool gains keys, shaped errors and the repeat guard", async () => {
    const { writes, start } = await setUp();
    const turns = [[["place_order", { item: "tea" }]], ...Array(4).fill([["place_order", { itme: "tea" }]])];
    const results = (await start(turns, { tools: "wrapped" })).results.map((text) => JSON.parse(text));
    expect(results[0]).toMatchObject({ ok: true, data: { id: 1 } });
    expect(results[1].error.corrected_example).toEqual({ item: "tea" });
    expect(results[4].error.code).toBe("REPEATED_FAILURE");
    await start(turns.slice(0, 1), { tools: "wrapped" });
    expect(writes).toEqual(["order 1"]);
  });

  test("a wrapped tool makes a second, identical order only for a repeat key", async () => {
    const { writes, start } = await setUp();
    const turns = ["", "", "repeat-2"].map((idempotency_key) => [["place_order", { item: "tea", idempotency_key }]]);
    for (const _ of [1, 2]) await start(turns, { tools: "wrapped" });
    expect(writes).toEqual(["order 1", "order 2"]);
  });

  test("a wrapped write that throws is not run again", async () => {
    const { start } = await setUp();
    const closed = await startShop();
    closed.close();
    const { results } = await start([[["place_order", { item: "tea" }]]], { tools: "wrapped", shop: closed.url });
    expect(JSON.parse(results[0]).error.code).toBe("OUTCOME_UNKNOWN");
  });
});
