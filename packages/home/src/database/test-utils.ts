// Checks of the limits that Toolrail's own stores keep, for each kind of store.
import assert from "node:assert/strict";
import type { Stores } from "@toolrail/gateway";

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
