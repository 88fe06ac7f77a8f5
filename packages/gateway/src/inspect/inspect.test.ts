// What an operator is shown of requests and writes, and what becomes of a decision.
import { serve, tempFolder } from "@toolrail/testing";
import { openHome } from "@toolrail/testing/home";
import { expect, onTestFinished, test } from "vitest";

const text = { type: "string" };
const json = (properties) => ({ content: { "application/json": { schema: { type: "object", properties } } } });
const inPath = (name) => [{ name, in: "path", required: true, schema: text }];
const paths = {
  "/users": {
    post: { operationId: "create", requestBody: json({ name: text }), responses: { 201: json({ id: text }) } },
  },
  "/users/{id}": {
    parameters: inPath("id"),
    get: { operationId: "get" },
    patch: { operationId: "edit", requestBody: json({ name: text, password: text }) },
    delete: { operationId: "delete" },
  },
  "/users/{user}/terminate": { parameters: inPath("user"), post: { operationId: "terminate" } },
  "/pings": { post: { operationId: "ping" } },
};

async function setUp() {
  const users = new Map(
    ["Ann", "Bo"].map((name) => [name, { id: name, name: `${name} Lee`, password: `old secret of ${name}` }]),
  );
  const { url } = await serve(({ method, url, body }) => {
    if (url === "/pings") return { json: {} };
    const id = url.split("/")[2] ?? "new";
    if (method !== "POST" && !users.has(id)) return { status: 404 };
    if (method === "DELETE") return users.delete(id) && { status: 204 };
    if (method !== "GET") users.set(id, { ...users.get(id), id, ...JSON.parse(body) });
    return { status: method === "POST" ? 201 : 200, json: users.get(id) };
  });
  const folder = tempFolder({
    "catalog/.t.json": { openapi: "3.1.0", paths },
    "catalog/t.json": { namespace: "t", openapi: ".t.json", base_url: url },
    "config.yaml": "policy: { confirm: [t_terminate] }",
  });
  const home = openHome({ folder, env: {} });
  onTestFinished(home.close);
  return { gateway: home.gateway, operator: home.gateway.operator, users };
}
const remove = (id) => ({ tool: "t_delete", args: { id } });

test("a target is read through handles, unless a write must run first", async () => {
  const { gateway, operator, users } = await setUp();
  const ops = [
    { tool: "t_get", args: { id: "Bo" }, handle: "old" },
    { tool: "t_create", args: { name: "Cy" } },
    remove({ $from: "$prev.id" }),
    { tool: "t_terminate", args: { user: { $from: "@old.id" } } },
    remove("nobody"),
  ];
  const id = (await gateway.batch({ ops, allow_irreversible: true })).error.approval_id;
  const target = (position) => operator.target({ id, position });
  expect((await target(2)).error.message).toBe("Its target is known only once t_create has run");
  expect((await target(3)).data).toMatchObject({ tool: "t_get", object: { name: "Bo Lee" } });
  expect(JSON.stringify(await target(3))).not.toContain("old secret");
  expect((await target(4)).data).toEqual({ tool: "t_get", at: expect.any(String) });
  expect(users.size).toBe(2);
  expect((await operator.summarize({ tools: ["t_delete", "t_ping", "t_none"] })).data).toMatchObject({
    t_delete: { effect: "destructive", has_target: true },
    t_ping: { effect: "write", has_target: false },
  });
});

test("a reason reaches the caller, alone and in a batch, and a withdrawn approval is not used", async () => {
  const { gateway, operator, users } = await setUp();
  const askFor = async (id) => (await gateway.call(remove(id))).error.approval_id;
  const [ann, bo] = [await askFor("Ann"), await askFor("Bo")];
  expect((await operator.answer({ id: ann, granted: false, reason: "x".repeat(1001) })).error.path).toBe("reason");
  await operator.answer({ id: ann, granted: false, reason: "She is on leave", by: "kim" });
  const retries = [
    await gateway.call(remove("Ann")),
    await gateway.batch({ ops: [remove("Ann")], allow_irreversible: true }),
  ];
  for (const { error } of retries) expect(error.message).toContain("Their reason: She is on leave");

  await operator.answer({ id: bo, granted: true });
  expect((await operator.withdraw({ id: bo })).ok).toBe(true);
  const again = await askFor("Bo");
  await operator.answer({ id: again, granted: true });
  await gateway.call(remove("Bo"));
  expect([(await operator.withdraw({ id: again })).error.code, [...users.keys()]]).toEqual([
    "UNKNOWN_APPROVAL",
    ["Ann"],
  ]);
  expect((await operator.decisions({})).data).toMatchObject([
    { id: again, state: "used" },
    { id: bo, state: "withdrawn" },
    { id: ann, state: "refused", by: "kim", asked_at: expect.any(String) },
  ]);
});

test("a decision keeps only the start of a very long request", async () => {
  const { gateway, operator } = await setUp();
  const ops = [{ tool: "t_create", args: { name: "x".repeat(100_000) } }, remove("Ann")];
  await operator.answer({ id: (await gateway.batch({ ops })).error.approval_id, granted: true });
  expect(JSON.stringify(await operator.decisions({})).length).toBeLessThan(10_000);
  expect((await gateway.batch({ ops })).ok).toBe(true);
});

test("a write shows its old and new values and its undo, with secrets masked", async () => {
  const { gateway, operator } = await setUp();
  const args = { id: "Ann", name: "Anne" };
  const { write_id } = await gateway.call({ tool: "t_edit", args, idempotency_key: "k" });
  const { data } = await operator.inspect({ write_id });
  expect(data).toMatchObject({
    key: "k",
    reply: { status: 200, data: { name: "Anne" } },
    object: { tool: "t_get", args: { id: "Ann" } },
    changes: expect.arrayContaining([{ field: "name", old: "Ann Lee", new: "Anne" }]),
    undo_calls: [{ tool: "t_edit", args: { id: "Ann", name: "Ann Lee" } }],
  });
  const changed = await gateway.call({ tool: "t_edit", args: { id: "Bo", password: "the new secret" } });
  const withSecret = (await operator.inspect(changed)).data;
  expect(withSecret.changes).toMatchObject([{ field: "password" }]);
  expect(JSON.stringify([data, withSecret])).not.toMatch(/(old|new) secret/);
});

test("a batch says what its undo would leave, and its operations are found by their tool", async () => {
  const { gateway, operator } = await setUp();
  const ops = [{ tool: "t_create", args: { name: "Cy" } }, { tool: "t_ping" }];
  const { write_id } = await gateway.batch({ ops });
  const { data } = await operator.inspect({ write_id });
  expect(data).toMatchObject({
    undoable: false,
    undo_calls: [remove("new")],
    not_undoable: ["t_ping: it has no inverse"],
  });
  expect((await operator.history({ tool: "t_create" })).data).toMatchObject([{ parent: write_id, undoable: false }]);
  expect((await operator.history({ tool: "t_delete" })).data).toEqual([]);
  await gateway.undo({ write_id, partial: true });
  const after = (await operator.inspect({ write_id })).data;
  expect([after.is_partial, after.undo_calls, after.revision > data.revision]).toEqual([true, [], true]);
});
