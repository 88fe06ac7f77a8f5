import assert from "node:assert/strict";
import type { Contract } from "@toolrail/idempotency/contract";
import type { ActivityStore } from "./activity.ts";

const toMinutes = (seconds: number) => Math.ceil(seconds / 60 - 0.01);

/** What every activity store must do. `open` gives an empty one each time. */
export function activityStoreContract(open: () => ActivityStore | Promise<ActivityStore>): Contract {
  return {
    async "counts no more racing writes than the limit, for each caller"() {
      const store = await open();
      const counted = await Promise.all(Array.from({ length: 8 }, () => store.countWrite("a", 3, 600)));
      assert.equal(counted.filter(Boolean).length, 3);
      assert.equal(await store.countWrite("A", 3, 600), true);
    },
    async "lists the writes that still count, shortest first"() {
      const store = await open();
      for (const seconds of [1200, -1, 600]) assert.equal(await store.countWrite("a", 2, seconds), true);
      assert.deepEqual((await store.writes("a")).map(toMinutes), [10, 20]);
    },
    async "keeps a mark for the longest time given, until it is cleared"() {
      const store = await open();
      await store.markUntrusted("b", 600);
      await store.markUntrusted("b", 60);
      await store.markUntrusted("a", 1200);
      await store.markUntrusted("c", -1);
      const listed = async (only?: string) =>
        (await store.untrusted(only)).map(({ caller, seconds }) => `${caller} ${toMinutes(seconds)}`);
      assert.deepEqual([await listed(), await listed("b"), await listed("B")], [["a 20", "b 10"], ["b 10"], []]);
      await store.clearUntrusted("b");
      assert.deepEqual(await listed(), ["a 20"]);
    },
  };
}
