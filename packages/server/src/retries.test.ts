import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "@toolrail/testing";
import { connectMcp, SDK_LINES } from "@toolrail/testing/mcp";
import { describe, expect, test, vi } from "vitest";
import { AGENT, notesAt, OPERATOR, serverWith } from "./test-utils.ts";

const add = (text) => ({ tool: "notes_add", args: { text } });
const remove = { tool: "notes_remove", args: { id: "7" } };

/** `beforeReply` runs when a POST has reached the API. */
async function setUp(beforeReply = async () => {}) {
  const api = await serve(async ({ method }) => {
    if (method === "POST") await beforeReply();
    return { json: { id: "7" } };
  });
  const server = await serverWith({ "catalog/notes.json": notesAt(api.url) });
  const writes = () => api.requests.filter(({ method }) => method !== "GET").map(({ method }) => method);
  const connect = (line, person?) => connectMcp(line, { url: `${server.url}/mcp`, token: OPERATOR }, person);
  return { server, writes, connect, operator: server.home.gateway.operator };
}

const callWith = (line, client, params, options) =>
  line === "1.x" ? client.callTool(params, undefined, options) : client.callTool(params, options);

describe.each(SDK_LINES)("with SDK %s", (line) => {
  test("a client that gives up on a write and retries after it has finished writes once", async () => {
    const cancel = new AbortController();
    const { connect, writes, operator } = await setUp(async () => {
      cancel.abort();
      await sleep(200);
    });
    const { client, use } = await connect(line);
    const params = { name: "call", arguments: add("pay") };
    await expect(callWith(line, client, params, { signal: cancel.signal })).rejects.toThrow();
    const recorded = async () => (await operator.history({})).data[0];
    await vi.waitFor(async () => expect((await recorded()).state).toBe("succeeded"), 10_000);
    const { write_id } = await recorded();
    expect((await use("call", add("pay"))).error).toMatchObject({ code: "DUPLICATE_WRITE", write_id });
    expect(writes()).toEqual(["POST"]);
  });

  test("a batch sends rising progress for each operation, and while one is slow", async () => {
    const seen = [];
    const isSlow = () => writes().length === 2 && !seen.some(({ progress }) => progress > 1);
    const { connect, writes } = await setUp(() => vi.waitUntil(() => !isSlow(), 20_000));
    const { client } = await connect(line);
    const params = { name: "batch", arguments: { ops: [add("a"), add("b")] } };
    await callWith(line, client, params, { onprogress: (each) => seen.push(each) });
    const values = seen.map(({ progress }) => progress);
    expect(seen).toContainEqual({ progress: 1, total: 2, message: "Running notes_add" });
    expect([values, values.at(-1) > 1]).toEqual([[...new Set(values)].sort((a, b) => a - b), true]);
  });

  test("a dismissed dialog leaves the request waiting for an operator", async () => {
    const { connect, writes, operator } = await setUp();
    const person = vi.fn(() => ({ action: "cancel" }));
    const { use } = await connect(line, person);
    const { error } = await use("call", remove);
    expect([error.refused, (await operator.waiting({})).data]).toMatchObject([undefined, [{ id: error.approval_id }]]);
    await operator.answer({ id: error.approval_id, granted: true });
    expect([(await use("call", remove)).ok, writes(), person.mock.calls.length]).toEqual([true, ["DELETE"], 1]);
  });

  test("after a declined dialog, an undo with the same effect needs the person too", async () => {
    const { connect, writes, operator } = await setUp();
    const person = vi.fn().mockReturnValueOnce(false).mockReturnValueOnce({ action: "cancel" }).mockReturnValue(true);
    const { use } = await connect(line, person);
    const { write_id } = await use("call", add("a"));
    const results = [await use("call", remove), await use("undo", { write_id })];
    expect(results).toMatchObject(Array(2).fill({ error: { refused: true } }));
    expect([writes(), (await operator.waiting({})).data]).toEqual([["POST"], []]);
    expect((await use("call", remove)).ok).toBe(true);
  });
});

test("over A2A a new message repeats no write, a denial fails the task, and a cancellation is no denial", async () => {
  const { server, writes, operator } = await setUp();
  const rpc = async (method, params) => {
    const json = { jsonrpc: "2.0", id: 1, method, params };
    return (await (await server.send("/a2a", { token: AGENT, json, headers: { "a2a-version": "1.0" } })).json()).result;
  };
  const send = async (call, taskId?) => {
    const parts = [{ data: { skill: "call", ...call } }];
    const { task } = await rpc("SendMessage", {
      message: { messageId: randomUUID(), role: "ROLE_USER", parts, taskId },
    });
    const { error } = (task.artifacts?.[0] ?? task.status.message).parts.at(-1).data;
    return { id: task.id, state: task.status.state, error };
  };
  await send(add("pay"));
  expect((await send(add("pay"))).error.code).toBe("DUPLICATE_WRITE");

  await rpc("CancelTask", { id: (await send(remove)).id });
  const parked = await send(remove);
  expect(parked.state).toBe("TASK_STATE_INPUT_REQUIRED");
  await operator.answer({ id: parked.error.approval_id, granted: false });
  expect(await send(remove, parked.id)).toMatchObject({ state: "TASK_STATE_FAILED", error: { refused: true } });
  expect(writes()).toEqual(["POST"]);
});
