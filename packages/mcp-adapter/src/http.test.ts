import { createGateway } from "@toolrail/gateway";
import { expect, onTestFinished, test, vi } from "vitest";
import { createMcpHandler } from "./index.ts";

const HELLO = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } };

function post(message, headers = {}) {
  return new Request("http://localhost/mcp", {
    method: "POST",
    body: typeof message === "string" ? message : JSON.stringify({ jsonrpc: "2.0", id: 1, ...message }),
    headers: {
      host: "localhost",
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      ...headers,
    },
  });
}

function setUp(options = {}) {
  const handler = createMcpHandler(createGateway({ catalog: {}, executors: {} }), options);
  onTestFinished(handler.close);
  const send = async (caller, message, headers?) => {
    const response = await handler.fetchAs(post(message, headers), { caller });
    await response.text();
    return response;
  };
  const open = async (caller) =>
    (await send(caller, { method: "initialize", params: HELLO })).headers.get("mcp-session-id");
  const ping = async (caller, id) => (await send(caller, { method: "ping" }, { "mcp-session-id": id })).status;
  return { handler, open, ping };
}

test("a session is its caller's alone", async () => {
  const { open, ping } = setUp();
  const id = await open("a");
  expect([await ping("b", id), await ping("a", id), await ping("a", "made-up")]).toEqual([404, 200, 404]);
});

test("a caller's new session ends its least recently used, and nobody else's", async () => {
  const { open, ping } = setUp({ sessions: { perCaller: 2, total: 3 } });
  const [other, first, second] = [await open("b"), await open("a"), await open("a")];
  await ping("a", first);
  await open("a");
  expect([await ping("b", other), await ping("a", first), await ping("a", second)]).toEqual([200, 200, 404]);
  expect(await open("c")).toBeNull();
});

test("no session is opened for a client whose initialize request is huge", async () => {
  const params = { ...HELLO, clientInfo: { name: "x".repeat(100_000), version: "1" } };
  expect((await setUp().handler.fetch(post({ method: "initialize", params }))).status).toBe(413);
});

test("nor for one whose initialize request holds thousands of values", async () => {
  const params = { ...HELLO, capabilities: { experimental: { a: { list: Array(2000).fill({}) } } } };
  const response = await setUp().handler.fetch(post({ method: "initialize", params }));
  expect([response.status, await response.text()]).toEqual([413, expect.stringContaining("1,000 values")]);
});

test("a session with a long initialize request counts as several", async () => {
  const { handler, open, ping } = setUp({ sessions: { perCaller: 10 } });
  const [own, other] = [await open("a"), await open("b")];
  const params = { ...HELLO, clientInfo: { name: "x".repeat(19_000), version: "1" } };
  const { headers } = await handler.fetchAs(post({ method: "initialize", params }), { caller: "a" });
  const large = headers.get("mcp-session-id");
  expect([await ping("a", own), await ping("a", large), await ping("b", other)]).toEqual([404, 200, 200]);
});

test("a session ends when it has been idle too long", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const { open, ping } = setUp({ sessions: { idleSeconds: 100 } });
  const id = await open("a");
  const statuses = [];
  for (const seconds of [60, 60, 101]) statuses.push(await ping("a", vi.advanceTimersByTime(seconds * 1000) && id));
  expect(statuses).toEqual([200, 200, 404]);
});

test.each([
  [{}, { host: "other.test" }, 403],
  [{}, { origin: "https://other.test" }, 403],
  [{ hosts: ["tools.test"] }, { host: "tools.test:8443", origin: "https://tools.test" }, 200],
  [{}, { "content-type": "text/plain" }, 415],
  [{ maxBodyBytes: 10 }, {}, 413],
])("fetch with %j answers %j with %i", async (options, headers, status) => {
  const { fetch } = setUp(options).handler;
  expect((await fetch(post({ method: "initialize", params: HELLO }, headers))).status).toBe(status);
});

test.each(["", "{", "null", "[]", '"text"'])("refuses the body %j", async (body) => {
  expect((await setUp().handler.fetch(post(body))).status).toBe(400);
});
