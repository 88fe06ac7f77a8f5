import { serve } from "@toolrail/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { AGENT, notesAt, serverWith } from "./test-utils.ts";

test("refused tokens are logged without the token, ten a minute, and the rest counted", async () => {
  const { send, logs } = await serverWith();
  const refused = () => logs.filter(({ event }) => event === "token_refused");
  await send("/health");
  for (let sent = 0; sent < 13; sent++) await send("/mcp", { token: "a-wrong-token", json: {} });
  const line = { level: "warn", event: "token_refused", code: "UNAUTHENTICATED", address: "127.0.0.1" };
  expect(refused()).toEqual(Array(10).fill(line));

  const clock = vi.spyOn(performance, "now").mockReturnValue(performance.now() + 60_000);
  onTestFinished(() => clock.mockRestore());
  await send("/mcp", { token: "a-wrong-token", json: {} });
  await send("/console/runs", { token: AGENT, json: {} });
  expect(refused().slice(10)).toEqual([
    { ...line, left_out: 3 },
    { ...line, code: "FORBIDDEN", caller: expect.any(String) },
  ]);
});

test("a call's line shows its approval, and whether it was a replay", async () => {
  const api = await serve(() => ({ json: { id: "7" } }));
  const files = { "catalog/notes.json": notesAt(api.url), "config.yaml": "policy: { confirm: [write] }" };
  const { home, logs } = await serverWith(files);
  const add = () => home.gateway.call({ tool: "notes_add", args: { text: "a" }, idempotency_key: "k" });
  const id = (await add()).error.approval_id;
  await home.gateway.operator.answer({ id, granted: true });
  await add();
  await add();
  const calls = logs.filter(({ event }) => event === "call");
  expect(calls.map(({ ok, approval_id, replayed }) => [ok, approval_id, replayed])).toEqual([
    [false, id, undefined],
    [true, id, undefined],
    [true, undefined, true],
  ]);
});

test("a server that will refuse writes says so as it starts", async () => {
  const { logs, warnings, send } = await serverWith({ "data/ledger-in-database": "" });
  expect(warnings).toEqual([expect.stringMatching(/^Writes are refused.*TOOLRAIL_DATABASE_URL/)]);
  expect(logs.at(-1)).toMatchObject({ level: "error", event: "writes_refused" });
  expect((await send("/health?writes")).status).toBe(503);
});
