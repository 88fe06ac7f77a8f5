import { MASK } from "@toolrail/schema-core";
import { serve } from "@toolrail/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { call, closedUrl, executorWith, toolAt } from "../test-utils.ts";

const post = { method: "POST", body: { media_type: "application/json" } };
const inTurn = (...replies) => serve(() => replies.shift());
const redirect = (status, location) => ({ status, headers: { location } });

function cutBody(response) {
  response.writeHead(200, { "content-length": 100 }).write("{", () => response.destroy());
}

describe("retries", () => {
  test.each([408, 429, 500, 502, 503, 504])("a read tries again after %i", async (status) => {
    expect(await call(toolAt((await inTurn({ status }, { json: 1 })).url))).toMatchObject({ ok: true, data: 1 });
  });

  test("a read tries again after a cut connection or body", async () => {
    const faults = [(response) => void response.destroy(), cutBody, () => ({ json: 1 })];
    const api = await serve((_, response) => faults.shift()(response));
    expect(await call(toolAt(api.url))).toMatchObject({ ok: true, data: 1 });
  });

  test.each([
    [503, "read", 3],
    [404, "read", 1],
    [501, "read", 1],
    [503, "write", 1],
  ])("%i to a GET that is a %s is sent %i times", async (status, effect, times) => {
    const api = await serve(() => ({ status }));
    expect(await call({ ...toolAt(api.url), effect })).toMatchObject({ error: { status } });
    expect(api.requests).toHaveLength(times);
  });

  test("Retry-After is waited out", async () => {
    const times = [];
    const api = await serve(() =>
      times.push(performance.now()) === 1 ? { status: 429, headers: { "retry-after": "1" } } : {},
    );
    expect(await call(toolAt(api.url))).toMatchObject({ ok: true });
    expect(times[1] - times[0]).toBeGreaterThan(950);
  });

  test("a Retry-After beyond the deadline is handed to the caller", async () => {
    const api = await inTurn({ status: 429, headers: { "retry-after": "120" } });
    expect(await call(toolAt(api.url))).toMatchObject({ error: { code: "RATE_LIMITED", retry_after_seconds: 120 } });
  });

  test("cancelling ends the wait", async () => {
    const controller = new AbortController();
    const api = await serve(() => {
      setTimeout(() => controller.abort(), 50);
      return { status: 503, headers: { "retry-after": "600" } };
    });
    const outcome = await call(toolAt(api.url, { timeout_seconds: 3600 }), {}, {}, { signal: controller.signal });
    expect(outcome).toMatchObject({ delivery: "unknown", error: { code: "CANCELLED", safe_to_retry: true } });
    expect(api.requests).toHaveLength(1);
  });
});

describe("a write's delivery", () => {
  test("is not_sent when the connection is refused", async () => {
    expect(await call(toolAt(await closedUrl(), post))).toMatchObject({
      delivery: "not_sent",
      error: {
        code: "UPSTREAM_ERROR",
        safe_to_retry: true,
        message: expect.stringContaining("connection was refused"),
      },
    });
  });

  test("is not_sent, and stays so, when it is cancelled while connecting", async () => {
    const api = await serve();
    const controller = new AbortController();
    const executor = executorWith();
    onTestFinished(() => executor.close());
    const pending = executor.execute(toolAt(api.url, post), {}, { signal: controller.signal });
    controller.abort();
    expect(await pending).toMatchObject({ delivery: "not_sent", error: { code: "CANCELLED", safe_to_retry: true } });
    await executor.execute(toolAt(api.url), {});
    expect(api.requests.map(({ method }) => method)).toEqual(["GET"]);
  });

  test("is not_sent when a fixed header is illegal", async () => {
    const outcome = await call(toolAt((await serve()).url, { ...post, headers: { "a b": "c" } }));
    expect(outcome).toMatchObject({ delivery: "not_sent", error: { next_step: expect.stringContaining("headers") } });
  });

  test.each([
    ["the connection is cut", (response) => void response.destroy(), "UPSTREAM_ERROR"],
    ["the answer is not HTTP", (response) => void response.socket.end("nonsense\r\n"), "UPSTREAM_ERROR"],
    ["time runs out", () => undefined, "TIMEOUT"],
  ])("is unknown when %s", async (_, misbehave, code) => {
    const api = await serve((_, response) => misbehave(response));
    const outcome = await call(toolAt(api.url, { ...post, timeout_seconds: code === "TIMEOUT" ? 1 : 30 }));
    expect(outcome).toMatchObject({ delivery: "unknown", error: { code, safe_to_retry: false } });
    expect(api.requests).toHaveLength(1);
  });

  test("is a success once a 2xx has arrived", async () => {
    const api = await serve((_, response) => cutBody(response));
    expect(await call(toolAt(api.url, post))).toEqual({
      ok: true,
      status: 200,
      warnings: [expect.stringContaining("cut")],
    });
  });

  test("the deadline covers a body that drips", async () => {
    const api = await serve((_, response) => {
      const drip = setInterval(() => response.write("."), 20);
      response.on("close", () => clearInterval(drip));
    });
    const [read, write] = await Promise.all(
      [{}, post].map((binding) => call(toolAt(api.url, { ...binding, timeout_seconds: 1 }))),
    );
    expect(read).toMatchObject({ error: { code: "TIMEOUT", safe_to_retry: true } });
    expect(write).toMatchObject({ ok: true, warnings: [expect.stringContaining("within 1 s")] });
  });
});

describe("redirects", () => {
  const guarded = {
    auth: [
      { type: "header", name: "X-Key", env: "KEY" },
      { type: "query", name: "key", env: "KEY" },
    ],
    headers: { "X-Tenant": "acme" },
    parameters: [
      { argument: "trace", name: "X-Trace", in: "header" },
      { argument: "trace", name: "trace", in: "cookie" },
    ],
  };
  const run = (url, binding = {}) =>
    call(toolAt(url, { ...guarded, ...binding }), { trace: "acme" }, { KEY: "secret" });

  test("credentials follow within the origin", async () => {
    const api = await inTurn(redirect(301, "/moved?a=%2F&key=secret"), { json: 1 });
    expect(await run(api.url)).toMatchObject({ data: 1 });
    expect(api.requests[1]).toMatchObject({
      url: "/moved?a=%2F&key=secret",
      headers: { "x-key": "secret", "x-tenant": "acme" },
    });
  });

  test("a read leaves the origin without them, and does not get them back", async () => {
    const other = await serve(() => redirect(302, `${api.url}/back`));
    const api = await inTurn(redirect(302, `${other.url}/file?sig=a%2Fb&key=secret`), { status: 401 });
    expect((await run(api.url)).error.message).toContain("another origin");
    expect([other.requests[0].url, api.requests[1].url]).toEqual(["/file?sig=a%2Fb", "/back"]);
    expect(JSON.stringify([other.requests, api.requests[1]])).not.toMatch(/secret|acme/);
  });

  test("one that would carry a credential away in its path is not followed", async () => {
    const other = await serve();
    const { error } = await run((await inTurn(redirect(302, `${other.url}/secret`))).url);
    expect([error.upstream, other.requests]).toEqual([{ location: `${other.url}/${MASK}` }, []]);
  });

  test("five are followed, and no more", async () => {
    const api = await serve(() => redirect(302, "/again"));
    expect((await run(api.url)).error.message).toContain("more than 5 redirects");
    expect(api.requests).toHaveLength(6);
  });

  test.each(["data:,hello", "http://[", undefined])("the target %s is an error", async (location) => {
    const api = await inTurn({ status: 302, headers: location && { location } });
    expect(await run(api.url)).toMatchObject({ ok: false, error: { status: 302 } });
  });

  test.each([307, 308])("%i sends a write again within the origin, and nowhere else", async (status) => {
    const other = await serve();
    const api = await inTurn(redirect(status, "/new"), { status: 201 }, redirect(status, other.url));
    expect(await call(toolAt(api.url, post), { a: 1 })).toMatchObject({ status: 201 });
    expect(api.requests[1]).toMatchObject({
      method: "POST",
      body: '{"a":1}',
      headers: { "content-type": "application/json" },
    });
    expect(await call(toolAt(api.url, post), { a: 1 })).toMatchObject({ delivery: "refused", error: { status } });
    expect(other.requests).toEqual([]);
  });

  test.each([301, 302])("%i to a write is not followed, and its outcome is unknown", async (status) => {
    const api = await inTurn(redirect(status, "/new"));
    expect(await call(toolAt(api.url, post))).toMatchObject({
      delivery: "unknown",
      error: { status, safe_to_retry: false, upstream: { location: `${api.url}/new` } },
    });
    expect(api.requests).toHaveLength(1);
  });

  test("302 keeps the body of a read that is a POST", async () => {
    const api = await inTurn(redirect(302, "/new"), {});
    await call({ ...toolAt(api.url, post), effect: "read" }, { q: 1 });
    expect(api.requests[1]).toMatchObject({ method: "POST", body: '{"q":1}' });
  });

  test("303 is followed as a plain GET", async () => {
    const api = await inTurn(redirect(303, "/items/7"), { json: { id: 7 } });
    expect(await call(toolAt(api.url, post), { a: 1 }, {}, { headers: { "If-Match": "1" } })).toMatchObject({
      data: { id: 7 },
    });
    expect(api.requests[1]).toMatchObject({ method: "GET", url: "/items/7", body: "" });
    expect(Object.keys(api.requests[1].headers).join()).not.toMatch(/if-match|content-type/);
  });

  test("a write stands when the GET after its 303 fails", async () => {
    const api = await inTurn(redirect(303, "/7"), { status: 404 }, redirect(303, await closedUrl()));
    const stands = { ok: true, status: 303, warnings: [expect.stringMatching(/^The write succeeded/)] };
    expect([await call(toolAt(api.url, post)), await call(toolAt(api.url, post))]).toEqual([stands, stands]);
  });
});
