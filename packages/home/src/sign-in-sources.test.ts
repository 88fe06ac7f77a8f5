import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { httpUpstream, serve, tempFolder } from "@toolrail/testing";
import { homeWith } from "@toolrail/testing/home";
import { serveIssuer } from "@toolrail/testing/issuer";
import { expect, test } from "vitest";

const person = { onPrompt: ({ url }) => void fetch(url) };

const documentAt = (url, securitySchemes) => ({
  openapi: "3.1.0",
  info: { title: "Notes" },
  servers: [{ url }],
  security: Object.keys(securitySchemes).map((name) => ({ [name]: ["notes"] })),
  components: { securitySchemes },
  paths: { "/me": { get: { operationId: "me" } } },
});

async function addWithOpenId(server, openIdConnectUrl) {
  const home = homeWith({}, { TOOLRAIL_NOTES_CLIENT_ID: "app" });
  const document = documentAt(server, { user: { type: "openIdConnect", openIdConnectUrl } });
  const added = await home.add(join(tempFolder({ "notes.json": document }), "notes.json"));
  return { home, added, file: readFileSync(join(home.paths.catalog, "notes.yaml"), "utf8") };
}

test("add pins the endpoints of an OpenID Connect scheme", async () => {
  const issuer = await serveIssuer();
  const endpoints = { authorization_endpoint: `${issuer.url}/authorize`, token_endpoint: `${issuer.url}/token` };
  const provider = await serve(() => ({ json: { ...endpoints, scopes_supported: ["openid", "offline_access"] } }));
  const { home, file } = await addWithOpenId(issuer.url, `${provider.url}/.well-known/openid-configuration`);
  expect(file).toContain(`token_url: ${issuer.url}/token`);
  await home.login("notes", person);
  expect(new URL(issuer.requests[0].url, issuer.url).searchParams.get("scope")).toBe("openid offline_access notes");
  expect((await home.gateway.call({ tool: "notes_me" })).data.user).toBe("ann");
});

test.each([{ status: 404 }, { json: {} }, { body: "<html>" }])(
  "an OpenID Connect scheme whose provider answers %j takes a token",
  async (reply) => {
    const api = await serve(() => reply);
    const { added, file } = await addWithOpenId(api.url, "/openid");
    expect([api.requests[0].url, file]).toEqual(["/openid", expect.stringContaining("type: bearer")]);
    expect(JSON.stringify(added)).toContain("gave no endpoints");
  },
);

test("an operation that takes a caller's own account or a shared key never gets the shared key", async () => {
  const api = await serve();
  const schemes = { key: { type: "apiKey", in: "header", name: "X-Key" }, user: { type: "http", scheme: "bearer" } };
  const auth = [
    { type: "header", name: "X-Key", scheme: "key", env: "SHARED" },
    { type: "bearer", scheme: "user", per_caller: true },
  ];
  const file = { namespace: "notes", openapi: "../notes.json", base_url: api.url, auth };
  const home = homeWith({ "catalog/notes.yaml": file, "notes.json": documentAt(api.url, schemes) }, { SHARED: "x" });
  expect((await home.gateway.call({ tool: "notes_me" }, { caller: "ann" })).error?.code).toBe("LOGIN_REQUIRED");
  expect(api.requests).toEqual([]);
});

test("client_auth: basic sends the secret in a header, in a form that needs no decoding", async () => {
  const issuer = await serveIssuer();
  const auth = { client_id: "my-app.1", client_secret_env: "SECRET", client_auth: "basic" };
  const home = homeWith({ "catalog/notes.yaml": issuer.schema(auth) }, { SECRET: "its_own~secret" });
  await home.login("notes", person);
  issuer.expireTokens();
  await home.gateway.call({ tool: "notes_me" });
  const sent = issuer.requests.filter(({ url }) => url === "/token");
  expect(sent.map(({ headers, body }) => [headers.authorization, body.includes("client_secret")])).toEqual(
    Array(2).fill([`Basic ${btoa("my-app.1:its_own~secret")}`, false]),
  );
});

test("a GraphQL schema is introspected again with the sign-in", async () => {
  const issuer = await serveIssuer();
  const name = { name: "season", args: [], type: { kind: "SCALAR", name: "String" } };
  const types = [{ kind: "OBJECT", name: "Query", fields: [name], interfaces: [] }, name.type];
  const api = await serve(() => ({ json: { data: { __schema: { queryType: { name: "Query" }, types } } } }));
  const base_url = `${api.url}/graphql`;
  const home = homeWith();
  await home.add(base_url, { namespace: "graph" });
  const file = join(home.paths.catalog, "graph.yaml");
  appendFileSync(file, `auth: ${JSON.stringify(issuer.schema().auth)}\n`);
  expect((await home.refresh("graph")).error.code).toBe("LOGIN_REQUIRED");
  await home.login("graph", person);
  expect(await home.refresh("graph")).toMatchObject({ ok: true });
  expect(api.requests.at(-1).headers.authorization).toMatch(/^Bearer secret-/);
});

test("an MCP session outlives a refresh, and the new token is masked", async () => {
  const issuer = await serveIssuer();
  const upstream = await httpUpstream({
    "tools/list": () => ({ tools: [{ name: "echo", annotations: { readOnlyHint: true } }] }),
    "tools/call": (_, { headers }) => ({ content: [{ type: "text", text: headers.authorization }] }),
  });
  const file = { namespace: "wiki", mcp: { url: upstream.url }, auth: issuer.schema().auth, trust_hints: true };
  const home = homeWith({ "catalog/wiki.yaml": file });
  issuer.state.seconds = 0.001;
  await home.login("wiki", person);
  const echo = () => home.gateway.call({ tool: "wiki_echo" });
  expect(JSON.stringify([await echo(), await echo()])).not.toContain("secret-");
  const [first, second] = upstream.sent("tools/call").map(({ headers }) => headers);
  expect(second["mcp-session-id"]).toBe(first["mcp-session-id"]);
  expect(second.authorization).not.toBe(first.authorization);
});

test.each([
  ["a sign-in", {}],
  ["client credentials", { flow: undefined, authorization_url: undefined, client_id: undefined }],
])("a GraphQL mutation that ran before its 401 is not sent again with %s", async (_, changes) => {
  const issuer = await serveIssuer();
  let count = 0;
  const tokens = await serve(() => ({ json: { access_token: `secret-token-${++count}`, expires_in: 3600 } }));
  const errors = [{ message: "Sign in", path: ["water", "owner"], extensions: { code: "UNAUTHENTICATED" } }];
  const api = await serve(() => ({ status: 401, json: { data: { water: { id: "1", owner: null } }, errors } }));
  const client = "flow" in changes && { token_url: tokens.url, client_id_env: "ID", client_secret_env: "SECRET" };
  const { auth } = issuer.schema({ ...changes, ...client });
  const home = homeWith(
    {
      "catalog/graph.yaml": { namespace: "graph", graphql: "../graph.graphql", base_url: api.url, auth },
      "graph.graphql": "type Query { a: ID } type Bed { id: ID, owner: ID } type Mutation { water: Bed }",
      "config.yaml": { policy: { no_confirm: ["*"] } },
    },
    { ID: "app", SECRET: "the-client-secret" },
  );
  if (!client) await home.login("graph", person);
  const { error } = await home.gateway.call({ tool: "graph_water" });
  expect([api.requests.length, error.safe_to_retry]).toEqual([1, false]);
});

test("a session cookie is masked in the reply that sets it for another path", async () => {
  const headers = { "set-cookie": "sid=secret-session-1; Path=/api; HttpOnly" };
  const api = await serve(() => ({ headers, json: { opened: "secret-session-1" } }));
  const tools = { open: { description: "Open a session", method: "POST", path: "/login" } };
  const home = homeWith({ "catalog/shop.yaml": { namespace: "shop", base_url: api.url, cookies: true, tools } });
  const result = await home.gateway.call({ tool: "shop_open" });
  expect([result.ok, JSON.stringify(result).includes("secret-")]).toEqual([true, false]);
});
