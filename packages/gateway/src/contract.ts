import assert from "node:assert/strict";
import { type Contract, guardStoreContract, ledgerStoreContract } from "@toolrail/idempotency/contract";
import type { Approval, ApprovalStore } from "./stores/approvals.ts";
import type { Continuation, ContinuationStore } from "./stores/continuations.ts";

export { activityStoreContract } from "./stores/activity-contract.ts";
export { gradeStoreContract } from "./stores/grades-contract.ts";
export { type Contract, guardStoreContract, ledgerStoreContract };

const approval = (id: string, fields: Partial<Approval> = {}): Approval => ({
  id,
  caller: "a",
  fingerprint: "f",
  question: { calls: [{ tool: "t", args: { text: "'\"\u0000😀", none: null } }] },
  secret: `secret of ${id}`,
  ...fields,
});
const thrice = <Result>(run: (index: number) => Promise<Result>) => Promise.all([0, 1, 2].map(run));

/** What every approval store must do. `open` gives an empty one each time. */
export function approvalStoreContract(open: () => ApprovalStore | Promise<ApprovalStore>): Contract {
  return {
    async "lists what is pending, oldest first, or one by its id, or a caller's"() {
      const store = await open();
      const all = [approval("9"), approval("1", { caller: "b" }), approval("5", { fingerprint: "g" })];
      for (const each of all) assert.deepEqual(await store.ask(each, 600), each);
      assert.deepEqual(await store.pending(), all);
      assert.deepEqual(await store.pending("1"), [all[1]]);
      assert.deepEqual(await store.pending(""), []);
      assert.deepEqual(await store.pending(undefined, "b"), [all[1]]);
    },
    async "makes one approval of racing requests for the same thing"() {
      const store = await open();
      const given = await thrice((index) => store.ask(approval(String(index)), 600));
      const pending = await store.pending();
      assert.deepEqual(given, [...pending, ...pending, ...pending]);
    },
    async "takes one of many racing answers"() {
      const store = await open();
      await store.ask(approval("1"), 600);
      assert.equal((await thrice(() => store.answer("1", 600))).filter(Boolean).length, 1);
      assert.deepEqual([await store.pending(), await store.answer("2", 600)], [[], false]);
    },
    async "gives a grant once, to its own caller and request"() {
      const store = await open();
      await store.ask(approval("1"), 600);
      assert.equal(await store.take("a", "f"), undefined);
      await store.answer("1", 600);
      assert.deepEqual([await store.take("b", "f"), await store.take("a", "F")], [undefined, undefined]);
      assert.deepEqual((await thrice(() => store.take("a", "f"))).filter(Boolean), ["1"]);
      assert.equal(await store.answer("1", 600), false);
    },
    async "never grants what was dropped, and lets it be asked anew"() {
      const store = await open();
      await store.ask(approval("1"), 600);
      assert.equal(await store.answer("1", 0), true);
      assert.deepEqual([await store.answer("1", 600), await store.take("a", "f")], [false, undefined]);
      assert.equal((await store.ask(approval("2"), 600))?.id, "2");
    },
    async "keeps each decision with what became of it, and lets a grant be either used or withdrawn"() {
      const store = await open();
      const decide = async (id: string, caller: string, seconds: number) => {
        const { secret, ...asked } = approval(id, { caller, fingerprint: id });
        await store.ask({ ...asked, secret }, 600);
        const decision = {
          ...asked,
          state: seconds > 0 ? "approved" : "refused",
          at: new Date().toISOString(),
        } as const;
        await thrice(() => store.answer(id, seconds, decision));
        return decision;
      };
      const [first, second, third] = [
        await decide("1", "a", 600),
        await decide("2", "a", 600),
        await decide("3", "b", 0),
      ];
      assert.deepEqual(await store.decisions(2), [third, second]);
      assert.deepEqual([await store.take("a", "1"), await store.withdraw("1")], ["1", false]);
      assert.deepEqual([await store.withdraw("2"), await store.take("a", "2")], [true, undefined]);
      assert.equal(await store.withdraw("3"), false);
      assert.deepEqual(await store.decisions(9, "a"), [
        { ...second, state: "withdrawn" },
        { ...first, state: "used" },
      ]);
    },
    async "gives a notice to one of racing claims, until the claim expires"() {
      const store = await open();
      assert.equal((await thrice(() => store.claimNotice("x", 600))).filter(Boolean).length, 1);
      assert.deepEqual([await store.claimNotice("x", -1, true), await store.claimNotice("x", 600)], [true, true]);
    },
    async "remembers what was refused, for its own caller, until it expires or is lifted"() {
      const store = await open();
      await thrice(() => store.refuse("a", ["x", "y", "x"], 600));
      await store.refuse("a", ["z"], -1);
      assert.deepEqual((await store.refused("a", ["x", "y", "z", "X"])).sort(), ["x", "y"]);
      assert.deepEqual([await store.refused("b", ["x"]), await store.refused("a", [])], [[], []]);
      await store.refuse("a", ["x"], 0);
      assert.deepEqual(await store.refused("a", ["x", "y"]), ["y"]);
    },
    async "forgets a request or a grant that has expired"() {
      const store = await open();
      await store.ask(approval("1"), -1);
      assert.deepEqual([await store.pending(), await store.answer("1", 600)], [[], false]);
      await store.ask(approval("2"), 600);
      assert.deepEqual([await store.answer("2", -1), await store.take("a", "f")], [true, undefined]);
    },
  };
}

/** What every continuation store must do. `open` gives an empty one each time. */
export function continuationStoreContract(open: () => ContinuationStore | Promise<ContinuationStore>): Contract {
  const part = (text: string): Continuation => ({
    kind: "part",
    result: { ok: true, data: [text, "'\"\u0000😀", null] },
  });
  const parts = (...tokens: string[]) => new Map(tokens.map((token) => [token, part(token)]));
  return {
    async "gives each token's continuation any number of times, and a copy of it"() {
      const store = await open();
      await store.put("a", parts("x", "y"), 600);
      Object.assign((await store.get("a", "x")) ?? {}, { kind: "list" });
      assert.deepEqual([await store.get("a", "x"), await store.get("a", "y")], [part("x"), part("y")]);
    },
    async "gives nothing for another caller or token"() {
      const store = await open();
      await store.put("a", parts("x"), 600);
      assert.deepEqual([await store.get("b", "x"), await store.get("a", "X")], [undefined, undefined]);
    },
    async "forgets what has expired, and nothing else"() {
      const store = await open();
      await store.put("a", parts("x"), 600);
      await store.put("a", parts("y"), -1);
      assert.equal(await store.get("a", "y"), undefined);
      await store.put("a", parts("z"), 600);
      assert.deepEqual(await store.get("a", "x"), part("x"));
    },
  };
}
