import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { CallToolRequestSchema, ElicitRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createGateway, memoryCatalog, modelTools } from "@toolrail/gateway";
import { expect, onTestFinished, test, vi } from "vitest";
import { addToolrail } from "./sdk.ts";

const INFO = { name: "test", version: "1" };
const OURS = modelTools.map(({ name }) => name);
const own = () => ({ content: [{ type: "text", text: '"own"' }] });
const tool = {
  name: "notes_wipe",
  namespace: "notes",
  effect: "destructive",
  input: { type: "object", properties: {} },
  binding: { kind: "test" },
};

function added(server, options?) {
  const execute = vi.fn(async () => ({ ok: true, status: 200 }));
  const catalog = { lookup: async () => tool, namespaces: async () => [] };
  addToolrail(server, createGateway({ catalog, executors: { test: { execute } } }), options);
  return execute;
}

async function connect(server, action?) {
  const client = new Client(INFO, { capabilities: action ? { elicitation: {} } : {} });
  if (action) client.setRequestHandler(ElicitRequestSchema, () => ({ action, content: { confirm: true } }));
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  return {
    client,
    names: async (cursor?) => (await client.listTools({ cursor })).tools.map(({ name }) => name),
    use: async (name, args = {}) => JSON.parse((await client.callTool({ name, arguments: args })).content[0].text),
  };
}

test("a server keeps its tools, registered before or after, and their names", async () => {
  const server = new McpServer(INFO);
  added(server);
  server.registerTool("describe", {}, own);
  const { names, use } = await connect(server);
  server.registerTool("later", {}, own);
  expect(await names()).toEqual(["describe", "later", ...OURS.map((name) => name.replace("describe", "toolrail_$&"))]);
  expect([await use("describe"), await use("later")]).toEqual(["own", "own"]);
  expect((await use("toolrail_describe")).error).toMatchObject({ code: "INVALID_ARGUMENT", path: "tool" });
});

test("a low-level server keeps its pages", async () => {
  const server = new Server(INFO, { capabilities: { tools: {} } });
  const page = (name) => [{ name, inputSchema: { type: "object" } }];
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) =>
    params?.cursor ? { tools: page("undo") } : { tools: page("first"), nextCursor: "2" },
  );
  server.setRequestHandler(CallToolRequestSchema, own);
  added(server);
  const { names, use } = await connect(server);
  expect(await names()).toEqual(["first", ...OURS.map((name) => name.replace("undo", "toolrail_$&"))]);
  expect([await names("2"), await use("undo")]).toEqual([["undo"], "own"]);
});

test.each([
  ["accept", {}, true],
  ["decline", {}, false],
  ["cancel", {}, false],
  [undefined, {}, false],
  ["accept", () => ({ elicit: false }), false],
])("with the answer %s and %o, a destructive call runs: %s", async (action, options, ok) => {
  const server = new McpServer(INFO);
  const execute = added(server, options);
  const result = await (await connect(server, action)).use("call", { tool: "notes_wipe" });
  expect(result).toMatchObject(ok ? { ok } : { error: { code: "CONFIRMATION_REQUIRED" } });
  expect(result.error?.refused).toBe(action === "decline" || undefined);
  expect(Boolean(result.error?.approval_id)).toBe(!ok && action !== "decline");
  expect(execute).toHaveBeenCalledTimes(Number(ok));
});

test("a slow write sends progress, and its retry without a key is not sent", async () => {
  const server = new McpServer(INFO);
  const execute = added(server);
  const { client, use } = await connect(server, "accept");
  const request = { name: "call", arguments: { tool: "notes_wipe" } };
  let onprogress = () => {};
  const told = new Promise((resolve) => {
    onprogress = resolve;
  });
  execute.mockReturnValueOnce(told.then(() => ({ ok: true, status: 200 })));
  await client.callTool(request, undefined, { onprogress });
  expect((await use("call", request.arguments)).error.code).toBe("DUPLICATE_WRITE");
  expect(execute).toHaveBeenCalledTimes(1);
});

test.each([false, true])(
  "with direct: %s, calls list neither the host's tools nor the catalog again",
  async (direct) => {
    const server = new Server(INFO, { capabilities: { tools: {} } });
    const hostTools = ["mine"];
    const list = vi.fn(() => ({ tools: hostTools.map((name) => ({ name, inputSchema: { type: "object" } })) }));
    server.setRequestHandler(ListToolsRequestSchema, list);
    server.setRequestHandler(CallToolRequestSchema, own);
    const catalog = memoryCatalog([{ tools: [{ ...tool, effect: "read", description: "Wipe" }] }]);
    const listings = [vi.spyOn(catalog, "list"), vi.spyOn(catalog, "namespaces"), list];
    const execute = async () => ({ ok: true, status: 200 });
    addToolrail(server, createGateway({ catalog, executors: { test: { execute } } }), { direct });
    const { names, use } = await connect(server);
    const [name, args] = direct ? ["notes_wipe", {}] : ["call", { tool: "notes_wipe" }];
    await names();
    for (const listing of listings) listing.mockClear();
    expect([await use("mine"), (await use(name, args)).ok]).toEqual(["own", true]);
    for (const listing of listings) expect(listing).not.toHaveBeenCalled();

    hostTools.push(name);
    await server.sendToolListChanged();
    expect([await use(name), (await use(`toolrail_${name}`, args)).ok]).toEqual(["own", true]);
  },
);
