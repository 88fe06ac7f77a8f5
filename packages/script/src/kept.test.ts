import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serveNotes } from "@toolrail/testing";
import { openHome } from "@toolrail/testing/home";
import { expect, onTestFinished, test } from "vitest";

const entry = (uses, script, rest?) => ({
  description: "Do a job",
  params: { ids: { type: "array" } },
  uses,
  script,
  ...rest,
});
const SCRIPTS = {
  texts: entry("get", 'return Promise.all(args.ids.map(async (id) => (await call("notes_get", { id })).text))'),
  copy: entry(
    ["get", "add"],
    'for (const id of args.ids) await call("notes_add", { text: (await call("notes_get", { id })).text })',
  ),
  clear: entry("remove", 'for (const id of args.ids) await call("notes_remove", { id })'),
  sly: entry("get", '\nawait call("notes_add", { text: "a" })'),
};
const args = { ids: ["1", "2"] };

async function setUp(scripts = SCRIPTS, rest = {}) {
  const notes = await serveNotes();
  const file = join(notes.home, "catalog/notes.json");
  const schema = JSON.parse(readFileSync(file, "utf8"));
  writeFileSync(file, JSON.stringify({ ...schema, ...rest, tools: { ...schema.tools, ...scripts } }));
  const { gateway, check, close } = openHome({ folder: notes.home, env: {} });
  onTestFinished(close);
  return { ...notes, gateway, check };
}

test("a kept script that only reads is a read, and reaches only the tools in uses", async () => {
  const { gateway, texts } = await setUp(SCRIPTS, { exclude: ["get"] });
  expect(await gateway.read({ tool: "notes_texts", args, select: "[1]" })).toMatchObject({ ok: true, data: "two" });
  const { error } = await gateway.read({ tool: "notes_sly" });
  expect(error).toMatchObject({ code: "SCRIPT_FAILED", line: 2, cause: { code: "TOOL_DISABLED" } });
  expect((await gateway.run({ code: 'await call("notes_texts")' })).error.cause.code).toBe("TOOL_DISABLED");
  expect(texts()).toEqual(["one", "two"]);
});

test("one that writes has a dry run, a key and one undo, with what the policy grants to it", async () => {
  const { gateway, texts } = await setUp();
  const context = { policy: { allow: ["notes_copy"] } };
  const request = { tool: "notes_copy", args, idempotency_key: "k" };
  expect((await gateway.read({ tool: "notes_copy", args })).error.code).toBe("NOT_A_READ");
  expect((await gateway.call({ ...request, dry_run: true }, context)).data.writes).toHaveLength(2);
  const { write_id, undoable } = await gateway.call(request, context);
  expect(await gateway.call(request, context)).toMatchObject({ write_id, replayed: true });
  expect((await gateway.call({ ...request, args: { ids: [] } })).error.code).toBe("IDEMPOTENCY_KEY_MISMATCH");
  expect([undoable, texts()]).toEqual([true, ["one", "two", "one", "two"]]);
  expect(await gateway.undo(write_id, { ...context, confirm: async () => true })).toMatchObject({ ok: true });
  expect(texts()).toEqual(["one", "two"]);
  expect((await gateway.call(request, { policy: { deny: ["notes_add"] } })).error.code).toBe("TOOL_DISABLED");
});

test.each([
  ["notes_clear", {}, 0],
  ["notes_copy", { confirm: ["notes_copy"] }, 4],
])("%s under the policy %j takes one approval", async (tool, policy, left) => {
  const { gateway, texts } = await setUp();
  const { error } = await gateway.call({ tool, args }, { policy });
  expect(texts()).toHaveLength(2);
  await gateway.operator.answer({ id: error.approval_id, granted: true });
  expect(await gateway.call({ tool, args }, { policy })).toMatchObject({ ok: true });
  expect(texts()).toHaveLength(left);
});

test.each([
  [{ bad: entry("gte", "return 1") }, "uses.0 names gte"],
  [{ bad: entry("add", "return 1", { effect: "read" }) }, "cannot be less"],
  [{ ...SCRIPTS, bad: entry("texts", "return 1") }, "is a task or a script"],
  [{ ...SCRIPTS, bad: { description: "Do a job", steps: [{ tool: "texts" }] } }, "cannot be a step"],
])("a wrong entry is reported: %#", async (scripts, message) => {
  expect(JSON.stringify(await (await setUp(scripts)).check())).toContain(message);
});
