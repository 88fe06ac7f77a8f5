import { filesHolding, serve } from "@toolrail/testing";
import { serveIssuer } from "@toolrail/testing/issuer";
import { connectWithBrowser } from "@toolrail/testing/mcp";
import { expect, test } from "vitest";
import { OPERATOR, serverWith } from "./test-utils.ts";

const TOKENS = { ann: "the-token-of-ann-for-tests", bo: "the-token-of-bo-for-tests" };
const cookieOf = (response) => response.headers.get("set-cookie").split(";")[0];
const follow = async (url) => new URL((await fetch(url, { redirect: "manual" })).headers.get("location"));

const PERSON = "the-token-of-a-person-for-tests";

async function setUp(changes = {}, auth = { per_caller: true }, ann = {}) {
  const issuer = await serveIssuer();
  const callers = { ann: { token_env: "ANN", ...ann }, bo: { token_env: "BO" } };
  const files = { "catalog/notes.yaml": { ...issuer.schema(auth), ...changes }, "config.yaml": { callers } };
  const server = await serverWith(files, { env: { ANN: TOKENS.ann, BO: TOKENS.bo, PERSON } });
  const call = (caller, tool = "me") => server.home.gateway.call({ tool: `notes_${tool}` }, { caller });
  const submit = (link, form) => fetch(link, { method: "POST", body: new URLSearchParams(form), redirect: "manual" });
  const api = async (method, path, token, json?) =>
    (await server.send(`/connections${path}`, { method, token, json })).json();

  /** Takes a caller's person as far as the provider's redirect back. */
  async function begin(caller, link?) {
    issuer.state.user = caller;
    const started = await submit(link ?? (await call(caller)).error.login_url, { token: TOKENS[caller] });
    const back = await follow(started.headers.get("location"));
    return { back, finish: (cookie = cookieOf(started)) => fetch(back, { headers: { cookie } }) };
  }
  const connect = async (caller, link?) => (await begin(caller, link)).finish();
  return { ...server, issuer, call, submit, api, begin, connect };
}

test("each caller connects its own account, and an operator's undo acts with it", async () => {
  const { issuer, home, call, connect, send, logs } = await setUp();
  expect(await (await connect("ann")).text()).toContain("ann can now use notes");
  expect((await call("bo")).error.code).toBe("LOGIN_REQUIRED");
  await connect("bo");
  const { write_id } = await call("ann", "add");
  const asAnn = issuer.requests.findLast(({ method }) => method === "POST").headers.authorization;
  expect([issuer.notes[0].author, (await call("bo")).data.user]).toEqual(["ann", "bo"]);

  const { revision } = (await (await send("/console/write", { token: OPERATOR, json: { write_id } })).json()).data;
  const undone = await send("/console/undo", { token: OPERATOR, json: { write_id, revision } });
  expect(await undone.json()).toMatchObject({ ok: true });
  expect(issuer.requests.find(({ method }) => method === "DELETE").headers.authorization).toBe(asAnn);
  expect([filesHolding(home.paths.root, ["secret-"]), JSON.stringify(logs).includes("secret-")]).toEqual([[], false]);
});

test("someone else's link, or a sign-in that began in another browser, connects nobody", async () => {
  const { call, submit, begin } = await setUp();
  const { login_url } = (await call("ann")).error;
  for (const token of [TOKENS.bo, OPERATOR, "wrong", ""]) {
    const refused = await submit(login_url, { token });
    expect([refused.status, await refused.text()]).toEqual([403, expect.stringContaining("This link is for ann")]);
  }
  const { finish } = await begin("ann");
  for (const cookie of ["", "toolrail_sign_in=forged"])
    expect(await (await finish(cookie)).text()).toContain("not started in this browser");
  for (const caller of ["ann", "bo"]) expect((await call(caller)).error.code).toBe("LOGIN_REQUIRED");
});

test("with a person's token, the agent's own cannot connect an account, and the person's can do nothing else", async () => {
  const auth = { type: "bearer", per_caller: true };
  const { call, submit, api } = await setUp({ auth }, undefined, { person_token_env: "PERSON" });
  const link = (await call("ann")).error.login_url;
  for (const token of [TOKENS.ann, ""]) expect((await submit(link, { token, key: "key" })).status).toBe(403);
  expect((await api("POST", "/notes", TOKENS.ann, { key: "key" })).data).toEqual({ link });
  expect((await api("GET", "", TOKENS.ann)).data[0].is_connected).toBe(false);
  expect((await api("GET", "", PERSON)).error.code).toBe("UNAUTHENTICATED");
  await submit(link, { token: PERSON, key: "key" });
  expect((await api("GET", "", TOKENS.ann)).data[0].is_connected).toBe(true);
  await expect(setUp({ auth }, undefined, { person_token_env: "ANN" })).rejects.toThrow("also a caller's token");
});

test.each([
  ["state does not match", "state", "other"],
  ["consent was denied", "error", "access_denied"],
])("a redirect that is refused stores nothing: %s", async (reason, name, value) => {
  const { call, begin } = await setUp();
  const { back, finish } = await begin("ann");
  back.searchParams.set(name, value);
  const page = await finish();
  expect([page.status, await page.text()]).toEqual([400, expect.stringContaining(reason)]);
  expect((await call("ann")).error.code).toBe("LOGIN_REQUIRED");
});

test("a code cannot be used twice", async () => {
  const { call, begin, api } = await setUp();
  const { finish } = await begin("ann");
  await finish();
  await api("DELETE", "/notes", TOKENS.ann);
  expect(await (await finish()).text()).toContain("already used");
  expect((await call("ann")).error.code).toBe("LOGIN_REQUIRED");
});

test("a pasted key is its caller's alone, as are its next tokens, and a rejected one asks for another", async () => {
  const upstream = await serve(({ headers }) =>
    headers["x-key"] === "good-key" ? { json: Array(9000).fill("a long reply") } : { status: 401 },
  );
  const auth = { type: "header", name: "X-Key", per_caller: true };
  const { home, call, submit, api } = await setUp({ base_url: upstream.url, auth });
  const { login_url } = (await call("ann")).error;
  expect((await submit(login_url, { token: TOKENS.ann, key: " " })).status).toBe(400);
  await submit(login_url, { token: TOKENS.ann, key: " good-key\n" });
  await api("POST", "/notes", TOKENS.bo, { key: "bad-key" });
  const { next } = await call("ann");
  expect((await home.gateway.next(next, { caller: "ann" })).ok).toBe(true);
  expect((await home.gateway.next(next, { caller: "bo" })).ok).toBe(false);
  expect((await call("bo")).error).toMatchObject({ code: "LOGIN_REQUIRED", login_url: expect.stringContaining("=bo") });
});

test("callers list and end their own connections, and an operator anyone's", async () => {
  const { api, connect, url } = await setUp();
  await connect("ann");
  const own = { namespace: "notes", method: "authorization_code", per_caller: true };
  expect((await api("GET", "", TOKENS.ann)).data).toEqual([{ ...own, is_connected: true }]);
  expect((await api("GET", "", OPERATOR)).data).toEqual([{ ...own, is_connected: false, callers: ["ann"] }]);
  expect((await api("GET", "")).error.code).toBe("UNAUTHENTICATED");
  expect((await api("DELETE", "/notes?caller=ann", TOKENS.bo)).error.code).toBe("FORBIDDEN");
  expect((await api("DELETE", "/other", TOKENS.bo)).error.code).toBe("UNKNOWN_NAMESPACE");
  expect((await api("POST", "/notes?caller=bo", OPERATOR)).data).toEqual({
    link: `${url}/connect?namespace=notes&caller=bo`,
  });
  expect((await api("DELETE", "/notes?caller=ann", OPERATOR)).data.was_signed_in).toBe(true);
  expect((await api("GET", "", TOKENS.ann)).data[0].is_connected).toBe(false);
});

test("only an operator signs in to a shared connection", async () => {
  const { api, send, call } = await setUp({}, { per_caller: false });
  for (const method of ["POST", "DELETE"])
    expect((await api(method, "/notes", TOKENS.ann)).error.code).toBe("FORBIDDEN");
  const started = await send("/connections/notes", { method: "POST", token: OPERATOR });
  await fetch(await follow((await started.json()).data.url), { headers: { cookie: cookieOf(started) } });
  expect((await call("bo")).data.user).toBe("ann");
});

test.each(["auto", "legacy"])("a client that can open links is offered one, and its call goes on: %s", async (mode) => {
  const { url, connect } = await setUp();
  const client = await connectWithBrowser(mode, { url: `${url}/mcp`, token: TOKENS.ann }, (link) =>
    connect("ann", link),
  );
  const { content } = await client.callTool({ name: "read", arguments: { tool: "notes_me" } });
  expect(JSON.parse(content[0].text)).toMatchObject({ data: { user: "ann" } });
});
