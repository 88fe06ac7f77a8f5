import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { expect, onTestFinished, test, vi } from "vitest";

// The example's own file is run in this process, with a pair of transports in place of standard input and output.
const stdio = vi.hoisted(() => ({ far: undefined }));
vi.mock("@modelcontextprotocol/sdk/server/stdio.js", () => ({
  StdioServerTransport: new Proxy(Object, { construct: () => stdio.far }),
}));

async function connect() {
  const [near, far] = InMemoryTransport.createLinkedPair();
  stdio.far = far;
  vi.resetModules();
  await import("./main.ts");
  const client = new Client({ name: "test", version: "1" });
  await client.connect(near);
  onTestFinished(() => client.close());
  const use = async (name, args) => {
    const { content } = await client.callTool({ name, arguments: args });
    return Object.assign({}, ...content.map(({ text }) => JSON.parse(text)));
  };
  return { client, use };
}

test("a wrong call is corrected, and a failing one is held back until a write", async () => {
  const { use } = await connect();
  const codes = [];
  for (const key of "abcd") codes.push((await use("edit_note", { id: 1, text: "x", idempotency_key: key })).error.code);
  expect(codes).toEqual([...Array(3).fill("UPSTREAM_ERROR"), "REPEATED_FAILURE"]);

  const { error } = await use("add_note", { txt: "Buy tea", colour: "gren" });
  expect(error).toMatchObject({ code: "INVALID_ARGUMENT", corrected_example: { text: "Buy tea", colour: "green" } });
  await use("add_note", error.corrected_example);
  expect(await use("edit_note", { id: 1, text: "x" })).toMatchObject({ text: "x", colour: "green" });
});

test("a key replays, undo respects later changes, and an undone key is stale", async () => {
  const { client, use } = await connect();
  const { tools } = await client.listTools();
  const keyed = tools.filter(({ inputSchema }) => inputSchema.properties.idempotency_key);
  expect(keyed.map(({ name }) => name)).toEqual(["add_note", "edit_note"]);

  const add = () => use("add_note", { text: "Buy tea", idempotency_key: "k" });
  const undo = ({ write_id }) => use("undo", { write_id });
  const added = await add();
  expect(await add()).toEqual({ ...added, id: 1, undoable: true, replayed: true });

  const edited = await use("edit_note", { id: 1, text: "Buy coffee" });
  expect((await undo(added)).error).toMatchObject({ code: "UNDO_CONFLICT", changes: { text: "Buy coffee" } });
  await undo(edited);
  expect(await use("get_note", { id: 1 })).toEqual({ id: 1, text: "Buy tea", colour: "yellow" });

  expect((await undo(added)).ok).toBe(true);
  expect((await use("get_note", { id: 1 })).error.upstream).toMatchObject([{ text: "No note 1" }]);
  expect((await add()).error.code).toBe("IDEMPOTENCY_KEY_STALE");
});
