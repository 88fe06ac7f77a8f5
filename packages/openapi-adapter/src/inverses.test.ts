import { expect, test } from "vitest";
import { json, load } from "./test-utils.ts";

const object = (...fields) => ({
  type: "object",
  properties: Object.fromEntries(fields.map((field) => (Array.isArray(field) ? field : [field, { type: "string" }]))),
});
const making = (schema) => ({
  operationId: "make",
  requestBody: json(object("title")),
  responses: { 201: json(schema) },
});
const ITEM = { get: { operationId: "get" }, delete: { operationId: "delete" } };

const callOf = (tool, sources) => ({
  tool: `pets_${tool}`,
  args: Object.fromEntries(Object.entries(sources).map(([name, $from]) => [name, { $from }])),
});
const creation = (sources) => ({ kind: "create", read: callOf("get", sources), inverse: callOf("delete", sources) });
const undoOf = async (paths) => (await load({ paths })).tools.find(({ name }) => name === "pets_make").undo;

test("a created child is found under the path that made it, whatever its parents are called there", async () => {
  const paths = { "/shops/{shop}/pets": { post: making(object("id")) }, "/shops/{shopId}/pets/{petId}": ITEM };
  expect(await undoOf(paths)).toEqual([creation({ shopId: "$args.shop", petId: "$result.id" })]);
});

test("an object that lives elsewhere than it is made is addressed from the reply", async () => {
  const repo = object("name", ["owner", object("id", "login")]);
  expect(await undoOf({ "/user/repos": { post: making(repo) }, "/repos/{owner}/{repo}": ITEM })).toEqual([
    { ...creation({ owner: "$result.owner.login", repo: "$result.name" }), is_elsewhere: true },
  ]);
  expect(
    await undoOf({ "/user/repos": { post: making(object("name")) }, "/repos/{owner}/{repo}": ITEM }),
  ).toBeUndefined();
});

test.each([
  ["issue_number", ["number", "id"]],
  ["issueId", ["id", "number"]],
  ["index", ["id", "number"]],
])("for {%s}, the reply's fields are tried in the order %j", async (name, fields) => {
  const paths = { "/issues": { post: making(object("id", "number", "title")) }, [`/issues/{${name}}`]: ITEM };
  expect(await undoOf(paths)).toEqual(fields.map((field) => creation({ [name]: `$result.${field}` })));
});

test("a wrapped reply is looked into, unless two wrappers could hold the object", async () => {
  const undoFor = (...fields) => undoOf({ "/pets": { post: making(object(...fields)) }, "/pets/{id}": ITEM });
  expect(await undoFor("ok", ["data", object("id")])).toEqual([creation({ id: "$result.data.id" })]);
  expect(await undoFor(["pet", object("id")], ["owner", object("id")])).toBeUndefined();
});

test("a PUT is an update, and also a create, which is less certain without a 201", async () => {
  const update = { kind: "update", read: callOf("get", { name: "$args.name" }) };
  const undoFor = (put) => undoOf({ "/pets/{name}": { ...ITEM, put } });
  expect(await undoFor(making(object()))).toEqual([update, creation({ name: "$args.name" })]);
  expect(await undoFor({ ...making(object()), responses: { 200: {} } })).toEqual([
    update,
    { ...creation({ name: "$args.name" }), may_find: true },
  ]);
});

test("with no DELETE, or one that needs more than the path, a create is only read back", async () => {
  const needy = { operationId: "delete", parameters: [{ name: "reason", in: "query", required: true }] };
  for (const item of [{ get: ITEM.get }, { get: ITEM.get, delete: needy }]) {
    expect(await undoOf({ "/pets": { post: making(object("id")) }, "/pets/{id}": item })).toEqual([
      { kind: "create", read: callOf("get", { id: "$result.id" }) },
    ]);
  }
});

test("nothing is guessed without a GET, and a POST that does not answer 201 may only find its object", async () => {
  const post = making(object("id"));
  expect(await undoOf({ "/pets": { post }, "/pets/{id}": { delete: ITEM.delete } })).toBeUndefined();
  const finding = { ...post, responses: { 200: json(object("id")) } };
  expect(await undoOf({ "/pets": { post: finding }, "/pets/{id}": ITEM })).toEqual([
    { ...creation({ id: "$result.id" }), may_find: true },
  ]);
});
