// What a model can do with its own writes: list them, undo several or part of one, and get less back from a batch.

import { serve, tempFolder } from "@toolrail/testing";
import { askA2a, openHome } from "@toolrail/testing/home";
import { expect, onTestFinished, test } from "vitest";
import { modelTools } from "./index.ts";

const text = { type: "string" };
const json = (properties) => ({ content: { "application/json": { schema: { type: "object", properties } } } });
const paths = {
  "/notes": { post: { operationId: "create", requestBody: json({ text }), responses: { 201: json({ id: text }) } } },
  "/notes/{id}": {
    parameters: [{ name: "id", in: "path", required: true, schema: text }],
    get: { operationId: "get" },
    patch: { operationId: "edit", requestBody: json({ text, notify: text }) },
    delete: { operationId: "delete" },
  },
  "/pings": { post: { operationId: "ping" } },
};

async function setUp() {
  const notes = new Map();
  let count = 0;
  const { url } = await serve(({ method, url, body }) => {
    const id = url === "/notes" ? `n${++count}` : url.split("/")[2];
    if (url === "/pings") return { json: {} };
    if (method !== "POST" && !notes.has(id)) return { status: 404 };
    if (method === "DELETE") return notes.delete(id) && { status: 204 };
    if (method !== "GET") notes.set(id, { id, text: JSON.parse(body).text });
    return { status: method === "POST" ? 201 : 200, json: notes.get(id) };
  });
  const folder = tempFolder({
    "catalog/.t.json": { openapi: "3.1.0", paths },
    "catalog/t.json": { namespace: "t", openapi: ".t.json", base_url: url },
  });
  const home = openHome({ folder, env: {} });
  onTestFinished(home.close);
  const use = (name, input, context?) =>
    modelTools.find((tool) => tool.name === name).run(home.gateway, input, context);
  const texts = () => [...notes.values()].map((note) => note.text);
  return { home, use, notes, texts };
}
const create = (text) => ({ tool: "t_create", args: { text } });
const PING = { tool: "t_ping" };

test("history lists only the caller's own writes, within its selection, page by page", async () => {
  const { home, use } = await setUp();
  const first = await use("call", create("a"));
  await use("call", create("theirs"), { caller: "al" });
  const second = await use("batch", { ops: [create("b"), PING] });

  const page = await use("history", { limit: 1 });
  expect(page.data).toMatchObject([{ write_id: second.write_id, ops: { t_create: { succeeded: 1 } } }]);
  expect((await use("read", { next: page.next })).data).toMatchObject([{ args: { text: "a" }, undoable: true }]);
  expect((await use("history", { since: second.write_id })).data).toHaveLength(1);
  expect((await use("history", { since: "10m" })).data).toHaveLength(2);
  expect((await use("history", { since: "2999-01-01T00:00:00Z" })).data).toEqual([]);
  expect((await use("history", { since: "2026-01-01 09:00" })).error.path).toBe("since");
  expect((await use("history", {}, { selection: ["t_create"] })).data).toMatchObject([{ write_id: first.write_id }]);

  const message = { messageId: "m", role: "ROLE_USER", parts: [{ data: { skill: "history" } }] };
  const answer = JSON.stringify(await askA2a(home, "SendMessage", { message }));
  expect(answer).toContain("theirs");
  expect(answer).not.toContain(first.write_id);
});

test("undo with since reverses the caller's writes from there on, and with partial skips what has no inverse", async () => {
  const { use, texts } = await setUp();
  await use("call", create("older"));
  const { write_id: since } = await use("call", create("a"));
  await use("call", create("theirs"), { caller: "al" });
  await use("call", PING);
  await use("call", { tool: "t_edit", args: { id: "n1", text: "edited" } });

  expect((await use("undo", { since })).error.code).toBe("NOT_UNDOABLE");
  expect((await use("undo", { since }, { caller: "al" })).error.code).toBe("INVALID_ARGUMENT");
  expect((await use("undo", {})).error.code).toBe("INVALID_ARGUMENT");
  expect(texts()).toEqual(["edited", "a", "theirs"]);
  expect((await use("undo", { since, partial: true })).data).toMatchObject({
    state: "partly_undone",
    remaining: [PING],
  });
  expect(texts()).toEqual(["older", "theirs"]);
  expect((await use("undo", { since: "1h" }, { caller: "al" })).data.state).toBe("undone");
  expect(texts()).toEqual(["older"]);
});

test("a partial undo of a batch leaves what has no inverse and what somebody has changed", async () => {
  const { use, notes, texts } = await setUp();
  const { write_id } = await use("batch", { ops: [create("a"), create("b"), create("c"), PING] });
  notes.get("n2").text = "changed";
  expect((await use("undo", { write_id })).error.next_step).toContain("partial");
  expect((await use("undo", { write_id, partial: true })).data.remaining).toMatchObject([
    { position: 1, reason: expect.stringContaining("changed text") },
    { position: 3, tool: "t_ping" },
  ]);
  expect(texts()).toEqual(["changed"]);
});

test("a partial undo does not delete an object whose later edit has a conflict", async () => {
  const { use, notes, texts } = await setUp();
  const edit = { tool: "t_edit", args: { id: "n1", text: "b" } };
  const { write_id } = await use("batch", { ops: [create("a"), edit] });
  notes.get("n1").text = "changed";
  expect((await use("undo", { write_id, partial: true })).data.remaining).toHaveLength(2);
  expect(texts()).toEqual(["changed"]);
});

test("an update with no inverse gives the old values", async () => {
  const { use } = await setUp();
  await use("call", create("old"));
  const edited = await use("call", { tool: "t_edit", args: { id: "n1", text: "new", notify: "all" } });
  expect(edited).toMatchObject({ undoable: false, old_values: { text: "old" } });
});

test("a model's long batch gives a summary with what was selected, and a program's gives every result", async () => {
  const { home, use } = await setUp();
  const ops = [...Array.from({ length: 11 }, (_, index) => create(`${index}`)), { ...create("last"), select: "id" }];
  const result = await use("batch", { ops, idempotency_key: "k" });
  expect(result.data).toMatchObject({ succeeded: { t_create: 12 }, results: [{ index: 11, data: "n12" }] });
  expect((await use("read", { next: result.next })).data).toHaveLength(12);
  expect((await use("batch", { ops, idempotency_key: "k", summary: false })).data).toHaveLength(12);
  expect((await home.gateway.batch({ ops, idempotency_key: "k" })).data[0].data).toEqual({ id: "n1", text: "0" });
});
