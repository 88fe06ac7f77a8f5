import { EventEmitter, once } from "node:events";
import { MASK } from "@toolrail/schema-core";
import { executorContract } from "@toolrail/schema-core/contract";
import { serve } from "@toolrail/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { call, executorWith, toolAt } from "./test-utils.ts";

const secret = "s3cret-token";

async function setUp() {
  const events = new EventEmitter();
  const api = await serve(({ url, headers }) => {
    if (url === "/hangs") return void events.emit("hang");
    return url === "/refused" ? { status: 422, json: { message: "no" } } : { json: { you: headers.authorization } };
  });
  const executor = executorWith({ TOKEN: secret });
  onTestFinished(() => executor.close());
  return {
    executor,
    succeeds: [toolAt(api.url), {}],
    isRefused: [toolAt(api.url, { method: "POST", path: "/refused" }), {}],
    hangs: [toolAt(api.url, { method: "POST", path: "/hangs" }), {}],
    hangReceived: once(events, "hang"),
    echoes: [toolAt(api.url, { auth: [{ type: "bearer", env: "TOKEN" }] }), {}],
    secret,
  };
}

describe("the executor contract", () => {
  for (const [name, check] of Object.entries(executorContract(setUp))) test(name, check);
});

test("a call that hangs holds up no other, and closing ends it", async () => {
  const { executor, hangs, hangReceived, succeeds } = await setUp();
  const hanging = executor.execute(...hangs);
  await hangReceived;
  expect(await executor.execute(...succeeds)).toMatchObject({ ok: true });
  await executor.close();
  expect(await hanging).toMatchObject({ delivery: "unknown", error: { code: "CANCELLED", safe_to_retry: false } });
});

test("sends only its own headers, the binding's and the pipeline's", async () => {
  const api = await serve();
  const tool = toolAt(api.url, { accept: "application/vnd.shop+json", headers: { "X-Version": "2" } });
  await call(tool, {}, {}, { headers: { "If-Match": '"v1"' } });
  expect(api.requests[0].headers).toEqual({
    host: new URL(api.url).host,
    connection: "keep-alive",
    "user-agent": "toolrail",
    accept: "application/vnd.shop+json",
    "accept-encoding": "gzip, deflate, br",
    "x-version": "2",
    "if-match": '"v1"',
  });
});

describe("preview", () => {
  test("shows the request with every credential masked, and sends nothing", async () => {
    const api = await serve();
    const tool = toolAt(api.url, {
      method: "POST",
      path: "/items/{id}",
      parameters: [{ argument: "id", name: "id", in: "path" }],
      body: { media_type: "application/json" },
      auth: [
        { type: "oauth2", token_url: `${api.url}/token`, client_id_env: "ID", client_secret_env: "SECRET" },
        { type: "query", name: "key", env: "SHORT" },
        { type: "cookie", name: "session", env: "SECRET" },
      ],
    });
    const executor = executorWith({ ID: "me", SECRET: secret, SHORT: "k" });
    expect(await executor.preview(tool, { id: "a b", note: `is ${secret}`, gone: null })).toEqual({
      ok: true,
      request: {
        method: "POST",
        url: `${api.url}/items/a%20b?key=${MASK}`,
        headers: expect.objectContaining({
          authorization: `Bearer ${MASK}`,
          cookie: `session=${MASK}`,
          "content-type": "application/json",
        }),
        body: { note: `is ${MASK}`, gone: null },
      },
    });
    expect(await executor.preview(tool, { id: ".." })).toMatchObject({
      error: { code: "INVALID_ARGUMENT", path: "id" },
    });
    expect(api.requests).toEqual([]);
  });

  test("gives the size of a body that is not text", async () => {
    const body = { media_type: "image/png", argument: "body", binary: true };
    const preview = await executorWith().preview(toolAt("http://127.0.0.1", { method: "PUT", body }), { body: "//4A" });
    expect(preview.request.body).toEqual({ bytes: 3 });
  });
});
