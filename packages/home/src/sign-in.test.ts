import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createGateway, memoryCatalog } from "@toolrail/gateway";
import { loadSchemaFile, readDocument } from "@toolrail/schema-core";
import { filesHolding, httpUpstream, serve, tempFolder } from "@toolrail/testing";
import { homeWith } from "@toolrail/testing/home";
import { serveIssuer } from "@toolrail/testing/issuer";
import { expect, onTestFinished, test } from "vitest";
import { openHome } from "./index.ts";

/** A person who follows the address. `change` edits the query that the browser comes back with. */
const person = (change = (_query) => {}) => ({
  async onPrompt({ url }) {
    const back = new URL((await fetch(url, { redirect: "manual" })).headers.get("location"));
    change(back.searchParams);
    await fetch(back);
  },
});

async function setUp(auth = {}) {
  const issuer = await serveIssuer();
  const home = homeWith({
    "catalog/notes.yaml": issuer.schema(auth),
    "config.yaml": { policy: { no_confirm: ["*"] } },
  });
  const call = (tool, caller?, more = {}) => home.gateway.call({ tool: `notes_${tool}`, ...more }, { caller });
  return { issuer, home, call };
}

test("tools are disabled until a sign-in, whose tokens are masked and encrypted", async () => {
  const { home, call } = await setUp();
  expect((await home.gateway.list({ namespace: "notes" })).data[0].description).toContain(
    "[disabled: notes needs a sign-in]",
  );
  expect((await call("me")).error).toMatchObject({
    code: "LOGIN_REQUIRED",
    next_step: "Ask a person to run toolrail login notes, then call again.",
  });
  expect(await home.login("notes", person())).toEqual({ ok: true, data: { namespace: "notes" } });
  const result = await call("me");
  expect(result.data.user).toBe("ann");
  expect(JSON.stringify(result)).not.toContain("secret-");
  expect(filesHolding(home.paths.root, ["secret-"])).toEqual([]);
  expect((await home.logout("notes")).data.was_signed_in).toBe(true);
  expect((await call("me")).error.code).toBe("LOGIN_REQUIRED");
});

test.each([
  ["state does not match", (query) => query.set("state", "other")],
  ["already used", (query) => query.set("code", "secret-spent")],
  ["consent was denied", (query) => query.set("error", "access_denied")],
  ["another issuer", (query) => query.set("iss", "http://127.0.0.1:1")],
])("a sign-in that fails stores nothing: %s", async (reason, change) => {
  const { home, call } = await setUp({ issuer: "http://127.0.0.1:2" });
  const { error } = await home.login("notes", person(change));
  expect(error).toMatchObject({ code: "LOGIN_FAILED", message: expect.stringContaining(reason) });
  expect(JSON.stringify(error)).not.toContain("secret-");
  expect((await call("me")).error.code).toBe("LOGIN_REQUIRED");
});

test("the device flow shows a code", async () => {
  const issuer = await serveIssuer();
  const auth = { flow: "device_code", device_authorization_url: `${issuer.url}/device` };
  const home = homeWith({ "catalog/notes.yaml": issuer.schema(auth) });
  const prompts = [];
  await home.login("notes", { onPrompt: (prompt) => prompts.push(prompt) });
  expect(prompts).toEqual([{ url: "http://127.0.0.1/device", code: "ABCD" }]);
  expect((await home.gateway.call({ tool: "notes_me" })).data.user).toBe("ann");
});

test("keys and undo outlive a refresh and a new sign-in, but not another user's", async () => {
  const { issuer, home, call } = await setUp();
  const add = () => call("add", undefined, { idempotency_key: "one" });
  await home.login("notes", person());
  issuer.expireTokens();
  const { write_id } = await add();
  issuer.expireTokens();
  await call("me");
  expect(issuer.state.refreshes).toBe(2);
  expect(await add()).toMatchObject({ ok: true, write_id });

  issuer.state.user = "bo";
  await home.login("notes", person());
  expect((await add()).ok).toBe(false);
  expect((await home.gateway.undo(write_id)).ok).toBe(false);
  expect(issuer.notes).toEqual([{ id: 1, author: "ann" }]);

  issuer.state.user = "ann";
  await home.login("notes", person());
  expect(await home.gateway.undo(write_id)).toMatchObject({ ok: true });
  expect(issuer.notes).toEqual([]);
});

test("homes that share a store refresh once between them", async () => {
  const { issuer, home } = await setUp();
  await home.login("notes", person());
  const homes = Array.from({ length: 6 }, () => openHome({ folder: home.paths.root, env: {} }));
  for (const each of homes) onTestFinished(each.close);
  issuer.expireTokens();
  const results = await Promise.all([...homes, ...homes].map(({ gateway }) => gateway.call({ tool: "notes_me" })));
  expect(results.filter(({ ok }) => !ok)).toEqual([]);
  expect(issuer.state).toMatchObject({ refreshes: 1, reuses: 0 });
});

test("an outage keeps the sign-in, a revoked grant ends it, and neither shows a token", async () => {
  const { issuer, home, call } = await setUp();
  await home.login("notes", person());
  issuer.expireTokens();
  issuer.state.isDown = true;
  const down = await call("me");
  expect(down.error).toMatchObject({ code: "UPSTREAM_ERROR", message: expect.stringContaining("503") });
  issuer.state.isDown = false;
  expect((await call("me")).ok).toBe(true);
  issuer.revokeGrants();
  const revoked = await call("add");
  expect(revoked.error).toMatchObject({ code: "LOGIN_REQUIRED", message: expect.stringContaining("revoked") });
  expect(JSON.stringify([down, revoked])).not.toContain("secret-");
  expect((await home.logout("notes")).data.was_signed_in).toBe(false);
});

test("a token is not sent to an origin that it was not given for", async () => {
  const { issuer, home, call } = await setUp();
  await home.login("notes", person());
  const other = await serve();
  writeFileSync(join(home.paths.catalog, "notes.yaml"), JSON.stringify({ ...issuer.schema(), base_url: other.url }));
  expect((await call("me")).error.code).toBe("LOGIN_REQUIRED");
  expect(other.requests).toEqual([]);
});

test("each caller has its own account and cached reads, with no shared fallback", async () => {
  const issuer = await serveIssuer();
  const home = homeWith({ "catalog/notes.yaml": issuer.schema({ per_caller: true, env: "SHARED" }) }, { SHARED: "x" });
  const read = (caller) => home.gateway.call({ tool: "notes_cached" }, { caller });
  for (const caller of ["ann", "bo"]) {
    issuer.state.user = caller;
    await home.login("notes", { ...person(), caller });
  }
  const users = [await read("ann"), await read("bo"), await read("ann")].map(({ data, cached }) => [data.user, cached]);
  expect(users).toEqual([
    ["ann", undefined],
    ["bo", undefined],
    ["ann", true],
  ]);
  expect((await read("cy")).error.next_step).toContain("toolrail login notes --caller cy");
});

test("add pins a document's endpoints, and its token's variable still works", async () => {
  const issuer = await serveIssuer();
  const flows = { authorizationCode: { authorizationUrl: "/authorize", tokenUrl: "/token", scopes: {} } };
  const document = {
    openapi: "3.1.0",
    info: { title: "Notes" },
    servers: [{ url: issuer.url }],
    security: [{ user: [] }],
    components: { securitySchemes: { user: { type: "oauth2", flows } } },
    paths: { "/me": { get: { operationId: "me" } } },
  };
  const env: Record<string, string> = {};
  const home = homeWith({}, env);
  const call = () => home.gateway.call({ tool: "notes_me" });
  await home.add(join(tempFolder({ "notes.json": document }), "notes.json"));
  expect(readFileSync(join(home.paths.catalog, "notes.yaml"), "utf8")).toContain(`token_url: ${issuer.url}/token`);
  expect((await call()).error).toMatchObject({
    message: expect.stringContaining("missing TOOLRAIL_NOTES_TOKEN"),
    next_step: expect.stringContaining("set TOOLRAIL_NOTES_CLIENT_ID and run toolrail login notes"),
  });
  env.TOOLRAIL_NOTES_CLIENT_ID = "app";
  await home.login("notes", person());
  expect((await call()).data.user).toBe("ann");
  env.TOOLRAIL_NOTES_TOKEN = "pasted-token";
  await call();
  expect(issuer.requests.at(-1).headers.authorization).toBe("Bearer pasted-token");
});

const schemaAt = (base_url, settings) => ({
  "catalog/shop.yaml": {
    namespace: "shop",
    base_url,
    ...settings,
    tools: {
      me: { description: "Who I am", method: "GET", path: "/me" },
      open: { description: "Open a session", method: "POST", path: "/session" },
      both: { description: "A task", steps: [{ tool: "me" }] },
    },
  },
});

test("a command runs when a call needs it, and again after a 401", async () => {
  let valid = "token-x";
  const api = await serve(({ headers }) =>
    headers.authorization === `Bearer ${valid}` ? { json: {} } : { status: 401 },
  );
  const script = "fs.appendFileSync('runs', 'x'); console.log('token-' + fs.readFileSync('runs'))";
  const home = homeWith(schemaAt(api.url, { auth: { type: "bearer", command: [process.execPath, "-e", script] } }));
  await home.gateway.search({ query: "who I am" });
  expect(filesHolding(home.paths.root, ["x"])).not.toContain("runs");
  for (const tool of ["shop_me", "shop_both"]) expect(await home.gateway.call({ tool })).toMatchObject({ ok: true });
  valid = "token-xx";
  expect(await home.gateway.call({ tool: "shop_open" })).toMatchObject({ ok: true });
  expect(readFileSync(join(home.paths.root, "runs"), "utf8")).toBe("xx");
});

test("a command that fails is reported without its output", async () => {
  const command = [process.execPath, "-e", "console.log('secret-1'); console.error('secret-2'); process.exit(3)"];
  const home = homeWith(schemaAt((await serve()).url, { auth: { type: "bearer", command } }));
  const { error } = await home.gateway.call({ tool: "shop_me" });
  expect(error).toMatchObject({ code: "INVALID_CREDENTIAL", message: expect.stringContaining("exit code 3") });
  expect(JSON.stringify(error)).not.toContain("secret-");
});

test("cookies are kept for each caller, masked, and forgotten at logout", async () => {
  const cookies = ["lang=en; Expires=Wed, 21 Oct 2099 07:28:00 GMT", "sid=secret-session-1; HttpOnly"];
  const api = await serve(({ url, headers }) =>
    url === "/session"
      ? { status: 303, headers: { location: "/me", "set-cookie": cookies } }
      : { json: [headers.cookie] },
  );
  const home = homeWith(schemaAt(api.url, { cookies: true }));
  const sent = async (caller) => {
    expect(JSON.stringify(await home.gateway.call({ tool: "shop_me" }, { caller }))).not.toContain("secret-");
    return api.requests.at(-1).headers.cookie;
  };
  expect(await home.gateway.call({ tool: "shop_open" }, { caller: "ann" })).toMatchObject({ ok: true });
  expect([await sent("ann"), await sent("bo")]).toEqual(["lang=en; sid=secret-session-1", undefined]);
  expect(filesHolding(home.paths.root, ["secret-"])).toEqual([]);
  await home.logout("shop", { caller: "ann" });
  expect(await sent("ann")).toBeUndefined();
});

test.each([
  [{ type: "bearer" }, "needs env, command or per_caller"],
  [{ type: "bearer", command: "pass show shop" }, "must be a list of words"],
  [{ type: "bearer", command: ["pass"], per_caller: true }, "cannot have command"],
  [{ type: "oauth2", token_url: "http://127.0.0.1:1", per_caller: true }, "needs flow"],
  [{ type: "oauth2", token_url: "http://127.0.0.1:1", flow: "authorization_code" }, "needs authorization_url"],
])("check explains %j", async (auth, message) => {
  const home = homeWith(schemaAt("http://127.0.0.1:1", { auth }));
  expect(JSON.stringify(await home.check())).toContain(message);
});

test("add asks before it takes a file with a command", async () => {
  const files = schemaAt("http://127.0.0.1:1", { auth: { type: "bearer", command: ["pass", "my shop"] } });
  const file = join(tempFolder(files), "catalog/shop.yaml");
  const home = homeWith();
  const { error } = await home.add(file);
  expect(error).toMatchObject({
    code: "CONFIRMATION_REQUIRED",
    message: expect.stringContaining('run pass "my shop"'),
  });
  expect(await home.add(file, { confirm: async () => true })).toMatchObject({ ok: true });
});

test("a sign-in under a lost key disables only its own tools, until the next sign-in", async () => {
  const { home } = await setUp();
  await home.login("notes", person());
  writeFileSync(join(home.paths.root, "secret.key"), "another key of enough length");
  const other = openHome({ folder: home.paths.root, env: {} });
  onTestFinished(other.close);
  expect((await other.gateway.search({ query: "who I am" })).ok).toBe(true);
  expect((await other.gateway.call({ tool: "notes_me" })).error.code).toBe("SECRET_KEY_MISMATCH");
  await other.login("notes", person());
  expect((await other.gateway.call({ tool: "notes_me" })).ok).toBe(true);
});

test("GraphQL is called and refreshed with a sign-in", async () => {
  const issuer = await serveIssuer();
  const api = await serve(async ({ headers: { authorization } }) => {
    const response = await fetch(`${issuer.url}/me`, { headers: { authorization } });
    return response.ok ? { json: { data: { me: (await response.json()).user } } } : { status: 401 };
  });
  const base_url = `${api.url}/graphql`;
  const file = { namespace: "graph", graphql: "../graph.graphql", base_url, auth: issuer.schema().auth };
  const home = homeWith({ "catalog/graph.yaml": file, "graph.graphql": "type Query { me: String }" });
  const me = () => home.gateway.call({ tool: "graph_me" });
  expect((await me()).error.code).toBe("LOGIN_REQUIRED");
  await home.login("graph", person());
  issuer.expireTokens();
  expect(await me()).toMatchObject({ ok: true, data: "ann" });
});

test("callers of an MCP server never share a session, even with one key", async () => {
  const upstream = await httpUpstream({
    "tools/list": () => ({ tools: [{ name: "session", annotations: { readOnlyHint: true } }] }),
    "tools/call": (_, { headers }) => ({ content: [{ type: "text", text: headers["mcp-session-id"] }] }),
  });
  const auth = { type: "bearer", per_caller: true };
  const home = homeWith({
    "catalog/wiki.yaml": { namespace: "wiki", mcp: { url: upstream.url }, auth, trust_hints: true },
  });
  const session = async (caller) => (await home.gateway.call({ tool: "wiki_session" }, { caller })).data;
  for (const caller of ["ann", "bo"])
    expect(await home.login("wiki", { caller, onPrompt() {}, askKey: async () => "team-key" })).toMatchObject({
      ok: true,
    });
  const [first, other, again] = [await session("ann"), await session("bo"), await session("ann")];
  expect([first === again, first === other]).toEqual([true, false]);
});

test("what a credential provider throws is not shown to the caller", async () => {
  const file = join(tempFolder({ "notes.json": (await serveIssuer()).schema() }), "notes.json");
  const catalog = memoryCatalog([await loadSchemaFile(await readDocument(file), [])]);
  const gateway = createGateway({ catalog, executors: {}, credentials: async () => JSON.parse("secret-token") });
  const result = await gateway.call({ tool: "notes_me" });
  expect(result.error.message).toContain("The credential provider failed");
  expect(JSON.stringify(result)).not.toContain("secret-");
});

test("a token that expires on its way is replaced, but an API that refuses all tokens costs one refresh", async () => {
  const issuer = await serveIssuer();
  let refusals = 3;
  const api = await serve(() => (refusals-- > 0 ? { status: 401 } : { json: {} }));
  const home = homeWith({ "catalog/notes.yaml": { ...issuer.schema(), base_url: api.url } });
  issuer.state.seconds = 0.001;
  await home.login("notes", person());
  expect(await home.gateway.call({ tool: "notes_me" })).toMatchObject({ ok: true });

  Object.assign(issuer.state, { seconds: 3600, refreshes: 0 });
  await home.login("notes", person());
  refusals = 99;
  expect((await home.gateway.call({ tool: "notes_me" })).error.next_step).toContain("check the login of notes");
  expect(issuer.state.refreshes).toBe(1);
});

test("a client metadata URL is used as the client id, with no registration", async () => {
  const client_metadata_url = "https://tools.example.com/client.json";
  const { issuer, home } = await setUp({ client_id: undefined, client_metadata_url });
  expect((await home.login("notes", person())).ok).toBe(true);
  expect(new URLSearchParams(issuer.requests.at(-1).body).get("client_id")).toBe(client_metadata_url);
});

test("an MCP server cannot ask for a token that is meant for another resource", async () => {
  const other = await serve();
  const metadata = { resource: `${other.url}/mcp`, authorization_servers: [other.url] };
  const mcp = await serve(({ url }) => (url.startsWith("/.well-known") ? { json: metadata } : { status: 401 }));
  expect((await homeWith().add(`${mcp.url}/mcp`)).error.message).toContain("describes another resource");
  expect(other.requests).toEqual([]);
});

test("a script acts as its caller, and is undone only with the account that ran it", async () => {
  const { issuer, home } = await setUp({ per_caller: true });
  const login = (caller, user) => Object.assign(issuer.state, { user }) && home.login("notes", { ...person(), caller });
  const run = (caller) => home.gateway.run({ code: 'return (await call("notes_add", {})).author' }, { caller });
  await login("local", "root");
  await login("bo", "bo");
  expect(JSON.stringify((await run("cy")).error)).toContain("toolrail login notes --caller cy");
  const { data, write_id } = await run("bo");
  expect(data).toBe("bo");
  await login("bo", "someone else");
  expect([(await home.gateway.undo(write_id, { caller: "bo" })).ok, issuer.notes.length]).toEqual([false, 1]);
  await login("bo", "bo");
  expect([(await home.gateway.undo(write_id, { caller: "bo" })).ok, issuer.notes.length]).toEqual([true, 0]);
});
