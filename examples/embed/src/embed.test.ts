import { serve } from "@hono/node-server";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { tempFolder } from "@toolrail/testing";
import { connectMcp, SDK_LINES } from "@toolrail/testing/mcp";
import { expect, onTestFinished, test, vi } from "vitest";
import { notes } from "./notes.ts";

const ADD = { tool: "notes_add", args: { text: "Buy tea" }, idempotency_key: "k1" };

// Each example's own file is run in this process, with a pair of transports in place of standard input and output.
const stdio = vi.hoisted(() => ({ far: undefined }));
vi.mock("@modelcontextprotocol/sdk/server/stdio.js", () => ({
  StdioServerTransport: new Proxy(Object, { construct: () => stdio.far }),
}));

vi.mock("@hono/node-server", { spy: true });

async function connect() {
  const [near, far] = InMemoryTransport.createLinkedPair();
  stdio.far = far;
  vi.stubEnv("TOOLRAIL_HOME", tempFolder());
  await import("./sdk-server.ts");
  const client = new Client({ name: "test", version: "1" });
  await client.connect(near);
  onTestFinished(() => client.close());
  return async (name, args) => JSON.parse((await client.callTool({ name, arguments: args })).content[0].text);
}

test("the function is found, run once and undone in process", async () => {
  const log = vi.spyOn(console, "log").mockImplementationOnce(() => {});
  vi.stubEnv("TOOLRAIL_HOME", tempFolder());
  await import("./in-process.ts");
  expect(JSON.parse(log.mock.calls[0][0])).toMatchObject({
    found: { data: [{ name: "notes_add" }] },
    again: { replayed: true },
    written: ["Buy tea"],
    left: [],
  });
});

test("the web app serves it to both lines of clients, beside its own routes", async () => {
  vi.stubEnv("TOOLRAIL_HOME", tempFolder()).stubEnv("PORT", "0");
  const printed = new Promise((resolve) => vi.spyOn(console, "log").mockImplementationOnce(resolve));
  await import("./web-app.ts");
  const url = await printed;
  onTestFinished(() => {
    serve.mock.results[0].value.close();
    notes.clear();
  });
  for (const line of SDK_LINES) {
    const { use } = await connectMcp(line, { url: `${url}/mcp` });
    expect(await use("call", ADD)).toMatchObject({ ok: true, replayed: line !== SDK_LINES[0] });
  }
  expect(await (await fetch(`${url}/notes`)).json()).toEqual(["Buy tea"]);
});

test("the MCP server offers it beside its own tool", async () => {
  const use = await connect();
  const { write_id } = await use("call", ADD);
  expect(await use("count_notes", {})).toMatchObject({ count: 1 });
  await use("undo", { write_id });
  expect(await use("count_notes", {})).toMatchObject({ count: 0 });
});
