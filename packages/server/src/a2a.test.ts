import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SendMessageRequest, StreamResponse, Task } from "@a2a-js/sdk";
import { ClientFactory, JsonRpcTransportFactory } from "@a2a-js/sdk/client";
import { commitAll, serve, tempFolder } from "@toolrail/testing";
import { expect, test, vi } from "vitest";
import { AGENT, notesAt, OPERATOR, serverWith } from "./test-utils.ts";

/** The official client, with its replies as they are on the wire. */
async function clientOf({ url }, token = AGENT) {
  const fetchImpl = (input, init) =>
    fetch(input, { ...init, headers: { ...init.headers, authorization: `Bearer ${token}` } });
  const client = await new ClientFactory({ transports: [new JsonRpcTransportFactory({ fetchImpl })] }).createFromUrl(
    url,
  );
  const request = (part, { configuration, ...fields } = {}) =>
    SendMessageRequest.fromJSON({
      message: {
        messageId: randomUUID(),
        role: "ROLE_USER",
        parts: [typeof part === "string" ? { text: part } : { data: part }],
        ...fields,
      },
      configuration,
    });
  const seen = (task) => {
    const { status, artifacts, ...rest } = Task.toJSON(task);
    return { ...rest, state: status.state.slice(11), result: (artifacts?.[0] ?? status.message)?.parts.at(-1).data };
  };
  return {
    client,
    send: async (...message) => seen(await client.sendMessage(request(...message))),
    get: async ({ id }) => seen(await client.getTask({ id })),
    cancel: async ({ id }) => seen(await client.cancelTask({ id })),
    async stream(...message) {
      const events = [];
      for await (const event of client.sendMessageStream(request(...message)))
        events.push(StreamResponse.toJSON(event));
      return events;
    },
  };
}

async function setUp(files = {}, handler = () => ({ json: { id: "7" } })) {
  const api = await serve(handler);
  const server = await serverWith(
    { "catalog/notes.json": notesAt(api.url), ...files },
    { env: { PATH: process.env.PATH } },
  );
  const writes = () => api.requests.filter(({ method }) => method !== "GET").map(({ method }) => method);
  return { server, writes, ...(await clientOf(server)) };
}
const add = { skill: "call", tool: "notes_add", args: { text: "a" } };
const remove = { skill: "call", tool: "notes_remove", args: { id: "7" } };

test("the card shows the catalog only to a caller, in either version", async () => {
  const { server } = await setUp();
  const card = async (token, headers) => (await server.send("/.well-known/agent-card.json", { token, headers })).json();
  expect(JSON.stringify(await card())).not.toContain("notes");
  expect(await card()).toMatchObject({ url: `${server.url}/a2a`, protocolVersion: expect.stringMatching(/^0\.3/) });
  expect((await card(AGENT, { "a2a-version": "1.0" })).skills.map(({ id }) => id)).toContain("api:notes");
  expect((await server.send("/a2a", { json: {} })).status).toBe(401);
});

test("structured messages search, call, batch and undo, and text is a search when there is no model", async () => {
  const { send, writes } = await setUp();
  expect((await send("add a note")).result.data[0].name).toBe("notes_add");
  expect((await send({ skill: "search", query: "list notes" })).result.data[0].name).toBe("notes_list");
  expect(await send(add)).toMatchObject({ state: "COMPLETED", result: { ok: true, data: { id: "7" } } });
  const { result } = await send({ skill: "batch", ops: [{ tool: add.tool, args: { text: "another" } }] });
  expect((await send({ skill: "undo", write_id: result.write_id })).state).toBe("COMPLETED");
  expect(await send({ ...add, args: { txet: "a" } })).toMatchObject({
    state: "FAILED",
    result: { error: { corrected_example: add.args } },
  });
  expect(await send({ ...add, skill: "cal" })).toMatchObject({
    state: "REJECTED",
    result: { error: { corrected_example: add } },
  });
  expect(writes()).toEqual(["POST", "POST", "DELETE"]);
});

test("a repeated messageId repeats no write, at once or after a restart, and a task is its caller's own", async () => {
  const { server, send, writes } = await setUp();
  const [first, ...others] = await Promise.all([1, 2, 3].map(() => send(add, { messageId: "m" })));
  await expect(send(remove, { messageId: "m" })).rejects.toThrow("another message");
  await server.close();

  const restarted = await serverWith({}, { folder: server.home.paths.root });
  const again = await clientOf(restarted);
  expect([...others, await again.send(add, { messageId: "m" }), await again.get(first)]).toEqual(Array(4).fill(first));
  expect(writes()).toEqual(["POST"]);
  const stranger = await clientOf(restarted, OPERATOR);
  await expect(stranger.get(first)).rejects.toThrow("no task");
  expect((await stranger.client.listTasks({})).totalSize).toBe(0);
});

test("a confirmation parks the task, and only a person can give it", async () => {
  const { server, send, cancel, writes } = await setUp();
  const parked = await send(remove);
  const id = parked.result.error.approval_id;
  expect((await send({ approve: id, granted: true }, { taskId: parked.id })).state).toBe("INPUT_REQUIRED");
  await server.home.gateway.operator.answer({ id, granted: true });
  expect([(await send("go on", { taskId: parked.id })).state, writes()]).toEqual(["COMPLETED", ["DELETE"]]);
  await expect(send("again", { taskId: parked.id })).rejects.toThrow("no more messages");

  expect((await cancel(await send(remove))).state).toBe("CANCELED");
  expect((await server.home.gateway.operator.pending({})).data).toEqual([]);
});

test("a 0.3 client is served, and what is not offered gets the protocol's own codes", async () => {
  const { server } = await setUp();
  const rpc = async (method, params, version = "") =>
    (
      await server.send("/a2a", {
        token: AGENT,
        json: { jsonrpc: "2.0", id: 1, method, params },
        headers: { "a2a-version": version },
      })
    ).json();
  const message = { kind: "message", messageId: "m", role: "user", parts: [{ kind: "data", data: add }] };
  expect((await rpc("message/send", { message })).result).toMatchObject({
    kind: "task",
    status: { state: "completed" },
  });
  expect((await rpc("GetTask", { id: "x" }, "9.0")).error.code).toBe(-32009);
  expect((await rpc("CreateTaskPushNotificationConfig", { taskId: "x", url: server.url }, "1.0")).error.code).toBe(
    -32003,
  );
});

/** The settings for a model that gives these turns, in order. */
async function modelSaying(...turns) {
  const model = await serve(() => {
    const delta = { role: "assistant", ...turns.shift() };
    const choices = [{ index: 0, delta, finish_reason: delta.tool_calls ? "tool_calls" : "stop" }];
    const chunk = { choices, usage: { prompt_tokens: 1, completion_tokens: 1 } };
    return {
      headers: { "content-type": "text/event-stream" },
      body: `data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`,
    };
  });
  return { "config.yaml": { models: { local: { provider: "openai", model: "m", base_url: model.url } } } };
}
const atOnce = { configuration: { returnImmediately: true } };

test("text goes to the built-in agent when a model is set", async () => {
  const { send } = await setUp(await modelSaying({ content: "Three notes." }));
  expect(await send("How many notes?")).toMatchObject({
    state: "COMPLETED",
    result: { data: { answer: "Three notes." } },
  });
});

test("a shutdown finishes the built-in agent's write, and parks its task", async () => {
  const call = { name: "call", arguments: JSON.stringify({ tool: add.tool, args: add.args }) };
  const files = await modelSaying({ tool_calls: [{ index: 0, id: "c1", type: "function", function: call }] });
  let release;
  const reply = new Promise((resolve) => (release = () => resolve({ json: { id: "7" } })));
  const { server, send, writes } = await setUp(files, () => reply);
  const task = await send("Add a note", atOnce);
  await vi.waitFor(() => expect(writes()).toEqual(["POST"]), 30_000);
  const closed = server.close();
  release();
  await closed;

  const restarted = await serverWith({}, { folder: server.home.paths.root });
  expect((await restarted.home.gateway.operator.history({})).data).toMatchObject([{ state: "succeeded" }]);
  expect((await (await clientOf(restarted)).get(task)).state).toBe("INPUT_REQUIRED");
});

test("a call that outlasts the shutdown is cancelled, and its caller is told", async () => {
  const files = { "config.yaml": { server: { shutdown_seconds: 1 } } };
  const { server, send, writes } = await setUp(files, () => new Promise(() => {}));
  const task = send(add);
  await vi.waitFor(() => expect(writes()).toEqual(["POST"]), 30_000);
  const [ended] = await Promise.all([task, server.close()]);
  expect(ended).toMatchObject({ state: "FAILED", result: { error: { code: "OUTCOME_UNKNOWN" } } });
});

function withLoop(more, callers = "local") {
  const loop = {
    goal: "Save the prompt",
    checks: ["test -f prompt"],
    agent: { command: ["sh", "-c", "cat > prompt"] },
    sandbox: false,
    ...more,
  };
  const file = join(commitAll(tempFolder({ "save.json": loop })), "save.json");
  return setUp({ "config.yaml": { a2a: { loops: { save: { loop: file, callers } } } } });
}
const save = { skill: "loop:save" };

test("a loop is a task that streams, for the callers that it is offered to", async () => {
  const { stream, server } = await withLoop();
  const events = await stream(save);
  expect(JSON.stringify(events.slice(1, -2))).toContain("Iteration 1");
  expect(events.at(-2).artifactUpdate.artifact.parts[0].data.data.outcome).toBe("succeeded");
  expect(events.at(-1).statusUpdate.status.state).toBe("TASK_STATE_COMPLETED");
  expect((await (await clientOf(server, OPERATOR)).send(save)).state).toBe("REJECTED");
});

test("a loop's gate parks its task until a person opens it", async () => {
  const { server, send, get } = await withLoop({ gates: ["start"] });
  const parked = await send(save);
  expect((await send("approve", { taskId: parked.id })).state).toBe("INPUT_REQUIRED");
  await (await (await server.home.loops()).approve(parked.result.data.run_id)).result;
  await vi.waitFor(async () => expect((await get(parked)).state).toBe("COMPLETED"), 30_000);
});

test("a parked task fails when a person deletes its run", async () => {
  const { server, send, get } = await withLoop({ gates: ["start"] });
  const parked = await send(save);
  (await server.home.loops()).remove(parked.result.data.run_id);
  const failed = { state: "FAILED", result: { error: { code: "UNKNOWN_RUN" } } };
  await vi.waitFor(async () => expect(await get(parked)).toMatchObject(failed), 30_000);
});

test("a caller cannot restart a loop that is no longer offered to it", async () => {
  const starts = join(tempFolder({ starts: "" }), "starts");
  const { server, send } = await withLoop({ agent: { command: ["sh", "-c", `echo >> ${starts}; sleep 600`] } });
  const task = await send(save, atOnce);
  await vi.waitFor(() => expect(readFileSync(starts, "utf8")).toHaveLength(1), 30_000);
  await server.close();

  writeFileSync(server.home.paths.config, "{}");
  const again = await clientOf(await serverWith({}, { folder: server.home.paths.root }));
  expect((await again.send("go on", { taskId: task.id })).result.error.code).toBe("FORBIDDEN");
});

test("a running loop parks when the server stops, goes on after a restart, and can be cancelled", async () => {
  const starts = join(tempFolder({ starts: "" }), "starts");
  const { server, send } = await withLoop({ agent: { command: ["sh", "-c", `echo >> ${starts}; sleep 600`] } });
  const started = (count) => vi.waitFor(() => expect(readFileSync(starts, "utf8")).toHaveLength(count), 30_000);
  const task = await send(save, atOnce);
  await started(1);
  await server.close();

  const again = await clientOf(
    await serverWith({}, { folder: server.home.paths.root, env: { PATH: process.env.PATH } }),
  );
  expect(await again.get(task)).toMatchObject({ state: "INPUT_REQUIRED", result: { error: { code: "INTERRUPTED" } } });
  await again.send("go on", { taskId: task.id, ...atOnce });
  await started(2);
  expect((await again.cancel(task)).state).toBe("CANCELED");
});
