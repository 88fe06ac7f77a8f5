import { serve } from "@toolrail/testing";
import { homeWith } from "@toolrail/testing/home";
import { describe, expect, test } from "vitest";

const tool = (method, path, more) => ({ description: path, method, path, params: { value: {} }, ...more });

/** An API that answers `json` to everything but /second. */
async function setUp(json, { status = 200, service, entry, path = "/thing" } = {}) {
  const reply = typeof json === "string" ? { body: json, headers: { "content-type": "text/plain" } } : { json };
  const api = await serve(({ url }) => (url === "/second" ? { json: { id: 1 } } : { status, ...reply }));
  const tools = {
    get: tool("GET", path, entry),
    put: tool("POST", path, { effect: "write", ...entry }),
    second: tool("POST", "/second", { effect: "write" }),
    both: { description: "Both", allow_irreversible: true, steps: [{ tool: "put" }, { tool: "second" }] },
  };
  const home = homeWith({ "catalog/t.json": { namespace: "t", base_url: api.url, tools, ...service } });
  return {
    home,
    sent: () => api.requests.map(({ url }) => url),
    read: () => home.gateway.call({ tool: "t_get" }),
    write: (args = {}) => home.gateway.call({ tool: "t_put", args, idempotency_key: "k" }),
    batch: (first = "t_put") =>
      home.gateway.batch({ ops: [{ tool: first }, { tool: "t_second" }], allow_irreversible: true }),
  };
}

describe.each([
  [{ ok: false, error: "not_in_channel" }],
  [{ ok: false, error: "missing_scope", needed: "chat:write", provided: "identify" }],
  [{ errors: [{ message: "No such field" }] }],
  [{ data: null, errors: [{ message: "Not allowed" }] }],
  [{ data: { backUp: null }, errors: [{ message: "Not allowed", path: ["backUp"] }] }],
  [{ success: false, errors: [{ code: 1003, message: "Bad zone" }], messages: [], result: null }],
  [{ status: "error", message: "Quota used" }],
  [{ status: false, message: "No such account" }],
  [{ status: "REQUEST_DENIED", error_message: "Bad key", results: [] }],
  [{ stat: "fail", code: 100, message: "Bad key" }],
  [{ errcode: 40013, errmsg: "invalid appid" }],
  [{ code: 1001, msg: "invalid sign", data: null }],
  [{ Response: "False", Error: "No such film" }],
  [{ id: 1, result: null, error: { code: -5, message: "No such address" } }],
  [{ success: 0, message: "No such user" }],
  [{ hasError: true, message: "Not saved" }],
  [{ status: "KO", message: "Not saved" }],
  [{ retCode: 10001, retMsg: "invalid request", result: {} }],
  [{ name: "ValidationError", status: "error", message: "Too long" }],
  [{ meta: { code: 400, errorType: "param_error" }, response: {} }],
  [{ status: { error_code: 1001, error_message: "Bad key" } }],
  [{ jsonrpc: "2.0", id: 1, error: { code: -32601, message: "No" } }],
])("%j", (json) => {
  test("fails a read, and keeps the body", async () => {
    const { read } = await setUp(json);
    expect(await read()).toMatchObject({ ok: false, error: { code: "UPSTREAM_ERROR", status: 200, upstream: json } });
  });

  test("is a rejected write, whose key gives the failure again", async () => {
    const { write, sent } = await setUp(json);
    const error = { code: "UPSTREAM_ERROR", upstream: json, safe_to_retry: true };
    expect(await write()).toMatchObject({ ok: false, error: { ...error, replayed: false } });
    expect(await write()).toMatchObject({ ok: false, error: { ...error, replayed: true } });
    expect(sent()).toEqual(["/thing"]);
  });
});

test.each(["t_put", "t_get"])("a batch stops at %s when its body reports a failure", async (first) => {
  const json = { ok: false, error: "backup_failed" };
  const { batch, sent } = await setUp(json);
  expect((await batch(first)).error).toMatchObject({ code: "BATCH_FAILED", failed_op: 0, cause: { upstream: json } });
  expect(sent()).toEqual(["/thing"]);
});

test("a rate limit in the body leaves the key free", async () => {
  const { write, sent } = await setUp({ ok: false, error: "ratelimited" });
  expect([(await write()).error.code, (await write()).error.code]).toEqual(["RATE_LIMITED", "RATE_LIMITED"]);
  expect(sent()).toHaveLength(2);
});

test.each([
  [{ ok: false, error: "row 3 is invalid", created: 2 }],
  [{ success: false, message: "Stopped", results: [{ id: 1 }] }],
  [{ success: false, error: "Not mailed", order_id: "o1" }],
  [{ ok: false, error: "internal_error" }],
  [{ data: null, errors: [{ message: "No", path: ["second"] }] }],
  [{ data: { pay: null }, errors: [{ message: "No", path: ["pay", "receipt"] }] }],
  ["<Error><Code>SlowDown</Code></Error>"],
])("after %j the write may have happened, and is not sent again", async (json) => {
  const { write, sent } = await setUp(json);
  expect((await write()).error).toMatchObject({ code: "OUTCOME_UNKNOWN", safe_to_retry: false, upstream: json });
  expect((await write()).error.code).toBe("OUTCOME_UNKNOWN");
  expect(sent()).toHaveLength(1);
});

describe.each([
  [{ data: { first: { id: 1 }, second: null }, errors: [{ message: "No", path: ["second"] }] }],
  [{ took: 3, errors: true, items: [{ index: { status: 201 } }, { index: { status: 400 } }] }],
  [{ Successful: [{ Id: "1" }], Failed: [{ Id: "2" }] }],
  [
    [
      { id: 1, success: true },
      { success: false, errors: ["Too long"] },
    ],
  ],
])("the partial result %j", (json) => {
  test("is a success with a warning, which its key replays", async () => {
    const { write, sent } = await setUp(json);
    const result = { ok: true, data: json, warnings: expect.arrayContaining([expect.stringContaining("only part")]) };
    expect([await write(), await write()]).toMatchObject([result, { ...result, replayed: true }]);
    expect(sent()).toHaveLength(1);
  });

  test("stops a batch and a task before their next write", async () => {
    const { batch, home, sent } = await setUp(json);
    const error = { code: "BATCH_FAILED", safe_to_retry: false, cause: { code: "PARTIAL_RESULT", upstream: json } };
    expect((await batch()).error).toMatchObject(error);
    expect((await home.gateway.call({ tool: "t_both", idempotency_key: "k" })).error).toMatchObject(error);
    expect(sent()).not.toContain("/second");
  });
});

describe("data", () => {
  const expectData = (result, json) => {
    expect(result).toMatchObject({ ok: true, data: json });
    expect(result.warnings).toBeUndefined();
  };

  test.each([
    [{ id: 7, status: "failed", error: "Disk full", ok: false }],
    [{ job_id: 7, ok: false, error: "Disk full" }],
    [{ host: "db1", ok: false, latency: 3 }],
    [{ state: "failed", error: "Disk full" }],
    [{ status: "failed", error: "Disk full" }, "/jobs/7"],
    [{ errors: [{ message: "Disk full" }] }, "/errors"],
    [{ valid: false, errors: ["Too short"] }],
    [{ ok: true, data: { error: "Disk full" } }],
    [{ data: { error: "Disk full" } }],
    [{ error: 0.02 }],
    [{ code: 512, title: "Austin" }],
    [
      [
        { ok: false, error: "a" },
        { ok: false, error: "b" },
      ],
    ],
    ["Error: the first line of a log"],
  ])("a read of %j", async (json, path) => {
    expectData(await (await setUp(json, { path })).read(), json);
  });

  test.each([
    [{ id: 7, error: "Disk full" }],
    [{ id: 7, ok: false }],
    [{ id: 7, ok: false, error: "Disk full" }, 201],
    [{ ok: true, error: null, errors: [], warning: "missing_charset" }],
    [{ data: { id: 1 }, error: { code: "ok", message: "", log_id: "l1" } }],
    [{ created: 2, failed: 0 }],
    [{ code: 0, msg: "success" }],
    [{ code: 0, errorMessage: "OK." }],
    [{ errorCode: "0", errorMessage: "Request processed" }],
    [{ error_code: 0, error_msg: "Done", data: { id: 1 } }],
    [{ code: 1, msg: "Session expired successfully" }],
    [{ success: 0, failed: 0 }],
    [{ meta: { code: 200, message: "OK" } }],
  ])("a write that gives %j", async (json, status) => {
    expectData(await (await setUp(json, { status })).write(), json);
  });

  test("a record that is read by its id, and does not repeat it", async () => {
    const json = { status: "failed", error: "Card declined", amount: 5 };
    const { home } = await setUp(json, { path: "/payments/{value}", entry: { params: { value: { type: "string" } } } });
    expectData(await home.gateway.call({ tool: "t_get", args: { value: "7" } }), json);
  });

  test("what the caller sent, given back", async () => {
    const value = { ok: false, error: "Disk full" };
    expectData(await (await setUp(value)).write({ value }), value);
  });
});

describe("fails_when", () => {
  const service = { fails_when: "rc != `0`" };

  test("states the rule for a service, in place of inference", async () => {
    expect((await (await setUp({ rc: 8 }, { service })).write()).error).toMatchObject({ upstream: { rc: 8 } });
    expect(await (await setUp({ rc: 0, error: "x" }, { service })).read()).toMatchObject({ ok: true });
  });

  test("a tool can turn it off", async () => {
    const { read } = await setUp({ ok: false, error: "x" }, { service, entry: { fails_when: false } });
    expect(await read()).toMatchObject({ ok: true });
  });

  test("a rule that cannot be applied is a warning", async () => {
    const { write } = await setUp({ id: 1 }, { entry: { fails_when: "length(problems) > `0`" } });
    expect(await write()).toMatchObject({ ok: true, warnings: [expect.stringContaining("fails_when")] });
  });

  test.each([
    ["rc ==", "is not valid JMESPath"],
    ["ok == false", "backticks"],
  ])("%s is refused", async (fails_when, message) => {
    const { read } = await setUp({}, { service: { fails_when } });
    expect(JSON.stringify((await read()).error)).toContain(message);
  });
});
