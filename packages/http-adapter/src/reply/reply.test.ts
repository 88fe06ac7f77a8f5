import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { serve } from "@toolrail/testing";
import { describe, expect, test } from "vitest";
import { call, toolAt } from "../test-utils.ts";

const answered = async (reply, method = "GET") => call(toolAt((await serve(() => reply)).url, { method }));
const typed = (type, body, headers = {}) => ({ headers: { ...(type && { "content-type": type }), ...headers }, body });
const nested = (depth, inner = "") => "[".repeat(depth) + inner + "]".repeat(depth);

describe("a success", () => {
  test.each([204, 200, 304])("%i with no body has no data", async (status) => {
    expect(await answered({ status, ...typed("application/json", "", { "content-encoding": "gzip" }) })).toStrictEqual({
      ok: true,
      status,
    });
  });

  test("gives its version and media type", async () => {
    expect(await answered(typed("Application/HAL+json; charset=UTF-8", "\uFEFF{}", { etag: 'W/"7"' }))).toStrictEqual({
      ok: true,
      status: 200,
      data: {},
      media_type: "application/hal+json",
      version: 'W/"7"',
    });
  });

  test.each([
    ["application/json", '{"id":9007199254740993,"n":1}', { id: "9007199254740993", n: 1 }],
    ["application/json", "null", null],
    [undefined, ' {"a":1}', { a: 1 }],
    ["text/plain", "[1]", [1]],
    ["text/plain", "007", "007"],
    ["text/plain", "[info] up", "[info] up"],
    ["text/csv", "[1]", "[1]"],
    ["image/svg+xml", "<svg/>", "<svg/>"],
    ["application/vnd.github.diff", "+é", "+é"],
    ['text/plain; charset="windows-1252"', Buffer.from([0x80, 0xe9]), "€é"],
    ["text/html; charset=Shift_JIS", Buffer.from([0x90, 0xc2]), "青"],
    ["application/json; charset=utf-16", Buffer.from('\uFEFF["é"]', "utf16le"), ["é"]],
    ["application/pdf; charset=UTF-8", "%PDF", { media_type: "application/pdf", bytes: 4, base64: "JVBERg==" }],
    [undefined, Buffer.from([255, 0]), { media_type: "application/octet-stream", bytes: 2, base64: "/wA=" }],
  ])("reads %s: %s", async (type, body, data) => {
    const outcome = await answered(typed(type, body));
    expect([outcome.data, outcome.warnings]).toEqual([data, undefined]);
  });

  test.each([
    ["application/json", '{"a":', '{"a":', /does not parse/],
    ["text/plain", Buffer.from([0x61, 0xe9]), "a\uFFFD", /charset/],
  ])("delivers broken %s with a warning", async (type, body, data, warning) => {
    expect(await answered(typed(type, body))).toMatchObject({
      ok: true,
      data,
      warnings: [expect.stringMatching(warning)],
    });
  });

  test.each([
    ["gzip", gzipSync],
    ["deflate", deflateSync],
    ["deflate", deflateRawSync],
    ["br", brotliCompressSync],
    ["gzip, BR", (text) => brotliCompressSync(gzipSync(text))],
    ["identity", String],
  ])("undoes %s", async (encoding, compress) => {
    expect((await answered(typed("application/json", compress("[1]"), { "content-encoding": encoding }))).data).toEqual(
      [1],
    );
  });
});

describe("a body that cannot be used", () => {
  const overCap = Buffer.alloc(16 * 2 ** 20 + 1, " ");

  test.each([
    ["too large", typed("text/plain", overCap), "REPLY_TOO_LARGE"],
    [
      "too large once unpacked",
      typed("text/plain", gzipSync(overCap), { "content-encoding": "gzip" }),
      "REPLY_TOO_LARGE",
    ],
    ["too deep", typed("application/json", nested(201)), "REPLY_TOO_LARGE"],
    ["too deep to parse", typed("application/json", nested(100_000, "12345678901234567890")), "REPLY_TOO_LARGE"],
    ["wrongly compressed", typed("text/plain", "plain", { "content-encoding": "gzip" }), "UPSTREAM_ERROR"],
  ])("%s fails a read, and leaves a write a success", async (_, reply, code) => {
    expect(await answered(reply)).toMatchObject({ ok: false, error: { code } });
    expect(await answered({ ...reply, status: 201 }, "POST")).toEqual({
      ok: true,
      status: 201,
      warnings: [expect.stringMatching(/^The write succeeded/)],
    });
  });

  test("200 levels are within the limit", async () => {
    expect(await answered(typed("application/json", nested(200)))).toMatchObject({ ok: true });
  });

  test("one without end is dropped at the cap", async () => {
    const api = await serve((_, response) => {
      const pour = () => response.write(overCap.subarray(0, 2 ** 20));
      response.on("drain", pour);
      pour();
    });
    expect(await call(toolAt(api.url))).toMatchObject({ error: { code: "REPLY_TOO_LARGE" } });
    expect(api.requests).toHaveLength(1);
  });
});

describe("a failed status", () => {
  test.each([
    [400, "UPSTREAM_ERROR", "refused", true],
    [401, "UPSTREAM_ERROR", "refused", true],
    [409, "UPSTREAM_ERROR", "refused", true],
    [422, "UPSTREAM_ERROR", "refused", true],
    [429, "RATE_LIMITED", "refused", true],
    [408, "UPSTREAM_ERROR", "unknown", false],
    [500, "UPSTREAM_ERROR", "unknown", false],
    [503, "UPSTREAM_ERROR", "unknown", false],
  ])("%i to a write is %s and %s, and is not sent again", async (status, code, delivery, safe_to_retry) => {
    const api = await serve(() => ({ status, json: { message: "why" } }));
    expect(await call(toolAt(api.url, { method: "PUT" }))).toMatchObject({
      ok: false,
      delivery,
      error: { code, status, safe_to_retry, upstream: { message: "why" } },
    });
    expect(api.requests).toHaveLength(1);
  });

  test("keeps a long explanation's message within a few KB", async () => {
    const json = { trace: Array(500).fill("at frame ".repeat(50)), message: "name is taken" };
    const { error } = await answered({ status: 422, json });
    expect(error.upstream.message).toBe("name is taken");
    expect(JSON.stringify(error.upstream).length).toBeLessThan(4096);
  });

  test("stands when its body is unusable", async () => {
    const outcome = await answered({ status: 404, ...typed("application/json", nested(300)) }, "POST");
    expect(outcome).toMatchObject({ delivery: "refused", error: { status: 404 } });
  });
});
