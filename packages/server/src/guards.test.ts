import { once } from "node:events";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { serve } from "@toolrail/testing";
import { expect, test } from "vitest";
import { AGENT, notesAt, OPERATOR, serverWith } from "./test-utils.ts";

const PING = { jsonrpc: "2.0", id: 1, method: "ping" };
const NO_TOKENS = { env: { TOOLRAIL_TOKEN: "", TOOLRAIL_OPERATOR_TOKEN: "" } };
const withConfig = (config, options?) => serverWith({ "config.yaml": config }, options);
const health = async ({ send }, token?) => (await (await send("/health", { token })).json()).data;

/** `fetch` does not let a request name another host. */
async function statusAs(url, host) {
  const [response] = await once(get(`${url}/health`, { headers: { host } }), "response");
  return response.resume().statusCode;
}

test("makes two private tokens on first start, keeps them, and logs neither", async () => {
  const server = await serverWith({}, NO_TOKENS);
  const files = ["token", "operator-token"].map((name) => join(server.home.paths.data, name));
  const tokens = files.map((file) => readFileSync(file, "utf8").trim());
  expect(server.tokens.map(({ source }) => source)).toEqual(files);
  expect(files.map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
  for (const token of tokens) expect(JSON.stringify(server.logs)).not.toContain(token);

  const again = await serverWith({}, { ...NO_TOKENS, folder: server.home.paths.root });
  expect(await health(again, tokens[0])).toMatchObject({ caller: "local", role: "agent" });
  expect(await health(again, tokens[1])).toMatchObject({ caller: "operator", role: "operator" });
  rmSync(files[0]);
  expect(await health(again, tokens[0])).toEqual({ status: "ok" });
});

test.each([undefined, "wrong", `${AGENT}x`])("refuses the token %s with a challenge", async (token) => {
  const response = await (await serverWith()).send("/mcp", { token, json: PING });
  expect([response.status, (await response.json()).error.code]).toEqual([401, "UNAUTHENTICATED"]);
  expect(response.headers.get("www-authenticate")).toMatch(/^Bearer /);
});

test("tells of sources and missing credentials only to a caller who may see them", async () => {
  const server = await serverWith({
    "catalog/notes.json": { ...notesAt("http://127.0.0.1:1"), auth: { type: "bearer", env: "NOTES_KEY" } },
    "config.yaml": "\uFEFFcallers:\r\n  ci: { token_env: CI_TOKEN, role: Agent, policy: { deny: notes } }\r\n",
    ".env": "CI_TOKEN=ci-token",
  });
  expect(await health(server)).toEqual({ status: "ok" });
  const own = await health(server, AGENT);
  expect(own.sources).toEqual([{ name: "notes", tools: 3, missing_credentials: ["NOTES_KEY"] }]);
  expect(own.findings).toBeUndefined();
  expect((await health(server, "ci-token")).sources).toEqual([]);
  expect((await health(server, OPERATOR)).findings).toContainEqual(expect.objectContaining({ status: "warning" }));
});

test("answers only to its own names", async () => {
  const { url } = await withConfig({ server: { url: "https://tools.test", allowed_hosts: "Inner.test" } });
  const hosts = ["localhost:1", "[::1]", "tools.test", "INNER.test:80", "other.test", "localhost.other.test"];
  expect(await Promise.all(hosts.map((host) => statusAs(url, host)))).toEqual([200, 200, 200, 200, 403, 403]);
});

test("lets in its own pages and the allowed ones", async () => {
  const { url, send } = await withConfig({ server: { allowed_origins: "https://app.test/" } });
  const origins = [url, "https://app.test", "https://other.test", "http://127.0.0.1:1", "null"];
  const responses = await Promise.all(origins.map((origin) => send("/health", { headers: { origin } })));
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 403, 403, 403]);
  const preflight = await send("/mcp", { method: "OPTIONS", headers: { origin: "https://app.test" } });
  expect(preflight.headers.get("access-control-allow-origin")).toBe("https://app.test");
});

test("refuses a large body, whether or not its length is declared", async () => {
  const { send } = await withConfig({ server: { max_body_bytes: 100 } });
  const text = JSON.stringify({ ...PING, params: { text: "x".repeat(200) } });
  for (const body of [text, new Blob([text]).stream()]) {
    expect((await send("/mcp", { token: AGENT, method: "POST", body, duplex: "half" })).status).toBe(413);
  }
});

test("takes a body of no stated length, and a request with none", async () => {
  const { send } = await serverWith();
  const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const body = new Blob([JSON.stringify({ ...PING, method: "initialize", params })]).stream();
  const headers = { accept: "application/json, text/event-stream", "content-type": "application/json" };
  const opened = await send("/mcp", { token: AGENT, method: "POST", body, duplex: "half", headers });
  const session = { "mcp-session-id": opened.headers.get("mcp-session-id") };
  const end = async () => (await send("/mcp", { token: AGENT, method: "DELETE", headers: session })).status;
  expect([opened.status, await end(), await end()]).toEqual([200, 200, 404]);
});

test("limits each caller's rate, and strangers use up nobody's", async () => {
  const { send } = await withConfig({ server: { requests_per_minute: 2 } });
  const responses = [];
  for (const token of ["a", "b", "c", AGENT, AGENT, AGENT, OPERATOR]) responses.push(await send("/health", { token }));
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 429, 200, 200, 429, 200]);
  expect(Number(responses[2].headers.get("retry-after"))).toBeGreaterThan(0);
});

test("limits how many of a caller's requests wait for a person", async () => {
  const { home } = await serverWith({ "catalog/notes.json": notesAt((await serve()).url) });
  const remove = async (id, caller = "a") =>
    (await home.gateway.call({ tool: "notes_remove", args: { id: String(id) } }, { caller })).error.code;
  for (let id = 0; id < 200; id++) await remove(id);
  const codes = [await remove(200), await remove(199), await remove(200, "b")];
  expect(codes).toEqual(["RATE_LIMITED", "CONFIRMATION_REQUIRED", "CONFIRMATION_REQUIRED"]);
});

test("without authentication, a request is local's and never an operator's", async () => {
  const server = await serverWith({}, { auth: false });
  expect(await health(server)).toMatchObject({ caller: "local", role: "agent" });
  expect((await server.send("/mcp", { token: "mistyped", json: PING })).status).toBe(401);
});

test.each([
  [{}, { auth: false, host: "0.0.0.0" }, "only on loopback"],
  [{ server: { url: "https://tools.test" } }, { auth: false }, "only on loopback"],
  [{ server: { url: "https://tools.test" } }, { env: { TOOLRAIL_TOKEN: "short" } }, "under 16 characters"],
  [{}, { env: { TOOLRAIL_TOKEN: OPERATOR } }, "local and operator have the same token"],
  [{ callers: { ci: {} } }, {}, "ci with no token_env"],
  [{ callers: { ci: { token_env: "s3cret-value" } } }, {}, "the name of a variable"],
  [{ callers: { local: { role: "operator" } } }, {}, "token and role are fixed"],
  [{ callers: { loop: { token_env: "X" } } }, {}, "loops work under"],
  [{ callers: { "oauth:x": { token_env: "X" } } }, {}, "a name is lower-case"],
])("does not start with %j and %j", async (config, options, cause) => {
  await expect(withConfig(config, options)).rejects.toThrow(cause);
});

test("says that its port is taken", async () => {
  const { url } = await serverWith();
  await expect(serverWith({}, { port: Number(new URL(url).port) })).rejects.toThrow("it is in use");
});

test("lets nobody in while its settings are broken", async () => {
  const { send, home, logs } = await serverWith();
  writeFileSync(home.paths.config, "polcy: {}");
  const response = await send("/mcp", { token: AGENT, json: PING });
  expect([response.status, (await send("/health")).status]).toEqual([503, 503]);
  expect(await response.text()).not.toContain("polcy");
  expect(logs.at(-1).message).toContain("polcy");
});

test("no tool sends a caller's token to its API", async () => {
  const api = await serve();
  const document = {
    openapi: "3.1.0",
    info: { title: "Operator" },
    servers: [{ url: api.url }],
    security: [{ key: [] }],
    components: { securitySchemes: { key: { type: "http", scheme: "bearer" } } },
    paths: { "/a": { get: { operationId: "a" } } },
  };
  const { home } = await serverWith({
    "operator.json": document,
    "catalog/notes.json": { ...notesAt(api.url), auth: { type: "bearer", env: "TOOLRAIL_TOKEN" } },
  });
  const added = await home.add(join(home.paths.root, "operator.json"));
  expect(added.data.credentials).toMatchObject([{ variable: "TOOLRAIL_OPERATOR_TOKEN_1", is_set: false }]);
  expect(JSON.stringify(await home.check())).toContain("a token for Toolrail's own server");
  for (const tool of ["operator_a", "notes_list"]) expect((await home.gateway.call({ tool })).ok).toBe(false);
  expect(api.requests).toEqual([]);
});

test("a named caller's token is not a credential for any tool", async () => {
  const api = await serve();
  const { home } = await serverWith({
    "catalog/notes.json": { ...notesAt(api.url), auth: { type: "bearer", env: "CI_TOKEN" } },
    "config.yaml": { callers: { ci: { token_env: "CI_TOKEN" } } },
    ".env": "CI_TOKEN=the-token-of-the-caller-ci",
  });
  expect([(await home.gateway.call({ tool: "notes_list" })).error.code, api.requests]).toEqual(["TOOL_DISABLED", []]);
});
