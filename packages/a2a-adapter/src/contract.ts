import assert from "node:assert/strict";
import type { TaskRecord } from "./tasks/record.ts";
import type { TaskStore } from "./tasks/store.ts";

const task = (id: string, fields: Partial<TaskRecord> = {}): TaskRecord => ({
  ...{ id, caller: "a", context_id: "c", message_id: id, revision: 1, attempt: 1, updated_at: Number(id) },
  ...{ state: "working", history: [], progress: { lines: [], count: 0 } },
  ...fields,
});

/** What every task store must do, by name, for any test runner. `open` gives an empty one each time. */
export function taskStoreContract(open: () => TaskStore | Promise<TaskStore>): Record<string, () => Promise<void>> {
  return {
    async "keeps one task for each caller's message, and shows it to nobody else"() {
      const store = await open();
      const found = await Promise.all(["1", "2"].map((id) => store.insert(task(id, { message_id: "m" }))));
      const [first] = found.filter((earlier) => earlier !== undefined);
      assert.ok(first && found.includes(undefined));
      assert.equal(await store.insert(task("3", { message_id: "m", caller: "b" })), undefined);
      assert.deepEqual([await store.get("a", first.id), await store.get("b", first.id)], [first, undefined]);
    },
    async "lets one of many racing swaps win"() {
      const store = await open();
      await store.insert(task("1"));
      const wins = await Promise.all([2, 3].map((revision) => store.swap(1, task("1", { revision }))));
      assert.equal(wins.filter(Boolean).length, 1);
    },
    async "lists the latest first, by each filter, and prunes the old"() {
      const store = await open();
      for (const each of [
        task("1"),
        task("2", { state: "failed" }),
        task("3", { context_id: "d" }),
        task("4", { caller: "b" }),
      ])
        await store.insert(each);
      const ids = async (query: object) =>
        (await store.list("a", { limit: 9, ...query })).tasks.map(({ id }) => id).join();
      assert.deepEqual(
        await Promise.all(
          [{}, { state: "failed" }, { context_id: "c", since: 2 }, { before: task("3"), limit: 1 }].map(ids),
        ),
        ["3,2,1", "2", "2", "2"],
      );
      await store.prune(2);
      assert.equal((await store.list("a", { limit: 1 })).total, 2);
    },
  };
}
