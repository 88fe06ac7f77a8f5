import { existsSync } from "node:fs";
import { join } from "node:path";
import { openHome } from "@toolrail/home";
import { CLI, cliIn, serveNotes } from "@toolrail/testing";
import { connectMcp, SDK_LINES } from "@toolrail/testing/mcp";
import { describe, expect, test, vi } from "vitest";

const remove = (id) => ({ tool: "notes_remove", args: { id } });
const add = (text) => ({ tool: "notes_add", args: { text } });
const YES = { action: "accept", content: { confirm: true } };

const connect = (line, home, { flags = [], person } = {}) =>
  connectMcp(line, { command: process.execPath, args: [CLI, "mcp", ...flags], env: { TOOLRAIL_HOME: home } }, person);

describe.each(SDK_LINES)("with SDK %s", (line) => {
  test("a destructive call runs only when the person accepts, and each one is asked about", async () => {
    const { home, texts } = await serveNotes();
    const person = vi.fn();
    const { use } = await connect(line, home, { person });
    for (const no of [{ action: "decline" }, { action: "accept", content: { confirm: false } }]) {
      person.mockReturnValueOnce(no);
      expect((await use("call", remove("1"))).error.message).toContain("A person refused");
    }
    const { gateway, close } = openHome({ folder: home, env: {} });
    expect([texts(), (await gateway.operator.waiting({}).finally(close)).data]).toEqual([["one", "two"], []]);

    person.mockReturnValue(YES);
    expect(await use("call", remove("1"))).toMatchObject({ ok: true, status: 204 });
    expect((await use("batch", { ops: [add("three"), remove("2")] })).ok).toBe(true);
    expect(texts()).toEqual(["three"]);
    expect(person.mock.calls.flat()).toEqual([
      ...Array(3).fill('Allow this?\nnotes_remove {"id":"1"}'),
      'Allow this?\nnotes_add {"text":"three"}\nnotes_remove {"id":"2"}',
    ]);
  });

  test("without elicitation, nothing in a call approves it, and toolrail approve does once", async () => {
    const { home, requests } = await serveNotes();
    const { use, client } = await connect(line, home);
    const { approval_id } = (await use("call", remove("1"))).error;

    const consent = { approve: true, confirm: true, yes: true, approval_id };
    for (const sent of [
      { ...remove("1"), ...consent },
      { ...remove("1"), args: { id: "1", ...consent } },
    ])
      expect((await use("call", sent)).error.code).toBe("INVALID_ARGUMENT");
    for (const requestState of [undefined, approval_id, `${approval_id}.`, `${approval_id}.guess`]) {
      const params = { name: "call", arguments: remove("1"), inputResponses: { confirm: YES }, requestState };
      const { content } = await client.callTool(params);
      expect(JSON.parse(content[0].text).error).toMatchObject({ code: "CONFIRMATION_REQUIRED", approval_id });
    }
    expect(requests).toEqual([]);

    await cliIn(home)("approve", approval_id);
    const results = [await use("call", remove("2")), await use("call", remove("1")), await use("call", remove("1"))];
    expect(results.map(({ error }) => error?.code)).toEqual([
      "CONFIRMATION_REQUIRED",
      undefined,
      "CONFIRMATION_REQUIRED",
    ]);
    expect(requests).toMatchObject([{ method: "DELETE", url: "/notes/1" }]);
  });
});

test("a batch is rolled back or undone as one, and its key survives a change of client", async () => {
  const { home, texts } = await serveNotes();
  const first = await connect("1.x", home);
  expect((await first.use("batch", { ops: [add("a"), add("refuse")] })).error.code).toBe("BATCH_FAILED");
  const batch = { ops: [add("a"), add({ $from: "$prev.id" })], idempotency_key: "k" };
  const written = await first.use("batch", batch);
  await first.client.close();

  const { use } = await connect("2.x", home);
  expect(await use("batch", batch)).toEqual({ ...written, replayed: true });
  expect(texts()).toEqual(["one", "two", "a", "4"]);
  expect((await use("undo", { write_id: written.write_id })).ok).toBe(true);
  expect([(await use("batch", batch)).error.code, texts()]).toEqual(["IDEMPOTENCY_KEY_STALE", ["one", "two"]]);
});

test("a question's own state allows only the call that was asked about, once", async () => {
  const { home, requests } = await serveNotes();
  const { client } = await connect("2.x", home, { person: () => ({ action: "decline" }) });
  const send = (id, more) =>
    client.callTool({ name: "call", arguments: remove(id), ...more }, { allowInputRequired: true });
  const answer = { requestState: (await send("1")).requestState, inputResponses: { confirm: YES } };
  // Accepting the form without saying yes is not consent.
  const unticked = { confirm: { action: "accept", content: {} } };
  const blank = await send("2", { requestState: (await send("2")).requestState, inputResponses: unticked });
  expect(blank.content[0].text).toContain("needs a person's confirmation");
  const results = [await send("2", answer), await send("1", answer), await send("1", answer)];
  expect(results.map(({ inputRequests }) => Boolean(inputRequests))).toEqual([true, false, true]);
  expect(requests).toMatchObject([{ method: "DELETE", url: "/notes/1" }]);
});

test.each([
  ["2.x", "--read-only", [undefined, "TOOL_DISABLED", "TOOL_DISABLED"]],
  ["1.x", "--allow notes_get,*_ADD --confirm write", [undefined, "CONFIRMATION_REQUIRED", "TOOL_DISABLED"]],
  ["1.x", "--deny notes_add --unconfirmed notes", [undefined, "TOOL_DISABLED", undefined]],
])("with SDK %s, %s sets the policy", async (line, flags, codes) => {
  const { use } = await connect(line, (await serveNotes()).home, { flags: flags.split(" ") });
  const results = await Promise.all(
    [{ tool: "notes_get", args: { id: "2" } }, add("a"), remove("1")].map((call) => use("call", call)),
  );
  expect(results.map(({ error }) => error?.code)).toEqual(codes);
});

test("many writes in flight cause no warning of a leak", async () => {
  const waiting = [];
  const { home } = await serveNotes((response) => {
    if (waiting.push(response) === 12) for (const each of waiting) each.writeHead(204).end();
  });
  const warnings = join(home, "warnings.log");
  const args = [`--redirect-warnings=${warnings}`, CLI, "mcp"];
  const { use, client } = await connectMcp("2.x", { command: process.execPath, args, env: { TOOLRAIL_HOME: home } });
  const write = (_, index) => use("call", { ...add("hang"), idempotency_key: `key-${index}` });
  expect((await Promise.all(Array.from({ length: 12 }, write))).every(({ ok }) => ok)).toBe(true);
  await client.close();
  expect(existsSync(warnings)).toBe(false);
});
