import { failure } from "@toolrail/error-shape";
import { fingerprint } from "@toolrail/idempotency";
import { describe, expect, test } from "vitest";
import { createGateway, memoryStores } from "../index.ts";

const tool = (name, effect, more = {}) => ({
  ...{ name: `x_${name}`, namespace: "x", description: name, effect, requires: ["X_TOKEN"] },
  input: { type: "object", properties: { text: { type: "string" } } },
  binding: { kind: "test" },
  ...more,
});
const TOOLS = [
  tool("list", "read"),
  tool("cached", "read", { cache_seconds: 60 }),
  tool("add", "write"),
  tool("wipe", "destructive"),
];
const ROWS = Array(100).fill({ text: "x".repeat(1000) });

/** A gateway whose executor records what it is sent. */
function setUp(options = {}) {
  const [sent, lookups, events] = [[], [], []];
  const catalog = {
    async lookup(name) {
      lookups.push(name);
      return TOOLS.find((each) => each.name === name);
    },
    names: async () => [],
    search: async () => [],
    problems: async () => [],
  };
  const executor = {
    preview: async () => ({ ok: true, request: {} }),
    async execute({ name }, _args, { credentials, signal, page }) {
      sent.push({ name, token: credentials?.("X_TOKEN"), signal });
      if (name !== "x_list") return { ok: true, status: 200, data: { id: sent.length } };
      return { ok: true, status: 200, data: page ? ["last"] : ROWS, next_page: page ? undefined : 2 };
    },
  };
  const onEvent = (event) => events.push(event);
  const gateway = createGateway({
    catalog,
    executors: { test: executor },
    credentials: () => "token",
    onEvent,
    ...options,
  });
  return { gateway, sent, lookups, events };
}

describe("middleware", () => {
  test("runs in order around every kind of request, refused ones too", async () => {
    const seen = [];
    const named = (label) => async (call, next) => {
      seen.push(`${label} ${call.kind} ${call.name} [${call.tools.map(({ name }) => name)}]`);
      const result = await next();
      seen.push(`${label} ${result.ok || result.error.code}`);
      return result;
    };
    await setUp({ middleware: [named("outer"), named("inner")] }).gateway.call({ tool: "x_add" });
    expect(seen.splice(0)).toEqual([
      "outer call x_add [x_add]",
      "inner call x_add [x_add]",
      "inner true",
      "outer true",
    ]);

    const { gateway } = setUp({ middleware: [named("m")] });
    await gateway.read({ tool: "x_nothing" });
    await gateway.batch({ ops: [{ tool: "x_cached" }, { tool: "x_add" }] });
    await gateway.undo("w_0");
    expect(seen).toEqual([
      ...["m read x_nothing []", "m UNKNOWN_TOOL"],
      ...["m batch batch [x_cached,x_add]", "m true"],
      ...["m undo undo []", "m UNKNOWN_WRITE"],
    ]);
  });

  test.each([
    ["TOOL_DISABLED", async () => failure("TOOL_DISABLED", "Closed today", "Come back tomorrow.")],
    ["INTERNAL_ERROR", () => JSON.parse("{")],
  ])("can stop a call with %s, which sends nothing and emits its event", async (code, stop) => {
    const { gateway, sent, events } = setUp({ middleware: [stop] });
    expect((await gateway.call({ tool: "x_add" })).error.code).toBe(code);
    expect([sent, events]).toMatchObject([[], [{ tool: "x_add", code }]]);
  });

  test("sees the whole reply, and what it returns is then selected from", async () => {
    const count = async (_, next) => ({ ok: true, status: 200, data: { rows: (await next()).data.length } });
    const { gateway } = setUp({ middleware: [count] });
    expect(await gateway.call({ tool: "x_list", select: "rows" })).toEqual({ ok: true, status: 200, data: 100 });
  });

  test("runs for a cached read too, and can replace the signal", async () => {
    const { signal } = new AbortController();
    const results = [];
    const replace = async ({ context }, next) => {
      context.signal = signal;
      results.push(await next());
      return results.at(-1);
    };
    const { gateway, sent } = setUp({ middleware: [replace] });
    for (const _ of [1, 2]) await gateway.call({ tool: "x_cached" });
    expect(results.map(({ cached }) => cached)).toEqual([undefined, true]);
    expect(sent.map((each) => each.signal === signal)).toEqual([true]);
  });

  test("that returns nothing passes on the result of next, so that a write keeps its id", async () => {
    const { gateway } = setUp({ middleware: [async (_, next) => void (await next())] });
    expect(await gateway.call({ tool: "x_add" })).toMatchObject({ ok: true, write_id: expect.any(String) });
  });

  test("that neither returns a result nor calls next is named as the cause", async () => {
    const { gateway, sent } = setUp({ middleware: [async () => {}] });
    const { error } = await gateway.call({ tool: "x_add" });
    expect([error.code, error.message, sent]).toEqual(["INVALID_CONFIG", expect.stringContaining("middleware"), []]);
  });

  test("must be a list of functions", () => {
    expect(() => setUp({ middleware: ["log"] })).toThrow("middleware[0]");
  });
});

describe("an async credential provider", () => {
  const keyed = { tool: "x_add", idempotency_key: "k" };

  test("is asked once in a request, with the caller and the tool, and its value reaches the executor", async () => {
    const asked = [];
    const credentials = async (variable, { caller, tool }) => `token ${asked.push([variable, caller, tool.name])}`;
    const { gateway, sent, lookups } = setUp({ credentials });
    await gateway.call(keyed, { caller: "ann" });
    expect([asked, sent[0].token, lookups]).toEqual([[["X_TOKEN", "ann", "x_add"]], "token 1", ["x_add"]]);
  });

  test("keeps a key across a refreshed token, but not across accounts", async () => {
    let [issued, account] = [0, "ann"];
    const { gateway, sent } = setUp({ credentials: async () => ({ value: `token ${++issued}`, account }) });
    await gateway.call(keyed);
    expect(await gateway.call(keyed)).toMatchObject({ ok: true, replayed: true });
    account = "bob";
    expect((await gateway.call(keyed)).ok).toBe(false);
    expect(sent).toHaveLength(1);
  });

  test("that gives no account id does not make two tokens one account", async () => {
    let value = "ann's token";
    const { gateway } = setUp({ credentials: async () => ({ value, account: undefined }) });
    await gateway.call(keyed);
    value = "bob's token";
    expect((await gateway.call(keyed)).ok).toBe(false);
  });

  test("stores the same account for a plain string as a synchronous lookup does", async () => {
    for (const credentials of [() => "token", async () => "token"]) {
      const stores = memoryStores();
      await setUp({ credentials, stores }).gateway.call(keyed);
      const expected = `${fingerprint(undefined).slice(0, 12)}.${fingerprint(["token"]).slice(0, 4)}`;
      expect((await stores.ledger.getByKey("local", "k")).account).toBe(expected);
    }
  });

  test.each([
    ["TOOL_DISABLED", async () => undefined],
    ["INTERNAL_ERROR", () => Promise.reject(new Error("The vault is down"))],
  ])("that has no value gives %s, and nothing is sent", async (code, credentials) => {
    const { gateway, sent } = setUp({ credentials });
    expect([(await gateway.call(keyed)).error.code, sent]).toEqual([code, []]);
  });
});

test("a catalog may be an instance of a class with private fields", async () => {
  class PrivateCatalog {
    #tools = TOOLS;
    async lookup(name) {
      return this.#tools.find((each) => each.name === name);
    }
    async namespaces() {
      return [{ name: "x", tools: this.#tools.length }];
    }
  }
  const { gateway } = setUp({ catalog: new PrivateCatalog() });
  expect(await gateway.namespaces()).toEqual({ ok: true, data: [{ name: "x", tools: 4 }] });
});

test("a cached reply's internal fields stay out of the result", async () => {
  const reply = { ok: true, status: 200, data: 1, version: '"v1"', partial: true };
  const stores = memoryStores();
  const cache = { ...stores.cache, get: async () => ({ generation: 0, hit: { reply, age_ms: 0 } }) };
  const result = await setUp({ stores: { ...stores, cache } }).gateway.call({ tool: "x_cached" });
  expect(result).toEqual({ ok: true, status: 200, data: 1, cached: true, age_seconds: 0 });
});

describe("gateway.pipeline", () => {
  test("gives whole pages, and resolves the settings and each tool once", async () => {
    let reads = 0;
    const { gateway, lookups, events } = setUp({ settings: () => ({ grading: { max_age_days: ++reads } }) });
    const result = await gateway.pipeline(async ({ run, present }) => {
      const first = await run({ tool: "x_list" });
      const second = await run({ tool: "x_list" }, { page: first.next_page });
      expect([first.data, second.data]).toEqual([ROWS, ["last"]]);
      return present({ ok: true, data: first.data });
    });
    expect(result).toMatchObject({ truncated: { part: 1 }, next: expect.any(String) });
    expect([reads, lookups, events.length]).toEqual([1, ["x_list"], 2]);
  });

  test("still asks a person, and a page does not get around that", async () => {
    const { gateway, sent, events } = setUp();
    const codes = [];
    await gateway.pipeline(
      async ({ run }) => {
        for (const name of ["x_wipe", "x_list"]) codes.push((await run({ tool: name }, { page: 2 })).error?.code);
        return run({ tool: "x_add" });
      },
      { policy: { confirm: ["x_list"] } },
    );
    expect(codes).toEqual(["CONFIRMATION_REQUIRED", "CONFIRMATION_REQUIRED"]);
    expect(sent.map(({ name }) => name)).toEqual(["x_add"]);
    expect(events.map(({ approval_id }) => Boolean(approval_id))).toEqual([true, true, false]);
  });
});
