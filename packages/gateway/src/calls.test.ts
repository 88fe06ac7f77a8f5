import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve, tempFolder } from "@toolrail/testing";
import { openHome } from "@toolrail/testing/home";
import { describe, expect, onTestFinished, test } from "vitest";

const json = (schema) => ({ content: { "application/json": { schema } } });
const id = { name: "id", in: "path", required: true, schema: { type: "integer" } };
const PATHS = {
  "/things": {
    get: {
      operationId: "list",
      parameters: [
        { name: "page", in: "query", schema: { type: "integer", default: 1 } },
        { name: "created[gte]", in: "query", schema: { type: "string" } },
      ],
    },
    post: { operationId: "create", requestBody: json({ type: "array", items: { type: "object" } }) },
  },
  "/things/{id}": {
    parameters: [id],
    get: { operationId: "get", responses: { 200: json({ type: "object", properties: { name: { type: "string" } } }) } },
    patch: {
      operationId: "update",
      requestBody: json({
        properties: { id: { type: "integer" }, note: { type: "string", nullable: true }, meta: { type: "object" } },
      }),
    },
    delete: { operationId: "delete" },
  },
};

/** A home whose catalog holds one bare OpenAPI document, for a service that answers with `handler`. */
async function setUp(handler, document = {}) {
  const service = await serve(handler);
  const folder = tempFolder({
    "catalog/api.json": { openapi: "3.0.3", servers: [{ url: `${service.url}/v1` }], paths: PATHS, ...document },
  });
  const events = [];
  const home = openHome({ folder, env: {}, onEvent: (event) => events.push(event) });
  onTestFinished(home.close);
  return { ...service, folder, events, gateway: home.gateway };
}

describe("from the document to the wire", () => {
  test.each([
    [
      "an aliased name goes as the original, and no default is added",
      "api_list",
      { created_gte: "x" },
      "/v1/things?created%5Bgte%5D=x",
      "",
    ],
    [
      "a body field and a parameter of one name both arrive",
      "api_update",
      { id: 1, body_id: 2 },
      "/v1/things/1",
      '{"id":2}',
    ],
    ["null is sent, and absent is not", "api_update", { id: 1, note: null }, "/v1/things/1", '{"note":null}'],
    [
      "an object given as JSON text is sent as an object",
      "api_update",
      { id: 1, meta: '{"a":1}' },
      "/v1/things/1",
      '{"meta":{"a":1}}',
    ],
    ["a list is the whole body", "api_create", { body: [{ a: 1 }] }, "/v1/things", '[{"a":1}]'],
    [
      "a big integer is sent as a number",
      "api_update",
      { id: "9007199254740993", body_id: "9007199254740995" },
      "/v1/things/9007199254740993",
      '{"id":9007199254740995}',
    ],
  ])("%s", async (_, tool, args, url, body) => {
    const { gateway, requests } = await setUp();
    expect((await gateway.call({ tool, args })).ok).toBe(true);
    expect(requests).toContainEqual(expect.objectContaining({ url, body }));
  });
});

test.each([
  ["INVALID_ARGUMENT", "call", { tool: "api_get", args: {} }],
  ["INVALID_ARGUMENT", "call", { tool: "api_update", args: { id: 1 }, select: "a[" }],
  ["NOT_A_READ", "read", { tool: "api_update", args: { id: 1 } }],
  ["CONFIRMATION_REQUIRED", "call", { tool: "api_delete", args: { id: 1 } }],
  ["UNKNOWN_TOOL", "call", { tool: "api_lsit" }],
])("%s from %s %j sends nothing, and emits one event", async (code, method, request) => {
  const { gateway, requests, events } = await setUp();
  expect((await gateway[method](request)).error).toMatchObject({ code, safe_to_retry: true });
  expect(requests).toEqual([]);
  expect(events).toMatchObject([{ tool: request.tool, caller: "local", ok: false, code }]);
});

test("an unknown tool gets the nearest name, and the catalog's broken files", async () => {
  const { gateway, folder } = await setUp();
  writeFileSync(join(folder, "catalog/broken.yaml"), "namespace: x\ntools: [");
  const { error } = await gateway.call({ tool: "api_lsit" });
  expect(error.valid_options[0]).toBe("api_list");
  expect(error.catalog_errors).toEqual([expect.stringContaining("broken.yaml:2")]);
});

test("a reply that differs from the document is delivered, with a warning", async () => {
  const { gateway } = await setUp(() => ({ json: { name: 5 } }));
  expect(await gateway.call({ tool: "api_get", args: { id: 1 } })).toEqual({
    ok: true,
    status: 200,
    data: { name: 5 },
    warnings: [expect.stringContaining("data.name must be a string")],
  });
});

test("a selection that fails after a write keeps the reply", async () => {
  const { gateway } = await setUp(() => ({ json: { name: "x" } }));
  expect(await gateway.call({ tool: "api_update", args: { id: 1 }, select: "abs(name)" })).toMatchObject({
    data: { name: "x" },
    warnings: [expect.stringContaining("select was not applied")],
  });
});

describe("next", () => {
  const rows = (from) =>
    Array.from({ length: 500 }, (_, index) => ({ id: from + index, text: "x".repeat(100), extra: 1 }));
  async function readAll(gateway, first) {
    const results = [first];
    while (results.at(-1).next) results.push(await gateway.next(results.at(-1).next));
    for (const result of results) expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThan(32 * 1024);
    return results.flatMap(({ data }) => data);
  }

  test("leads through the cut and then the API's pages, keeping the selection", async () => {
    const { gateway, requests } = await setUp(({ url }) =>
      url.includes("page=2")
        ? { json: rows(500), headers: { link: '</v1/things>; rel="prev"' } }
        : { json: rows(0), headers: { link: '</v1/things?page=2>; rel="next"' } },
    );
    const first = await gateway.read({ tool: "api_list", select: "[].{id: id, text: text}" });
    expect(first.truncated.left_out).toMatch(/^the last \d+ of 500 items/);
    expect(await readAll(gateway, first)).toEqual([...rows(0), ...rows(500)].map(({ id, text }) => ({ id, text })));
    expect(requests).toHaveLength(2);
  });

  test("never repeats a write", async () => {
    const { gateway, requests } = await setUp(() => ({
      json: rows(0),
      headers: { link: '</v1/things?page=2>; rel="next"' },
    }));
    expect(await readAll(gateway, await gateway.call({ tool: "api_create", args: { body: [] } }))).toEqual(rows(0));
    expect(requests).toHaveLength(1);
  });

  test("is its caller's own", async () => {
    const { gateway } = await setUp();
    const { next } = await gateway.list({ limit: 3 }, { caller: "a" });
    expect((await gateway.next(next, { caller: "b" })).error).toMatchObject({ code: "INVALID_ARGUMENT", path: "next" });
    expect((await gateway.next(next, { caller: "a" })).data.map(({ name }) => name)).toEqual([
      "api_list",
      "api_update",
    ]);
  });
});

test("a tool without its credential is shown as disabled, until .env has it", async () => {
  const secured = {
    security: [{ key: [] }],
    components: { securitySchemes: { key: { type: "http", scheme: "bearer" } } },
  };
  const { gateway, folder, requests } = await setUp(({ headers }) => ({ json: [headers.authorization] }), secured);
  const [listed] = (await gateway.list({})).data;
  expect(listed.description).toContain("[disabled: missing TOOLRAIL_API_TOKEN]");
  const { error } = await gateway.call({ tool: "api_list" });
  expect(error).toMatchObject({ code: "TOOL_DISABLED", next_step: expect.stringContaining("TOOLRAIL_API_TOKEN") });

  writeFileSync(join(folder, ".env"), '\uFEFF# keys\r\nexport TOOLRAIL_API_TOKEN="s3cret#key"\r\n');
  expect((await gateway.call({ tool: "api_list" })).data).toEqual(["Bearer [masked]"]);
  expect(requests[0].headers.authorization).toBe("Bearer s3cret#key");

  const other = openHome({ folder, env: { TOOLRAIL_API_TOKEN: "from-process" } });
  onTestFinished(other.close);
  await other.gateway.call({ tool: "api_list" });
  expect(requests.at(-1).headers.authorization).toBe("Bearer from-process");
});
