import assert from "node:assert/strict";
import { failure } from "@toolrail/error-shape";
import type { GuardStore } from "./guard/store.ts";
import type { WriteRecord } from "./ledger/record.ts";
import type { LedgerStore } from "./ledger/store.ts";

/** Checks by name, for any test runner: `for (const [name, check] of Object.entries(contract)) test(name, check)`. */
export type Contract = Record<string, () => Promise<void>>;

const record = (id: string, fields: Partial<WriteRecord> = {}): WriteRecord => ({
  id,
  caller: "a",
  tool: "t",
  fingerprint: "f",
  state: "sent",
  revision: 1,
  attempt: 1,
  created_at: 1,
  updated_at: 1,
  ...fields,
});
const ids = (records: WriteRecord[]) => records.map(({ id }) => id);

function withStore<Store>(
  open: () => Store | Promise<Store>,
  checks: Record<string, (store: Store) => Promise<void>>,
): Contract {
  return Object.fromEntries(Object.entries(checks).map(([name, check]) => [name, async () => check(await open())]));
}

/** What every ledger store must do. `open` gives an empty one each time. */
export function ledgerStoreContract(open: () => LedgerStore | Promise<LedgerStore>): Contract {
  const plain = { unlessTwin: false };
  return withStore(open, {
    async "gives back what it was given, and a copy of it"(store) {
      const given = record("1", { key: "k'\"😀", args: { text: "\u0000", none: null } });
      await store.insert(given, plain);
      Object.assign((await store.get("1")) ?? {}, { state: "undone" });
      assert.deepEqual(await store.get("1"), given);
      assert.deepEqual(await store.getByKey("a", given.key ?? ""), given);
      assert.equal(await store.get("2"), undefined);
    },
    async "lets one of many racing inserts have a key, for each caller"(store) {
      const conflicts = await Promise.all(
        ["1", "2", "3", "4"].map((id) => store.insert(record(id, { key: "k" }), plain)),
      );
      assert.equal(conflicts.filter((existing) => !existing).length, 1);
      assert.equal(await store.insert(record("5", { key: "k", caller: "b" }), plain), undefined);
      assert.equal(await store.insert(record("6", { key: "K" }), plain), undefined);
    },
    async "refuses a duplicate only while the first is open, and only for its caller"(store) {
      const conflicts = await Promise.all(["1", "2"].map((id) => store.insert(record(id), { unlessTwin: true })));
      const [first] = conflicts.filter((existing) => existing !== undefined);
      assert.ok(first && conflicts.includes(undefined));
      assert.equal(await store.insert(record("3", { caller: "b" }), { unlessTwin: true }), undefined);
      await store.swap(first.id, 1, { ...first, state: "succeeded", revision: 2 });
      assert.equal(await store.insert(record("4"), { unlessTwin: true }), undefined);
    },
    async "lets one of many racing swaps win"(store) {
      await store.insert(record("1"), plain);
      const wins = await Promise.all(
        ["x", "y", "z"].map((note) => store.swap("1", 1, record("1", { revision: 2, note }))),
      );
      assert.equal(wins.filter(Boolean).length, 1);
      assert.equal(await store.swap("1", 1, undefined), false);
    },
    async "frees a deleted record's key, and deletes a batch's operations with it"(store) {
      await store.insert(record("1", { key: "k", ops: [] }), plain);
      await store.insert(record("2", { parent: "1" }), plain);
      assert.equal(await store.swap("1", 1, undefined), true);
      assert.deepEqual(await store.list({ limit: 9 }), []);
      assert.equal(await store.insert(record("3", { key: "k" }), plain), undefined);
    },
    async "lists newest first, by each filter"(store) {
      const all = [
        record("1", { prune_at: 5 }),
        record("2", { caller: "b", prune_at: 9 }),
        record("3", { parent: "1", state: "undone", fingerprint: "g" }),
      ];
      for (const each of all) await store.insert(each, plain);
      assert.deepEqual(ids(await store.list({ limit: 2 })), ["3", "2"]);
      assert.deepEqual(ids(await store.list({ caller: "a", parent: null, limit: 9 })), ["1"]);
      assert.deepEqual(ids(await store.list({ parent: "1", states: ["undone", "unknown"], limit: 9 })), ["3"]);
      for (const query of [
        { limit: 2 },
        { after: "1", states: ["undone" as const], limit: 9 },
        { after: "9", limit: 9 },
      ]) {
        const revisions = (await store.list(query)).map(({ id, revision }) => [id, revision]);
        if (store.revisions) assert.deepEqual(await store.revisions(query), revisions);
      }
      assert.deepEqual(ids(await store.list({ after: "1", before: "3", limit: 9 })), ["2"]);
      assert.deepEqual(ids(await store.list({ caller: "a", fingerprint: "f", limit: 9 })), ["1"]);
      assert.deepEqual(ids(await store.due(5, 9)), ["1"]);
      await store.insert(record("4", { tool: "other", args: { tool: "inner" } }), plain);
      assert.deepEqual(ids(await store.list({ caller: "a", tool: "other", limit: 9 })), ["4"]);
      assert.deepEqual(await store.list({ tool: "inner", limit: 9 }), []);
    },
  });
}

/** What every guard store must do. `open` gives an empty one each time. */
export function guardStoreContract(open: () => GuardStore | Promise<GuardStore>): Contract {
  const failed = {
    scopes: ["s"],
    version: "v",
    signature: "x",
    error: failure("X", "m", "n").error,
    seconds_left: 600,
  };
  return withStore(open, {
    async "counts every identical failure, and starts again at a different one"(store) {
      await Promise.all([1, 2, 3].map(() => store.add("1", failed)));
      assert.deepEqual({ ...(await store.get("1")), seconds_left: 600 }, { ...failed, count: 3 });
      for (const other of [{ signature: "y" }, { signature: "y", version: "w" }]) {
        await store.add("1", { ...failed, ...other });
        assert.equal((await store.get("1"))?.count, 1);
      }
    },
    async "forgets a streak that has expired"(store) {
      await store.add("1", { ...failed, seconds_left: -1 });
      assert.equal(await store.get("1"), undefined);
      await store.add("1", failed);
      assert.equal((await store.get("1"))?.count, 1);
    },
    async "clears one streak, or one scope"(store) {
      for (const id of ["1", "2", "3"]) await store.add(id, { ...failed, scopes: ["s", id] });
      await store.clear("1");
      await store.clearScope("2");
      const left = await Promise.all(["1", "2", "3"].map((id) => store.get(id)));
      assert.deepEqual(left.map(Boolean), [false, false, true]);
    },
  });
}
