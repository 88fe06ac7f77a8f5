import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join, relative } from "node:path";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { serve, tempFolder } from "@toolrail/testing";
import { createMcpServer, openHome } from "@toolrail/testing/home";
import { expect, onTestFinished, test, vi } from "vitest";

const MARKER = "text that only the reply holds";
const json = (schema) => ({ content: { "application/json": { schema } } });
const PATHS = {
  "/notes": {
    get: { operationId: "list", parameters: [{ name: "page", in: "query", schema: { type: "integer" } }] },
    post: { operationId: "add", requestBody: json({ type: "object", properties: { text: { type: "string" } } }) },
  },
  "/notes/{id}": {
    parameters: [{ name: "id", in: "path", required: true, schema: { type: "integer" } }],
    get: { operationId: "get" },
    delete: { operationId: "remove" },
  },
};
const READ = { tool: "notes_get", args: { id: 1 } };
const LIST = { tool: "notes_list", args: {} };
const write = (key) => ({ tool: "notes_add", args: { text: key }, idempotency_key: key });

/** An MCP client of a home that has config.yaml, .env and a schema file, and that has already made each call once. */
async function setUp() {
  const note = (id) => `{"id":${id},"text":"${MARKER}"}`;
  const api = await serve(async ({ method, url }) => {
    await api.beforeReply?.();
    return {
      status: method === "POST" ? 201 : 200,
      headers: { "content-type": "application/json" },
      body: method === "GET" && !/\/\d+$/.test(url) ? `{"total":9,"items":[${note(1)},${note(2)}]}` : note(1),
    };
  });
  // The write has no inverse, since the tools that verify one would each check their files too.
  const folder = tempFolder({
    "config.yaml": "policy: {}\n",
    ".env": "NOTES_TOKEN=first-secret-token\n",
    "documents/notes.json": { openapi: "3.1.0", paths: PATHS },
    "catalog/notes.yaml": `namespace: notes\nbase_url: ${api.url}\nopenapi: ../documents/notes.json\nauth: { type: bearer, env: NOTES_TOKEN }\ntools: { add: { undo: false } }\n`,
  });
  const home = openHome({ folder, env: {} });
  onTestFinished(home.close);
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "test", version: "1" });
  await createMcpServer(home.gateway).connect(theirs);
  await client.connect(ours);
  onTestFinished(() => client.close());
  const call = async (request) => {
    const result = await client.callTool({ name: "call", arguments: request });
    expect(result.isError, result.content[0].text).toBeFalsy();
  };
  for (const request of [READ, LIST, write("first"), READ]) await call(request);
  return { api, folder, call, gateway: home.gateway };
}

/** Counts the checks of each file in `folder`, and the serializations of the reply, while `work` runs. */
async function measure(folder, work) {
  const checks = [vi.spyOn(fs, "statSync"), vi.spyOn(fs, "existsSync")];
  const stringify = vi.spyOn(JSON, "stringify");
  syncBuiltinESMExports();
  try {
    await work();
    const files = {};
    for (const [path] of checks.flatMap(({ mock }) => mock.calls)) {
      const name = relative(folder, path) || ".";
      files[name] = (files[name] ?? 0) + 1;
    }
    return { files, serializations: stringify.mock.results.filter(({ value }) => value?.includes(MARKER)).length };
  } finally {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  }
}

test.each([READ, LIST])("$tool checks each file once, and serializes its reply once before the frame", async (read) => {
  const { folder, call } = await setUp();
  const { files, serializations } = await measure(folder, () => call(read));
  expect(files).toMatchObject({ "config.yaml": 1, ".env": 1, "catalog/notes.yaml": 1, "documents/notes.json": 1 });
  expect(Math.max(...Object.values(files))).toBe(1);
  // This transport passes objects. One that writes frames serializes the reply once more.
  expect(serializations).toBe(1);
});

test("a keyed write checks its settings, credentials and tool once", async () => {
  const { folder, call } = await setUp();
  const { files } = await measure(folder, () => call(write("second")));
  expect(files).toMatchObject({ "config.yaml": 1, ".env": 1, "catalog/notes.yaml": 1, "documents/notes.json": 1 });
});

test("a request keeps one version of a credential, and a changed file counts from the next request", async () => {
  const { api, folder, call, gateway } = await setUp();
  const sentFrom = api.requests.length;
  const ops = [{ tool: "notes_add", args: { text: "a" } }, READ];
  // While the batch's first write is in flight, the file changes and another request sees that.
  api.beforeReply = async () => {
    api.beforeReply = undefined;
    fs.writeFileSync(join(folder, ".env"), "NOTES_TOKEN=the-second-secret-token\n");
    await call(LIST);
  };
  const result = await gateway.batch({ ops, allow_irreversible: true }, { confirm: async () => true });
  expect(result.error).toBeUndefined();
  const sent = api.requests.slice(sentFrom);
  const tokens = (isList) =>
    new Set(
      sent
        .filter(({ method, url }) => (method === "GET" && !url.endsWith("/1")) === isList)
        .map(({ headers }) => headers.authorization),
    );
  expect(tokens(false)).toEqual(new Set(["Bearer first-secret-token"]));
  expect(tokens(true)).toEqual(new Set(["Bearer the-second-secret-token"]));
});
