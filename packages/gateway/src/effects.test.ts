import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { flowMcpSchema, serve, tempFolder } from "@toolrail/testing";
import { homeWith } from "@toolrail/testing/home";
import { describe, expect, test } from "vitest";

const operation = (operationId, summary, more = {}) => ({ operationId, summary, responses: { 200: {} }, ...more });
const body = (properties) => ({
  requestBody: { content: { "application/json": { schema: { type: "object", properties } } } },
});
const TEXT = { type: "string" };
const ID = { parameters: [{ name: "id", in: "path", required: true, schema: TEXT }] };

const PATHS = {
  "/chat.delete": { post: operation("chat_delete", "Deletes a message.") },
  "/chat.post": { post: operation("chat_post", "Sends a message.", body({ channel: TEXT })) },
  "/auth.revoke": { get: operation("auth_revoke", "Revokes a token.") },
  "/sms": { get: operation("sms", "Send an SMS") },
  "/status": { get: operation("status", "The service's state") },
  "/search": { post: operation("search", "Search messages", body({ q: TEXT })) },
  "/alarms/{id}": {
    get: operation("snooze", "Stops the alarm", ID),
    put: operation("setAlarm", "Set it", { ...ID, ...body({ at: TEXT }) }),
  },
};

/** A home with that API, whose schema file has `tools`. */
async function setUp({ tools = {}, answer, config = {} } = {}) {
  const { url, requests } = await serve(answer ?? (() => ({ json: { done: true } })));
  const document = { openapi: "3.1.0", info: { title: "Chat" }, servers: [{ url }], paths: PATHS };
  const openapi = join(tempFolder({ "chat.json": document }), "chat.json");
  const schema = (entries) => ({ namespace: "chat", openapi, tools: entries });
  const home = homeWith({ "catalog/chat.json": schema(tools), "config.yaml": config });
  return {
    home,
    openapi,
    sent: () => requests.map(({ method, url }) => `${method} ${url}`),
    requests,
    call: (tool, more = {}) => home.gateway.call({ tool: `chat_${tool}`, ...more }),
    curate: (entries) => writeFileSync(join(home.paths.catalog, "chat.json"), JSON.stringify(schema(entries))),
    async effects() {
      const { data } = await home.gateway.list({ namespace: "chat" });
      return Object.fromEntries(data.map(({ name, effect }) => [name.slice("chat_".length), effect]));
    },
  };
}

describe("an inferred effect", () => {
  test("puts a person before a POST that deletes", async () => {
    const { call, sent } = await setUp();
    expect((await call("chat_delete")).error.code).toBe("CONFIRMATION_REQUIRED");
    expect(sent()).toEqual([]);
  });

  test("keeps a GET that acts from a read-only caller, from grading and from reading back", async () => {
    const { home, call, sent } = await setUp();
    const revoked = await home.gateway.call({ tool: "chat_auth_revoke" }, { policy: { read_only: true } });
    expect(revoked.error.code).toBe("TOOL_DISABLED");
    await home.grade("chat");
    expect(sent().filter((each) => /revoke|sms|alarms/.test(each))).toEqual([]);
    expect(sent()).toContain("GET /status");
    await call("setAlarm", { args: { id: "1", at: "six" } });
    expect(sent().filter((each) => each.includes("alarms"))).toEqual(["PUT /alarms/1"]);
  });

  test("sends a GET that acts once, however often its key is tried", async () => {
    const { call, sent } = await setUp({ answer: () => ({ status: 504 }) });
    await call("sms", { idempotency_key: "k" });
    expect((await call("sms", { idempotency_key: "k" })).error.code).toBe("OUTCOME_UNKNOWN");
    expect(sent()).toEqual(["GET /sms"]);
  });

  test("lets read run a POST search, which the ledger does not keep", async () => {
    const { home, call } = await setUp();
    expect(await home.gateway.read({ tool: "chat_search", args: { q: "a" } })).toMatchObject({ data: { done: true } });
    expect(await call("search", { args: { q: "a" }, idempotency_key: "k" })).not.toHaveProperty("write_id");
    expect((await home.gateway.operator.history({})).data).toEqual([]);
  });

  test("is counted by add and listed by check, until the schema file states one", async () => {
    const { home, openapi, curate } = await setUp();
    expect((await homeWith().add(openapi)).data).toMatchObject({ tools: 8, inferred_effects: 5 });
    expect((await home.check(openapi)).data.effects).toHaveLength(5);
    curate({ "s*": { effect: "write" } });
    expect((await home.check()).data.effects).toEqual([
      { tool: "chat_auth_revoke", effect: "destructive", reason: 'its id says "revoke"' },
      { tool: "chat_chat_delete", effect: "destructive", reason: 'its id says "delete"' },
    ]);
  });

  test("gives way to an entry that only suits the method's effect, and raises a task", async () => {
    const { home, effects } = await setUp({
      tools: {
        sms: { cache_seconds: 60 },
        search: { undo: { tool: "chat_delete" } },
        tidy: { description: "Tidy up", effect: "write", steps: [{ tool: "chat_delete" }] },
      },
    });
    expect((await home.check()).data.problems).toEqual([]);
    expect(await effects()).toMatchObject({ sms: "read", search: "write", tidy: "destructive" });
  });

  test("is given to FlowMCP tools", async () => {
    const tool = (method, path, description, meta) => ({ method, path, description, meta });
    const tools = {
      wipe: tool("POST", "/wipe", "Wipe it"),
      text: tool("GET", "/text", "Send a text"),
      findUsers: tool("POST", "/users", "Find users"),
      findMore: tool("POST", "/more", "Find more", { isReadOnly: false }),
    };
    const source = flowMcpSchema("https://flow.example", tools, { namespace: "flow" });
    const { data } = await homeWith().check(join(tempFolder({ "flow.mjs": source }), "flow.mjs"));
    expect(data.effects.map(({ tool, effect }) => `${tool} ${effect}`)).toEqual([
      "flow_wipe destructive",
      "flow_text write",
      "flow_findUsers read",
    ]);
  });
});

describe("a key", () => {
  test("stops a read from being retried, alone, in a task and in a batch", async () => {
    const tools = { look: { description: "Look", steps: [{ tool: "status" }] } };
    const { home, call, sent } = await setUp({ tools, answer: () => ({ status: 504 }) });
    await call("status", { idempotency_key: "a" });
    await call("look", { idempotency_key: "b" });
    await home.gateway.batch({ ops: [{ tool: "chat_status" }], idempotency_key: "c" });
    expect(sent()).toHaveLength(3);
    await call("status");
    expect(sent()).toHaveLength(6);
  });

  test.each(["read", "destructive"])("that a write used replays once the tool is %s", async (effect) => {
    const task = { description: "Look", steps: [{ tool: "search", args: { q: "a" } }] };
    const { call, curate, sent } = await setUp({ tools: { search: { effect: "write" }, task } });
    const requests = [
      ["search", { args: { q: "a" }, idempotency_key: "one" }],
      ["task", { idempotency_key: "two" }],
    ];
    const firsts = [await call(...requests[0]), await call(...requests[1])];
    curate({ search: { effect }, task });
    for (const [at, { write_id, data }] of firsts.entries())
      expect(await call(...requests[at])).toMatchObject({ ok: true, replayed: true, write_id, data });
    const other = await call("search", { args: { q: "b" }, idempotency_key: "one" });
    expect([other.error.code, sent().length]).toEqual(["IDEMPOTENCY_KEY_MISMATCH", 2]);
  });

  test("that a batch used replays once its read is a write", async () => {
    const { home, curate, sent } = await setUp({ tools: { sms: { effect: "read" } } });
    const batch = { ops: [{ tool: "chat_sms" }, { tool: "chat_chat_post" }], idempotency_key: "k" };
    const { write_id, data } = await home.gateway.batch(batch);
    curate({});
    expect(await home.gateway.batch(batch)).toMatchObject({ ok: true, replayed: true, write_id, data });
    expect(sent()).toHaveLength(2);
  });
});

describe("a pattern under tools", () => {
  test("applies to all that it matches, below later patterns and a tool's own entry", async () => {
    const { effects } = await setUp({
      tools: { status: { effect: "read" }, "*": { effect: "destructive" }, "CHAT.*": { effect: "write" } },
    });
    expect(await effects()).toMatchObject({ status: "read", search: "destructive", chat_delete: "write" });
  });

  test("keeps its pin where a tool has an entry of its own", async () => {
    const tools = { "*_post": { pin: { channel: "ops" } }, chat_post: { name: "say", pin: {} } };
    const { call, requests } = await setUp({ tools });
    await call("say");
    expect(requests[0].body).toBe('{"channel":"ops"}');
  });

  test.each([
    [{ efect: "destructive" }, "tools.*_post.efect is not a known key"],
    [{ name: "one" }, "tools.*_post.name is not a known key"],
    [{ pin: { room: 1 } }, "tools.*_post.pin.room names room, which is not an argument of this tool (for chat_post)"],
  ])("with an error withholds what it matches: %j", async (entry, message) => {
    const { home, effects } = await setUp({ tools: { "*_post": entry } });
    expect((await home.check()).error.message).toContain(message);
    expect(await effects()).not.toHaveProperty("chat_post");
  });

  test("that matches nothing is a warning", async () => {
    const { home } = await setUp({ tools: { "nothing*": { effect: "read" } } });
    expect((await home.check()).data.problems).toMatchObject([{ message: "tools.nothing* matches no tool" }]);
  });
});
