import { expect, test, vi } from "vitest";
import { startNext } from "./queue.ts";

vi.mock("../loops/configured-loop.ts", () => ({ configuredLoop: async () => ({ loop: {}, directory: "." }) }));

test("a run that has started is reported even if the store fails to note it", async () => {
  const delivery = { webhook: "push", digest: "d", payload: {} };
  const store = { take: async () => delivery, markStarted: () => Promise.reject(new Error("it is down")) };
  const run = { run_id: "r_1" };
  const means = { store, loops: { start: async () => run }, root: ".", signal: new AbortController().signal };
  expect(await startNext("push", {}, means)).toEqual({ ok: true, run, delivery });
});
