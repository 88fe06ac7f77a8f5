import { writeFileSync } from "node:fs";
import { serve, tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { createServerHandler } from "./index.ts";
import { AGENT, notesAt } from "./test-utils.ts";

const ORIGIN = "https://tools.example.com";

async function handlerWith(files = {}, options = {}, url = ORIGIN) {
  const env = { TOOLRAIL_TOKEN: AGENT };
  const server = await createServerHandler(url, { folder: tempFolder(files), env, log() {}, ...options });
  onTestFinished(server.close);
  return server;
}

test("the fetch handler serves a caller with no listener, and refuses other hosts and requests after close", async () => {
  const server = await handlerWith({ "catalog/notes.yaml": notesAt("http://127.0.0.1:1") });
  const search = (token, origin = ORIGIN) => {
    const message = { messageId: "1", role: "ROLE_USER", parts: [{ data: { skill: "search", query: "list notes" } }] };
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", "a2a-version": "1.0" };
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "SendMessage", params: { message } });
    return server.fetch(new Request(`${origin}/a2a`, { method: "POST", headers, body }));
  };
  expect(await (await search(AGENT)).text()).toContain("notes_list");
  expect((await search("wrong")).status).toBe(401);
  expect((await search(AGENT, "https://other.example.com")).status).toBe(403);
  await server.close();
  expect((await search(AGENT)).status).toBe(503);
});

test("requests with no token are limited by the address that the app gives", async () => {
  const server = await handlerWith({ "config.yaml": { server: { requests_per_minute: 1 } } });
  const status = async (address) => (await server.fetch(new Request(`${ORIGIN}/health`), { address })).status;
  expect([await status("a"), await status("a"), await status("b")]).toEqual([200, 429, 200]);
});

test("a database URL that cannot be read is a warning, and A2A works once it is fixed", async () => {
  const server = await handlerWith({ ".env": "TOOLRAIL_DATABASE_URL=postgres://a:b#c@127.0.0.1:1/db\n" });
  expect(server.warnings).toEqual([expect.stringContaining("TOOLRAIL_DATABASE_URL")]);
  const headers = { authorization: `Bearer ${AGENT}`, "content-type": "application/json", "a2a-version": "1.0" };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ListTasks", params: {} });
  const list = async () => (await server.fetch(new Request(`${ORIGIN}/a2a`, { method: "POST", headers, body }))).json();
  expect(await list()).toHaveProperty("error");
  writeFileSync(server.home.paths.env, "# The database is SQLite.\n");
  expect(await list()).toHaveProperty("result");
});

test.each([
  [{ auth: false }, ORIGIN, "only on loopback"],
  [{ env: { TOOLRAIL_TOKEN: "short" } }, ORIGIN, "under 16 characters"],
  [{}, `${ORIGIN}/tools`, "no path"],
  [{ auht: false }, ORIGIN, "auht"],
])("the options %j are refused at %s", async (options, url, cause) => {
  await expect(handlerWith({}, options, url)).rejects.toThrow(cause);
});

test("the handler takes middleware and a credential provider, and then its advice does not name .env", async () => {
  const api = await serve();
  const tools = { list: { description: "List", method: "GET", path: "/" } };
  const notes = { namespace: "notes", base_url: api.url, auth: { type: "bearer", env: "NOTES_TOKEN" }, tools };
  const seen = [];
  const middleware = [(call, next) => seen.push(call.name) && next()];
  const credentials = (_, { caller }) => (caller === "ada" ? "the-token-of-ada" : undefined);
  const { gateway } = (await handlerWith({ "catalog/notes.json": notes }, { middleware, credentials, adapters: [] }))
    .home;
  await gateway.call({ tool: "notes_list" }, { caller: "ada" });
  expect([seen, api.requests[0].headers.authorization]).toEqual([["notes_list"], "Bearer the-token-of-ada"]);
  expect((await gateway.call({ tool: "notes_list" })).error.next_step).toBe(
    "Ask a person to set NOTES_TOKEN in this program's credential provider, then call again.",
  );
});
