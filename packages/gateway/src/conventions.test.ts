import { serve } from "@toolrail/testing";
import { homeWith } from "@toolrail/testing/home";
import { describe, expect, test } from "vitest";

const text = { type: "string" };
const UUID = "0b9e2f52-7c0e-4b0a-9d53-6f1b6a1c2d3e";
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const body = (schema, ...types) => ({
  required: true,
  content: Object.fromEntries((types.length > 0 ? types : ["application/json"]).map((type) => [type, { schema }])),
});
const param = (place, name, schema = text, more = {}) => ({ name, in: place, schema, ...more });

/** A home with one imported operation, `api_op`. `send` gives the request that arrived, or else the error. */
async function setUp(route, operation, { schemas = {}, paths = {}, entry, file = {}, policy, files, handler } = {}) {
  const api = await serve(handler);
  const [method, key] = route.split(" ");
  const own = { ...paths[key], [method.toLowerCase()]: { operationId: "op", ...operation } };
  const schemaFile = { namespace: "api", openapi: ".documents/api.json", base_url: api.url, ...file };
  const { gateway } = homeWith(
    {
      "catalog/.documents/api.json": { openapi: "3.0.3", paths: { ...paths, [key]: own }, components: { schemas } },
      "catalog/api.json": { ...schemaFile, ...(entry && { tools: { op: { undo: false, ...entry } } }) },
      "config.yaml": JSON.stringify({ policy: { no_confirm: ["api"], ...policy } }),
      ...files,
    },
    { API_TOKEN: "secret-token" },
  );
  const send = async (args, more = {}, context = {}) => {
    const result = await gateway.call({ tool: "api_op", args, ...more }, context);
    return result.ok ? api.requests.at(-1) : result.error;
  };
  return { gateway, send, requests: api.requests };
}
const refused = { code: "INVALID_ARGUMENT" };

describe("checks", () => {
  const takingValue = (value) => setUp("POST /a", { requestBody: body({ properties: { value } }) });

  test.each([
    ["2030-01-31T09:00:00", { ...text, format: "date-time" }],
    ["2030-01-31T09:00:00.000+0000", { ...text, format: "date-time" }],
    ["2030-01-31", { ...text, format: "date-time" }],
    ["2030-01-31 09:00", { ...text, format: "date-time" }],
    [UUID.replaceAll("-", ""), { ...text, format: "uuid" }],
    [8080, { ...text, format: "int-or-string" }],
    ["http", { "x-kubernetes-int-or-string": true }],
    [7, { ...text, format: "int64" }],
  ])("%j is sent unchanged under %j", async (value, schema) => {
    expect((await (await takingValue(schema)).send({ value })).body).toBe(JSON.stringify({ value }));
  });

  test.each([
    ["2030-02-31T09:00:00", "date-time"],
    ["tomorrow", "date-time"],
    [`eq.${UUID}`, "uuid"],
  ])("%j is no %s in a body", async (value, format) => {
    expect(await (await takingValue({ ...text, format })).send({ value })).toMatchObject(refused);
  });

  test("a filter in a query is not held to its column's schema", async () => {
    const parameters = [param("query", "id", { ...text, format: "uuid" }), param("query", "age", { type: "integer" })];
    const { send } = await setUp("GET /a", { parameters });
    expect((await send({ id: `eq.${UUID}`, age: "not.gt.3" })).url).toBe(`/a?id=eq.${UUID}&age=not.gt.3`);
    expect(await send({ id: "7" })).toMatchObject(refused);
  });

  const schemas = {
    Pet: {
      required: ["name", "home", "kind"],
      properties: { name: text, home: ref("Home"), kind: { ...text, default: "cat" } },
    },
    Home: { required: ["city", "zip"], properties: { city: text, zip: text } },
  };
  const paths = { "/pets": { post: { operationId: "create", requestBody: body(ref("Pet")) } } };

  test("a PATCH with the create's schema needs no field, and the create needs those without a default", async () => {
    const { send } = await setUp("PATCH /pets/1", { requestBody: body(ref("Pet")) }, { schemas, paths });
    expect((await send({ home: { zip: "1" } })).body).toBe('{"home":{"zip":"1"}}');
    expect(await send({ name: "a", home: { zip: "1" } }, { tool: "api_create" })).toMatchObject(refused);
    const pet = { name: "a", home: { city: "b", zip: "1" } };
    expect((await send(pet, { tool: "api_create" })).body).toBe(JSON.stringify(pet));
  });

  test("a PATCH with a schema of its own keeps its required fields", async () => {
    const requestBody = body({ required: ["version"], properties: { version: text, name: text } });
    const { send } = await setUp("PATCH /pets/1", { requestBody }, { schemas, paths });
    expect(await send({ name: "a" })).toMatchObject({ ...refused, path: "version" });
  });

  test("null removes a field in a merge patch", async () => {
    const requestBody = body(ref("Pet"), "application/merge-patch+json");
    const { send } = await setUp("PATCH /pets/1", { requestBody }, { schemas });
    expect((await send({ name: null, home: null })).body).toBe('{"name":null,"home":null}');
  });

  test.each([
    ["GET", "/a?api-version=2&size=5"],
    ["DELETE", "/a?api-version=2"],
  ])("a %s without its required parameters that have defaults goes to %s", async (method, url) => {
    const required = (name, value) => param("query", name, { ...text, default: value }, { required: true });
    const { send } = await setUp(`${method} /a`, { parameters: [required("api-version", "2"), required("size", "5")] });
    expect((await send({})).url).toBe(url);
  });
});

describe("paths", () => {
  const name = (schema = {}, more = {}) => [param("path", "name", { ...text, ...schema }, more)];

  test.each([
    ["/v1/{name}", name({ pattern: "shelves/[^/]+" }), { name: "shelves/7 a" }, "/v1/shelves/7%20a"],
    ["/v1/{+name}", name(), { name: "shelves/7" }, "/v1/shelves/7"],
    ["/v1/{name=shelves/*}:move", name(), { name: "shelves/7" }, "/v1/shelves/7:move"],
    ["/v1/{name}", name({ description: "Format: shelves/{shelf}" }), { name: "shelves/7" }, "/v1/shelves/7"],
    ["/{name}/locks", name({}, { "x-ms-skip-url-encoding": true }), { name: "/groups/7" }, "/groups/7/locks"],
    ["/v1/{name}", name({ pattern: "^[^/]+$|^a.b$" }), { name: "a/b" }, "/v1/a%2Fb"],
    ["/files/{name:path}", name(), { name: "a/b" }, "/files/a/b"],
    ["/files/{**name}", name(), { name: "a/b" }, "/files/a/b"],
    ["/files/{name+}", name(), { name: "a/b" }, "/files/a/b"],
    ["/years/{name:[0-9]{4}}", name(), { name: "2030" }, "/years/2030"],
    ["/tasks/:taskUid", [], { taskUid: "7" }, "/tasks/7"],
    ["/instance/{id}/*", [], { id: "7", path: "a/b" }, "/instance/7/a/b"],
    ["/Users('{name}')", name(), { name: "O'Neil" }, "/Users('O%27%27Neil')"],
    ["/metadata/{path}/", [], { path: "" }, "/metadata/"],
    ["/metadata/{path}/", [], { path: "app/" }, "/metadata/app/"],
    ["/metadata/{path}", [], { path: "" }, "/metadata/"],
  ])("%s with %j and %j is %s", async (key, parameters, args, url) => {
    expect((await (await setUp(`GET ${key}`, { parameters })).send(args)).url).toBe(url);
  });

  test.each([
    ["DELETE /metadata/{path}", [], { path: "" }],
    ["GET /users/{id}", [], { id: "" }],
    ["GET /files/{+name}", name(), { name: "a/../../admin" }],
    ["DELETE /v1/{name}", name({ pattern: "shelves/[^/]+" }), { name: "shelves/7/books/1" }],
  ])("%s does not reach another endpoint", async (route, parameters, args) => {
    expect(await (await setUp(route, { parameters })).send(args)).toMatchObject(refused);
  });
});

describe("media types", () => {
  const [list, merge, strategic] = ["json", "merge", "strategic-merge"].map((kind) => `application/${kind}-patch+json`);
  const operations = [{ op: "remove", path: "/a" }];

  test.each([
    [[list, merge, strategic], { body: { a: 1 } }, strategic],
    [[list, merge, strategic], { body: operations }, list],
    [[list, merge, strategic], { body: { a: 1 }, content_type: merge }, merge],
    [[list, merge], { body: { a: 1 } }, merge],
    [[list], { body: operations }, list],
  ])("of %j, %j is sent as %s", async (types, args, type) => {
    const { send } = await setUp("PATCH /a", { requestBody: body({ type: "object" }, ...types) });
    expect(await send(args)).toMatchObject({ headers: { "content-type": type }, body: JSON.stringify(args.body) });
  });

  test("a PATCH is sent again as the merge patch that a 415 asks for", async () => {
    const handler = ({ headers }) =>
      headers["content-type"] === merge ? { json: {} } : { status: 415, headers: { "accept-patch": merge } };
    const { send, requests } = await setUp("PATCH /a", { requestBody: body({ type: "object" }) }, { handler });
    expect((await send({ body: { a: 1 } })).body).toBe('{"a":1}');
    expect(requests.map(({ headers }) => headers["content-type"])).toEqual(["application/json", merge]);
  });

  test("every declared reply type is accepted", async () => {
    const { send } = await setUp("GET /a", { responses: { 200: body(text, "text/csv", "application/json") } });
    expect((await send({})).headers.accept).toBe("application/json, text/csv;q=0.8");
  });
});

test("a dangling reference costs only its field or parameter", async () => {
  const requestBody = body({ properties: { owner: ref("Gone"), age: { type: "integer" } } });
  const { send } = await setUp("POST /a", { requestBody, parameters: [{ $ref: "#/gone" }] });
  expect((await send({ owner: { id: 1 } })).body).toBe('{"owner":{"id":1}}');
  expect(await send({ age: "old" })).toMatchObject(refused);
});

describe("a parameter named token", () => {
  const file = { auth: { type: "bearer", env: "API_TOKEN" } };
  const taking = (description) => ({ parameters: [param("query", "token", text, { required: true, description })] });

  test.each([
    ["Authentication token. Requires scope: `chat:write`", []],
    ["The access token to revoke", ["token"]],
  ])("described as %j leaves the arguments %j", async (description, names) => {
    const { gateway } = await setUp("GET /a", taking(description), { file });
    const { data } = await gateway.describe("api_op");
    expect([Object.keys(data.properties), data.required]).toEqual([names, names]);
  });

  test("can still be pinned", async () => {
    const entry = { pin: { token: { $env: "API_TOKEN" } } };
    const { send } = await setUp("GET /a", taking("Authentication token"), { file, entry });
    expect((await send({})).url).toBe("/a?token=secret-token");
  });
});

describe("an unchecked call", () => {
  const unchecked = { unchecked: true };
  const policy = { allow_unchecked: ["api_op"] };
  const integer = { type: "integer" };
  const parameters = [param("query", "size", integer), param("query", "limit", integer), param("query", "owner")];

  test("is suggested for an unknown argument, unless that is misspelt or could not be sent", async () => {
    const { send } = await setUp("GET /a", { parameters }, { entry: { pin: { owner: "me" } } });
    expect((await send({ version: 1 })).next_step).toContain("unchecked: true");
    for (const args of [{ limti: 1 }, { owner: "you" }, { size: "big" }])
      expect((await send(args)).next_step).not.toContain("unchecked");
  });

  test("needs a person, even for a read", async () => {
    const { send, requests } = await setUp("GET /a", { parameters });
    expect(await send({ version: 1 }, unchecked)).toMatchObject({ code: "CONFIRMATION_REQUIRED" });
    expect(requests).toEqual([]);
    const confirm = async ({ warnings }) => warnings[0].includes("unchecked");
    expect((await send({ version: 1, size: "all" }, unchecked, { confirm })).url).toBe("/a?size=all&version=1");
  });

  test("puts undeclared arguments in the body, or in the query if they start with ?", async () => {
    const requestBody = body({ required: ["name"], properties: { name: text } });
    const { send } = await setUp("POST /a", { requestBody }, { policy });
    expect(await send({ extra: 1, "?mode": "a&b" }, unchecked)).toMatchObject({
      url: "/a?mode=a%26b",
      body: '{"extra":1}',
    });
  });

  test("is not held back by the failures of the checked call", async () => {
    const { send } = await setUp("GET /a", {}, { policy });
    for (let attempt = 0; attempt < 4; attempt++) await send({ version: 1 });
    expect((await send({ version: 1 }, unchecked)).url).toBe("/a?version=1");
  });

  const entry = { pin: { owner: "acme" }, params: { limit: { maximum: 5 } } };

  test.each([
    { owner: "b" },
    { Owner: "b" },
    { "?owner[]": "b" },
    { limit: 6 },
    { limit: "6" },
    { LIMIT: 6 },
    { _method: "DELETE" },
  ])("cannot get round the schema file with %j", async (args) => {
    const { send } = await setUp("GET /a", { parameters }, { policy, entry });
    expect(await send(args, unchecked)).toMatchObject(refused);
  });

  test("keeps pins, and the keys of an object under its name", async () => {
    const { send } = await setUp("GET /a", { parameters }, { policy, entry });
    expect((await send({ size: { limit: 6 } }, unchecked)).url).toBe("/a?owner=acme&size%5Blimit%5D=6");
  });

  test("cannot reach another endpoint through a resource name", async () => {
    const { send } = await setUp("DELETE /v1/{name=shelves/*}", {}, { policy });
    expect(await send({ name: "users/7" }, unchecked)).toMatchObject(refused);
  });

  test("is still escaped, and held to the policy", async () => {
    const { send } = await setUp("DELETE /a/{id}", {}, { policy });
    expect(await send({ id: "..", extra: 1 }, unchecked)).toMatchObject(refused);
    const readOnly = { policy: { read_only: true } };
    expect(await send({ id: "1" }, unchecked, readOnly)).toMatchObject({ code: "TOOL_DISABLED" });
  });
});

describe("an entry", () => {
  test("overrides the method, path, media type, required list and parameters", async () => {
    const entry = {
      method: "put",
      path: "/v2/{+folder}/{id}",
      content_type: "application/x-www-form-urlencoded",
      required: ["note"],
      params: { note: text, force: { in: "query", type: "boolean" }, mode: { in: "header" } },
    };
    const parameters = [param("query", "mode", text, { required: true })];
    const { send, gateway } = await setUp("GET /v1/{old}/{id}", { parameters }, { entry });
    expect((await gateway.describe("api_op")).data).toMatchObject({
      effect: "write",
      required: ["folder", "id", "note"],
    });
    expect(await send({ folder: "a/b", id: "7", note: "x y", force: true, mode: "m" })).toMatchObject({
      method: "PUT",
      url: "/v2/a/b/7?force=true",
      headers: { mode: "m", "content-type": entry.content_type },
      body: "note=x%20y",
    });
  });

  test.each([{ params: { sise: { maximum: 5 } } }, { required: ["sise"] }])("reports the typo in %j", async (entry) => {
    const { send } = await setUp("GET /a", { parameters: [param("query", "size")] }, { entry });
    expect((await send({})).catalog_errors).toEqual([expect.stringContaining("names sise, which is not an argument")]);
  });
});

describe("what the model is told", () => {
  test("describe shows a discriminator's subtypes", async () => {
    const discriminator = { propertyName: "kind", mapping: { dog: "#/components/schemas/Dog" } };
    const schemas = {
      Pet: { properties: { kind: text }, discriminator },
      Dog: { allOf: [ref("Pet"), { properties: { bark: text }, required: ["bark"] }] },
      Cat: { allOf: [ref("Pet")], properties: { purr: text } },
    };
    const { gateway, send } = await setUp("POST /a", { requestBody: body(ref("Pet")) }, { schemas });
    expect((await gateway.describe("api_op")).data["x-subtypes"]).toEqual({
      dog: { properties: { bark: text }, required: ["bark"] },
      Cat: { properties: { purr: text } },
    });
    expect((await send({ kind: "dog", bark: "loud" })).body).toBe('{"kind":"dog","bark":"loud"}');
  });

  test("a search has no warning about a namespace that it did not find", async () => {
    const tools = { ping: { description: "Ping the printer", method: "GET", path: "/" }, bad: { method: "NO" } };
    const files = { "catalog/other.json": { namespace: "other", base_url: "http://127.0.0.1:1", tools } };
    const { gateway } = await setUp("GET /a", { summary: "List invoices" }, { files });
    expect((await gateway.search({ query: "list invoices" })).warnings).toBeUndefined();
    expect((await gateway.search({ query: "ping printer" })).warnings).toEqual([expect.stringContaining("bad")]);
  });

  test("a null causes no warning, and a failed select gives an outline of a long reply", async () => {
    const handler = () => ({ json: Array(200).fill({ name: null, user: { id: 1 } }) });
    const responses = { 200: body({ type: "array", items: { properties: { name: text } } }) };
    const { gateway } = await setUp("GET /a", { responses }, { handler });
    expect((await gateway.call({ tool: "api_op" })).warnings).toBeUndefined();
    expect(await gateway.call({ tool: "api_op", select: "abs(@)" })).toMatchObject({
      data: null,
      warnings: [expect.stringContaining("The reply is [{name: null, user: {id: number}}]")],
    });
  });
});
