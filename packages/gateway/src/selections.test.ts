import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { serve, tempFolder } from "@toolrail/testing";
import { createMcpServer, openHome } from "@toolrail/testing/home";
import { describe, expect, onTestFinished, test } from "vitest";

const text = { type: "string" };
const json = (schema) => ({ content: { "application/json": { schema } } });
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const NOTE = {
  type: "object",
  required: ["text"],
  properties: {
    text: { ...text, maxLength: 9 },
    due: { type: ["string", "null"], format: "date" },
    rank: { type: "integer", enum: [1, 2] },
    labels: { type: "array" },
    outline: ref("Outline"),
    to: {
      oneOf: [
        { type: "object", required: ["kind", "user"], properties: { kind: { const: "user" }, user: text } },
        { type: "object", required: ["kind", "team"], properties: { kind: { const: "team" }, team: text } },
      ],
    },
  },
};
const DOCUMENT = {
  openapi: "3.1.0",
  components: {
    schemas: { Outline: { type: "object", properties: { parts: { type: "array", items: ref("Outline") } } } },
  },
  paths: {
    "/notes": {
      get: { operationId: "list", summary: "List notes" },
      post: {
        operationId: "add",
        summary: "Add a note",
        requestBody: { ...json(NOTE), required: true },
        responses: { 201: {} },
      },
    },
    "/notes/{id}": {
      parameters: [{ name: "id", in: "path", required: true, schema: text }],
      get: { operationId: "get", summary: "Get a note" },
      delete: { operationId: "remove", summary: "Remove a note" },
    },
  },
};

async function setUp() {
  const notes = new Map();
  const { url, requests } = await serve(({ method, url, body }) => {
    if (method === "POST")
      return { status: 201, json: notes.set("/notes/1", { ...JSON.parse(body), id: "1" }).get("/notes/1") };
    if (url === "/notes") return { json: ["first"], headers: { link: "<?page=2>; rel=next" } };
    if (url === "/notes?page=2") return { json: ["second"] };
    if (method === "DELETE") return notes.delete(url) ? { status: 204 } : { status: 404 };
    return notes.has(url) ? { json: notes.get(url) } : { status: 404 };
  });
  const service = (namespace) => ({ namespace, openapi: ".notes.json", base_url: url });
  const folder = tempFolder({
    "catalog/.notes.json": DOCUMENT,
    "catalog/n.json": service("n"),
    "catalog/secret.json": { ...service("secret"), tools: { broken: {} } },
    "config.yaml": {
      callers: { local: { selection: "gone" } },
      selections: { writer: ["n_add"], reader: ["n_list", "n_gte"], notes: ["n"] },
    },
  });
  const home = openHome({ folder, env: {} });
  onTestFinished(home.close);
  return { home, gateway: home.gateway, notes, requests };
}

describe("a selection", () => {
  const writer = { selection: "writer" };

  test("is all that its caller knows of", async () => {
    const { gateway, requests } = await setUp();
    const shown = [
      await gateway.search({ query: "remove a note" }, writer),
      await gateway.list({}, writer),
      await gateway.namespaces(writer),
      await gateway.list({ namespace: "other" }, writer),
      await gateway.describe("n_remov", writer),
    ];
    expect(shown.slice(0, 3)).toMatchObject([
      { data: [{ name: "n_add" }] },
      { data: [{ name: "n_add" }] },
      { data: [{ tools: 1 }] },
    ]);
    expect(JSON.stringify(shown)).not.toMatch(/n_remove|n_get|n_list|secret/);
    const refused = [
      await gateway.describe("n_list", writer),
      await gateway.call({ tool: "n_list" }, writer),
      await gateway.batch({ ops: [{ tool: "n_list" }] }, writer),
    ];
    expect(refused.map(({ error }) => error.code)).toEqual(Array(3).fill("UNKNOWN_TOOL"));
    expect((await gateway.list({ namespace: "secret" }, writer)).error.code).toBe("UNKNOWN_NAMESPACE");
    expect(requests).toEqual([]);
  });

  test("undoes its own writes with tools outside it, and no others", async () => {
    const { gateway, notes } = await setUp();
    const { write_id } = await gateway.call({ tool: "n_add", args: { text: "x" } }, writer);
    expect((await gateway.undo(write_id, { selection: ["n_list"] })).error.code).toBe("UNKNOWN_WRITE");
    expect((await gateway.undo(write_id, writer)).ok).toBe(true);
    expect(notes.size).toBe(0);
  });

  test("that is unknown allows nothing, and doctor reports an idle pattern", async () => {
    const { gateway, home } = await setUp();
    for (const selection of ["constructor", ""]) {
      expect((await gateway.call({ tool: "n_list" }, { selection })).error.code).toBe("UNKNOWN_SELECTION");
    }
    expect(JSON.stringify(await home.doctor())).toContain("n_gte in the selection reader matches no tool");
    expect(JSON.stringify(await home.doctor())).toContain("the selection gone of local is not under selections");
  });
});

describe("direct listing", () => {
  async function connect(selection, answer) {
    const api = await setUp();
    const [ours, theirs] = InMemoryTransport.createLinkedPair();
    const client = new Client({ name: "test", version: "1" }, { capabilities: answer ? { elicitation: {} } : {} });
    if (answer) client.setRequestHandler("elicitation/create", answer);
    await createMcpServer(api.gateway, { selection, direct: true }).connect(theirs);
    await client.connect(ours);
    onTestFinished(() => client.close());
    const use = async (name, args = {}) =>
      JSON.parse((await client.callTool({ name, arguments: args })).content[0].text);
    return { ...api, client, use };
  }

  test("gives annotations, and schemas in the keywords that every provider takes", async () => {
    const { tools } = await (await connect("notes")).client.listTools();
    expect(
      tools.map(({ name, annotations }) => [name, annotations?.readOnlyHint, annotations?.destructiveHint]),
    ).toEqual([
      ["n_add", false, false],
      ["n_get", true, false],
      ["n_list", true, false],
      ["n_remove", false, true],
      ["next", true, undefined],
      ["undo", undefined, undefined],
    ]);
    const check = ({ type, description, enum: options, properties, required, items, ...others }) => {
      expect([typeof type, others, items !== undefined]).toEqual(["string", {}, type === "array"]);
      for (const child of [...Object.values(properties ?? {}), ...(items ? [items] : [])]) check(child);
    };
    for (const { inputSchema } of tools) check(inputSchema);
    expect(tools[2].inputSchema).toEqual({ type: "object", properties: {} });
    expect(tools[0].inputSchema).toMatchObject({
      required: ["text"],
      properties: {
        text: { description: "(maxLength 9)" },
        due: { type: "string", description: '(may also be null; format "date")' },
        rank: { type: "integer", description: "(one of [1,2])" },
        outline: { properties: { parts: { items: { properties: { parts: { type: "array" } } } } } },
        to: { required: ["kind"], properties: { kind: { enum: ["user", "team"] }, user: text, team: text } },
      },
    });
  });

  test("keeps keys, corrections, undo and reading on", async () => {
    const { use, requests, notes } = await connect("notes");
    const { error } = await use("n_add", { txet: "x", rank: null, due: null, idempotency_key: "k" });
    expect(error.corrected_example).toEqual({ text: "x", due: null, idempotency_key: "k" });
    const first = await use("n_add", error.corrected_example);
    expect(await use("n_add", error.corrected_example)).toMatchObject({ write_id: first.write_id, replayed: true });
    expect(requests.filter(({ method }) => method === "POST").map(({ body }) => JSON.parse(body))).toEqual([
      { text: "x", due: null },
    ]);
    await use("undo", { write_id: first.write_id });
    expect(notes.size).toBe(0);
    expect((await use("next", { next: (await use("n_list")).next })).data).toEqual(["second"]);
  });

  test("asks a person before a destructive call", async () => {
    const answers = [{ action: "decline" }, { action: "accept", content: { confirm: true } }];
    const { use, notes } = await connect("notes", () => answers.shift());
    await use("n_add", { text: "x" });
    expect([(await use("n_remove", { id: "1" })).error.code, notes.size]).toEqual(["CONFIRMATION_REQUIRED", 1]);
    expect([(await use("n_remove", { id: "1" })).ok, notes.size]).toEqual([true, 0]);
  });

  test("offers nothing else", async () => {
    const { use } = await connect("reader");
    for (const name of ["call", "n_add"]) await expect(use(name)).rejects.toThrow(`There is no tool named ${name}`);
  });
});
