import { createA2aHandler } from "@toolrail/a2a-adapter";
import { connectModel, createAgent } from "@toolrail/agent";
import { createFlowMcpExecutor } from "@toolrail/flowmcp-adapter/executor";
import { defineTool } from "@toolrail/function-adapter";
import { createGateway } from "@toolrail/gateway";
import { gradeTools } from "@toolrail/grader";
import { createHttpExecutor } from "@toolrail/http-adapter";
import { openIndex } from "@toolrail/index";
import { openLoops } from "@toolrail/loop-runtime";
import { createMcpHandler, createMcpServer } from "@toolrail/mcp-adapter";
import { createMcpExecutor } from "@toolrail/mcp-adapter/source";
import { openDatabase } from "@toolrail/sqlite";
import { serve } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { openHome } from "./index.ts";
import { homeWith } from "./test-utils.ts";

async function start() {
  const sent = [];
  const { url } = await serve((request, response) => {
    sent.push(request.method);
    response.end("{}");
  });
  const tool = (method) => ({ description: method, method, path: "/notes" });
  const tools = { add: tool("POST"), clear: tool("DELETE") };
  const home = homeWith({ "catalog/n.yaml": { namespace: "n", base_url: url, tools } });
  return { home, gateway: home.gateway, sent };
}

test.each([
  [{ policy: { deny: ["write"] } }, "set read_only: true"],
  [{ policy: { deny: ["writes"] } }, "set read_only: true"],
  [{ policy: { confirm: ["writes"] } }, "must be spelled write"],
  [{ policy: [{}, { deny: ["destructive"] }] }, "must name tools, not an effect"],
  [{ policy: { readOnly: true } }, "did you mean read_only?"],
  [{ policy: { read_only: "yes" } }, "must be true or false"],
  [{ policy: { deny: "n_add" } }, "must be a list of strings"],
  [{ policy: { deny: ["n_add, n_clear"] } }, "must be a tool's name"],
  [{ policy: { min_grade: "good" } }, "must be one of A, B"],
  [{ policy: Promise.resolve({ read_only: true }) }, "must be an object"],
  [{ readOnly: true }, "context.readOnly is not a known option"],
  [{ read_only: true }, "context.read_only is not a known option"],
  [{ confirm: ["n_add"] }, "must be a function"],
])("a write under the context %j is not sent", async (context, message) => {
  const { gateway, sent } = await start();
  const { error } = await gateway.call({ tool: "n_add" }, context);
  expect([error, sent]).toMatchObject([{ code: "INVALID_CONFIG", message: expect.stringContaining(message) }, []]);
});

test.each([{ read_only: true }, { policy: { deny: ["write"] } }])("the settings %j are refused", async (settings) => {
  const gateway = createGateway({ catalog: {}, executors: {}, settings: () => settings });
  expect((await gateway.call({ tool: "n_add" })).error.code).toBe("INVALID_CONFIG");
});

test("only true approves", async () => {
  const { gateway, sent } = await start();
  const clear = (answer) => gateway.call({ tool: "n_clear" }, { confirm: async () => answer });
  for (const answer of [{ approved: false }, "no", 1]) expect((await clear(answer)).ok).toBe(false);
  expect(sent).toEqual([]);
  expect([(await clear(true)).ok, sent]).toEqual([true, ["DELETE"]]);
});

test.each(
  Object.entries({
    openHome,
    createGateway,
    createAgent,
    connectModel,
    createA2aHandler,
    createFlowMcpExecutor,
    createHttpExecutor,
    createMcpExecutor,
    defineTool,
    openIndex,
    openLoops,
    createMcpHandler: (options) => createMcpHandler({}, options),
    createMcpServer: (options) => createMcpServer({}, options),
    gradeTools: (options) => gradeTools([], options),
    openDatabase: (options) => openDatabase(":memory:", options),
  }),
)("%s refuses an option that it does not know", async (_, create) => {
  await expect(async () => create({ readOnly: true })).rejects.toThrow("readOnly is not a known option");
});

test("a home's methods refuse an option that they do not know", async () => {
  const { home, sent } = await start();
  const results = [home.grade("n", { ofline: true }), home.add("a.yaml", { name: "a" }), home.mcp({ readOnly: true })];
  for (const { error } of await Promise.all(results)) expect(error.code).toBe("INVALID_CONFIG");
  expect(sent).toEqual([]);
});

test.each([undefined, { deny: ["n_clear"] }])("a handler's policy holds beside a caller's %j", async (policy) => {
  const { gateway, sent } = await start();
  const handler = createMcpHandler(gateway, { policy: { read_only: true } });
  onTestFinished(handler.close);
  const post = (message, headers = {}) => {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, ...message });
    const json = { accept: "application/json, text/event-stream", "content-type": "application/json" };
    const request = new Request("http://localhost/mcp", { method: "POST", body, headers: { ...json, ...headers } });
    return handler.fetchAs(request, { caller: "ada", policy });
  };
  const hello = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const { headers } = await post({ method: "initialize", params: hello });
  const call = { method: "tools/call", params: { name: "call", arguments: { tool: "n_add" } } };
  const reply = await post(call, { "mcp-session-id": headers.get("mcp-session-id") });
  expect([await reply.text(), sent]).toEqual([expect.stringContaining("TOOL_DISABLED"), []]);
});
