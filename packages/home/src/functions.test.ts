import { readdirSync, rmSync } from "node:fs";
import { ToolrailError } from "@toolrail/error-shape";
import { defineTool } from "@toolrail/function-adapter";
import { tempFolder } from "@toolrail/testing";
import * as v from "valibot";
import { expect, onTestFinished, test, vi } from "vitest";
import { openHome } from "./index.ts";
import { names, SCHEMA_FILE } from "./test-utils.ts";

const ADD = { tool: "notes_add", args: { text: " tea " }, idempotency_key: "k1" };
const definition = {
  name: "notes_add",
  description: "Write down a note",
  effect: "write",
  input: v.object({
    text: v.pipe(
      v.string(),
      v.trim(),
      v.check((text) => text !== "", "must not be blank"),
    ),
    colour: v.optional(v.picklist(["red", "green"]), "red"),
  }),
};

function setUp(changes = {}, folder = tempFolder({ "catalog/own.yaml": SCHEMA_FILE }), notes = new Map()) {
  const run = vi.fn(changes.run ?? ((note) => ({ id: notes.set(notes.size + 1, note).size })));
  const undo = ({ id }) => void notes.delete(id);
  const tool = defineTool({ ...definition, undo, readBack: ({ id }) => notes.get(id), ...changes, run });
  const events = [];
  const home = openHome({ folder, env: {}, functions: [tool], onEvent: (event) => events.push(event) });
  onTestFinished(home.close);
  return { home, gateway: home.gateway, folder, notes, run, events };
}

test("a function is searched with the catalog, and only by its own program", async () => {
  const { home, gateway, folder } = setUp();
  expect((await gateway.search({ query: "write a note" })).data[0]).toMatchObject({
    name: "notes_add",
    effect: "write",
  });
  const plain = openHome({ folder, env: {} });
  onTestFinished(plain.close);
  expect(await names(plain)).toEqual(["own_ping"]);
  rmSync(home.paths.cache, { recursive: true });
  expect(await names(home)).toEqual(["notes_add", "own_ping"]);
  expect((await gateway.call({ tool: "notes_add.undo" })).error.code).toBe("UNKNOWN_TOOL");
});

test("it runs once for a key with valibot's output, and is undone after a restart", async () => {
  const { gateway, folder, notes, events } = setUp();
  const { write_id, ...result } = await gateway.call(ADD);
  expect(result).toMatchObject({ data: { id: 1 }, undoable: true });
  expect(await gateway.call(ADD)).toMatchObject({ write_id, replayed: true });
  expect([...notes.values()]).toEqual([{ text: "tea", colour: "red" }]);
  expect(events.map(({ tool }) => tool)).toEqual(["notes_add", "notes_add"]);

  expect(await setUp({}, folder, notes).gateway.undo(write_id)).toMatchObject({ ok: true });
  expect(notes.size).toBe(0);
});

test("undo does not destroy a later change", async () => {
  const { gateway, notes } = setUp();
  const { write_id } = await gateway.call(ADD);
  notes.set(1, { text: "coffee", colour: "red" });
  expect((await gateway.undo(write_id)).error.code).toBe("UNDO_CONFLICT");
});

test("wrong arguments never reach it, and leave the key free", async () => {
  const { gateway, run } = setUp();
  const errorFor = async (args) => (await gateway.call({ ...ADD, args })).error;
  expect(await errorFor({ text: "a", colour: "gren" })).toMatchObject({ corrected_example: { colour: "green" } });
  expect(await errorFor({ text: "a", color: "green" })).toMatchObject({ code: "INVALID_ARGUMENT" });
  expect(await errorFor({ text: " " })).toMatchObject({ path: "text", message: "text must not be blank" });
  expect(await gateway.call({ ...ADD, dry_run: true })).toMatchObject({ data: { function: "notes_add" } });
  expect(run).not.toHaveBeenCalled();
  expect(await gateway.call(ADD)).toMatchObject({ ok: true });
});

test("a refusal keeps its code, and the guard holds back the fourth", async () => {
  const { gateway } = setUp({ run: () => Promise.reject(new ToolrailError("NOTEBOOK_FULL", "It is full", "Stop.")) });
  const codes = [];
  for (const key of "abcd") codes.push((await gateway.call({ ...ADD, idempotency_key: key })).error.code);
  expect(codes).toEqual(["NOTEBOOK_FULL", "NOTEBOOK_FULL", "NOTEBOOK_FULL", "REPEATED_FAILURE"]);
});

test.each([
  ["throws", { run: () => JSON.parse("{") }],
  ["hangs", { run: () => new Promise(() => {}), timeout_seconds: 0.01 }],
])("a write that %s is never run again", async (_, changes) => {
  const { gateway, run } = setUp(changes);
  for (const _ of "ab") expect((await gateway.call(ADD)).error.code).toBe("OUTCOME_UNKNOWN");
  expect(run).toHaveBeenCalledOnce();
});

test("a destructive one waits for a person", async () => {
  expect((await setUp({ effect: "destructive" }).gateway.call(ADD)).error.code).toBe("CONFIRMATION_REQUIRED");
});

test("one that returns nothing can still be undone, with its arguments", async () => {
  const undo = vi.fn();
  const { gateway } = setUp({ run() {}, undo, readBack: undefined });
  await gateway.undo((await gateway.call(ADD)).write_id);
  expect(undo).toHaveBeenCalledWith(null, { text: "tea", colour: "red" }, expect.anything());
});

test.each([{ name: "add" }, { name: "Notes_add" }, { input: v.string() }, { effect: undefined }])(
  "refuses %o",
  (changes) => {
    expect(() => defineTool({ ...definition, run() {}, ...changes })).toThrow("cannot be a tool");
  },
);

test.each([
  ["key", "idempotency_key"],
  ["idempotencyKey", "idempotency_key"],
  ["dryRun", "dry_run"],
])("a call with %s is refused, not run without it", async (field, meant) => {
  const { gateway, run } = setUp();
  const { error } = await gateway.call({ tool: ADD.tool, args: ADD.args, [field]: "k" });
  expect(error.message).toBe(`${field} is not a field of this request; did you mean ${meant}?`);
  expect(run).not.toHaveBeenCalled();
});

test("undo with no write, and an input with no JSON Schema, each say what is wrong", async () => {
  expect((await setUp().gateway.undo({})).error.code).toBe("INVALID_ARGUMENT");
  expect(() => setUp({ input: { "~standard": { vendor: "zod" }, pipe() {} } })).toThrow("must be an object of valibot");
});

test("a namespace of functions has no file, and catalog commands leave it alone", async () => {
  const { home } = setUp();
  expect(await home.refresh()).toMatchObject({ ok: true });
  expect(await home.held()).toMatchObject({ ok: true, data: [] });
  expect(await home.check()).toMatchObject({ ok: true });
  expect(await home.doctor()).toMatchObject({ ok: true });
  expect(await home.remove("notes")).toMatchObject({ ok: false });
  expect(await names(home)).toEqual(["notes_add", "own_ping"]);
  expect(readdirSync(home.paths.cache)).not.toContain("functions");
});
