import { serveNotes } from "@toolrail/testing";
import { openHome } from "@toolrail/testing/home";
import { expect, onTestFinished, test, vi } from "vitest";
import { retryTests } from "../test/retries.ts";

retryTests(async () => undefined);

test("a duplicate is held for ten minutes from its success or settlement, and a refusal for an hour", async () => {
  const api = await serveNotes((response) => response.destroy());
  const { gateway, close } = openHome({ folder: api.home, env: {} });
  onTestFinished(close);
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const later = (minutes) => vi.setSystemTime(Date.now() + minutes * 60_000);
  const add = async (text) => (await gateway.call({ tool: "notes_add", args: { text } })).error;
  const remove = async () => (await gateway.call({ tool: "notes_remove", args: { id: "1" } })).error;

  await add("a");
  const { write_id } = await add("hang");
  await gateway.operator.answer({ id: (await remove()).approval_id, granted: false });
  later(9);
  expect((await add("a")).code).toBe("DUPLICATE_WRITE");
  later(2);
  expect([await add("a"), (await remove()).refused]).toEqual([undefined, true]);
  later(50);
  await gateway.operator.resolve({ write_id, outcome: "succeeded" });
  expect([(await add("hang")).code, (await remove()).approval_id]).toEqual(["DUPLICATE_WRITE", expect.any(String)]);
});
