import { expect, test, vi } from "vitest";
import { createGateway } from "../index.ts";

const tool = (name, effect, more = {}) => ({
  name: `notes_${name}`,
  namespace: "notes",
  description: name,
  effect,
  input: { type: "object", properties: { id: { type: "integer" }, text: { type: "string" } } },
  binding: { kind: "rpc" },
  ...more,
});
const byId = (name) => ({ tool: `notes_${name}`, args: { id: { $from: "$result.id" } } });
const TOOLS = [
  tool("get", "read"),
  tool("remove", "write"),
  tool("add", "write", { undo: [{ kind: "create", read: byId("get"), inverse: byId("remove") }] }),
];

/** A protocol with no paths or methods, in which every success has the status 200. */
function setUp(rules) {
  const notes = new Map();
  async function execute({ name }, { id = notes.size + 1, text }) {
    if (name === "notes_add") notes.set(id, { id, text });
    if (name === "notes_remove") return { ok: notes.delete(id), status: 200 };
    if (notes.has(id)) return { ok: true, status: 200, data: notes.get(id) };
    return { ok: false, delivery: "refused", error: { code: "UPSTREAM_ERROR", message: "No such note", status: 404 } };
  }
  const undoRules = rules && vi.fn(async () => rules);
  const catalog = { lookup: async (name) => TOOLS.find((each) => each.name === name) };
  const preview = async (_, request) => ({ ok: true, request });
  const gateway = createGateway({ catalog, executors: { rpc: { execute, preview, undoRules } } });
  return { notes, gateway, undoRules, add: () => gateway.call({ tool: "notes_add", args: { text: "Tea" } }) };
}

async function derive(context, guess, { tool, reply }) {
  const resolve = (template) => context.resolveCall(tool, template, { $result: reply.data });
  const read = await resolve(guess.read);
  return { call: await resolve(guess.inverse), read, left: (await context.readBack(read)).data };
}

test("an executor that is not HTTP derives its own undo, and a read does not load the rules", async () => {
  const { notes, gateway, undoRules, add } = setUp({ derive });
  await gateway.call({ tool: "notes_get", args: { id: 1 } });
  expect(undoRules).not.toHaveBeenCalled();

  const { write_id, undoable } = await add();
  expect(undoable).toBe(true);
  expect((await gateway.undo(write_id)).data.state).toBe("undone");
  expect(notes.size).toBe(0);
});

test("the gateway detects a later change from the executor's plan", async () => {
  const { notes, gateway, add } = setUp({ derive });
  const { write_id } = await add();
  notes.set(1, { id: 1, text: "Coffee" });

  expect((await gateway.undo(write_id)).error).toMatchObject({ code: "UNDO_CONFLICT", changes: { text: "Coffee" } });
  expect(notes.size).toBe(1);
});

test("the executor's assessment can refuse an undo", async () => {
  const { notes, gateway, add } = setUp({ derive, assess: async () => ({ conflict: "It has replies." }) });

  expect((await gateway.undo((await add()).write_id)).error.message).toContain("It has replies.");
  expect(notes.size).toBe(1);
});

test("without rules, a source's guess is not trusted", async () => {
  expect(await setUp().add()).toMatchObject({ ok: true, undoable: false });
});
