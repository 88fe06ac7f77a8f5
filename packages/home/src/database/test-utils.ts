// Checks of the limits that Toolrail's own stores keep, for each kind of store.
import assert from "node:assert/strict";
import type { Stores } from "@toolrail/gateway";
import { createLedger } from "@toolrail/idempotency";

const MEGABYTE = "x".repeat(2 ** 20);

/** Stores results of 16 MB in parts, all at once, and checks which are left. */
export async function checkNextParts({ continuations }: Stores): Promise<void> {
  const part = { kind: "part", result: { ok: true, data: MEGABYTE } } as const;
  const tokensOf = (name: string, count = 16) => Array.from({ length: count }, (_, index) => `${name} ${index}`);
  const put = (caller: string, tokens: string[]) =>
    continuations.put(caller, new Map(tokens.map((token) => [token, part])), 600);
  const has = async (caller: string, token: string) => (await continuations.get(caller, token)) !== undefined;
  const names = ["a", "b", "c", "d", "e"];

  await put("quiet", ["own"]);
  await put("greedy", tokensOf("oldest", 2));
  await Promise.all(names.map((name) => put("greedy", tokensOf(name))));
  assert.equal(await has("greedy", "oldest 1"), false);
  const left = await Promise.all(
    names.map(async (name) => `${await has("greedy", `${name} 0`)} ${await has("greedy", `${name} 15`)}`),
  );
  assert.deepEqual(left.sort(), ["false false", ...Array(4).fill("true true")]);
  assert.equal(await has("quiet", "own"), true);
}

/** Asks for approvals of 3 MB, all at once, and checks which are taken. */
export async function checkApprovals({ approvals }: Stores): Promise<void> {
  const ask = async (caller: string, id: string, megabytes = 3) => {
    const question = { calls: [{ tool: "t", args: { text: MEGABYTE.repeat(megabytes) } }] };
    return (await approvals.ask({ id, caller, fingerprint: id, question, secret: "s" }, 600))?.id;
  };
  const taken = (await Promise.all(["a", "b", "c", "d"].map((id) => ask("greedy", id)))).filter(Boolean);
  const [first = ""] = taken;
  assert.equal(taken.length, 2);
  assert.deepEqual([await ask("greedy", first), await ask("greedy", "small", 0)], [first, "small"]);
  assert.equal(await ask("quiet", "alone", 9), "alone");
  await approvals.answer(first, 0);
  assert.equal(await ask("greedy", "later"), "later");
}

/** Makes writes with large replies to a store that keeps 1 MB of them, and checks what is left of the oldest. */
export async function checkLargeReplies(store: Stores["ledger"]): Promise<void> {
  const reply = MEGABYTE.slice(0, 100_000);
  const seen = { sends: 0, undone: [] as unknown[] };
  const ledger = createLedger({ store, inverses: { remove: { run: async (input) => seen.undone.push(input) } } });
  const request = (caller: string, key?: string, data = reply) => ({
    ...{ caller, key, tool: "add", args: { key, text: reply } },
    send: async () => ++seen.sends && data,
    inverse: () => ({ name: "remove", input: [key, reply] }),
  });
  const script = (key: string, entry: string) =>
    ledger.session({ caller: "greedy", key, tool: "script", args: {} }, async (session) => {
      await session.append(entry);
      await session.write({ ...request("greedy"), args: { key } });
      await session.stop("It failed.");
      return { ok: true };
    });
  const oldest = await ledger.write(request("greedy", "oldest"));
  await ledger.write(request("quiet", "own"));
  await script("large journal", reply);
  await script("large write", "");
  await ledger.write(request("greedy", "largest", MEGABYTE));
  assert.ok(oldest.ok);
  assert.equal(seen.sends, 5);

  const replayed = await ledger.write(request("greedy", "oldest"));
  assert.ok(replayed.ok && replayed.replayed && replayed.undoable && replayed.data === undefined);
  assert.match(String(replayed.warnings), /dropped to make room/);
  assert.ok(Object(await ledger.write(request("quiet", "own"))).data === reply);
  for (const key of ["large journal", "large write"])
    assert.match(JSON.stringify(await script(key, "")), /cannot go on/);
  assert.equal(seen.sends, 5);
  await script("newest", reply);
  assert.deepEqual([await script("newest", reply), seen.sends], [{ ok: true }, 6]);

  const summaries = await store.list({ summaries: true, limit: 99 });
  assert.ok(JSON.stringify(summaries).length < reply.length);
  const entry = (await ledger.history({ caller: "greedy" })).at(-1);
  assert.deepEqual([entry?.args, entry?.undoable], [{ key: "oldest", text: "(98 KB left out)" }, true]);
  assert.ok(Object((await ledger.find(oldest))?.args).text === reply);
  assert.ok((await ledger.undo({ caller: "greedy", write_id: oldest.write_id })).ok);
  assert.deepEqual(seen.undone, [["oldest", reply]]);
}
