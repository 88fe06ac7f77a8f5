import { tempFolder } from "@toolrail/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { memoryStores } from "./index.ts";
import { sqliteStores } from "./sqlite.ts";

function inSqlite() {
  const stores = sqliteStores(tempFolder());
  onTestFinished(stores.close);
  return stores;
}

describe.each([
  ["memory", memoryStores],
  ["SQLite", inSqlite],
])("the cache in %s", (_, stores) => {
  const keep = async (cache, namespace, key, data) => {
    const { generation } = await cache.get(namespace, key);
    await cache.put({ namespace, key, generation, reply: { ok: true, status: 200, data }, seconds: 60 });
  };
  const held = async (cache, namespace, key) => (await cache.get(namespace, key)).hit?.reply.data;

  test("drops one namespace, and refuses a reply from before the drop", async () => {
    const { cache } = stores();
    await keep(cache, "a", "1", "one");
    await keep(cache, "b", "2", "two");
    const { generation } = await cache.get("a", "3");
    await cache.drop("a");
    await cache.put({ namespace: "a", key: "3", generation, reply: { ok: true, status: 200, data: 3 }, seconds: 60 });
    expect([await held(cache, "a", "1"), await held(cache, "b", "2"), await held(cache, "a", "3")]).toEqual([
      undefined,
      "two",
      undefined,
    ]);
  });

  test("lets the oldest go past 32 MB", async () => {
    const { cache } = stores();
    for (const key of ["1", "2", "3"]) await keep(cache, "a", key, "x".repeat(11 * 2 ** 20));
    expect([await held(cache, "a", "1"), (await held(cache, "a", "2")).length]).toEqual([undefined, 11 * 2 ** 20]);
  });
});
