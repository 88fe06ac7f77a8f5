import { MASK } from "@toolrail/schema-core";
import { serve } from "@toolrail/testing";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { call, closedUrl, executorWith, toolAt } from "../test-utils.ts";

const bearer = [{ type: "bearer", env: "KEY" }];
const base64 = (text) => Buffer.from(text).toString("base64");

describe("attaching", () => {
  test.each([
    [{ type: "bearer" }, "abcd\r\n", { authorization: "Bearer abcd" }],
    [{ type: "bearer" }, "bearer abcd", { authorization: "Bearer abcd" }],
    [{ type: "header", name: "X-Key" }, "abcd", { "x-key": "abcd" }],
    [{ type: "header", name: "Authorization", prefix: "token" }, "abcd", { authorization: "token abcd" }],
    [{ type: "header", name: "Authorization", prefix: "token " }, "token abcd", { authorization: "token abcd" }],
    [{ type: "header", name: "Authorization", prefix: "Token token=" }, "abcd", { authorization: "Token token=abcd" }],
    [{ type: "cookie", name: "session" }, "a%3Ab=", { cookie: "session=a%3Ab=" }],
    [{ type: "basic" }, "ann:pä:ss", { authorization: `Basic ${base64("ann:pä:ss")}` }],
    [{ type: "basic" }, "sk_key", { authorization: `Basic ${base64("sk_key:")}` }],
    [{ type: "basic", username_env: "USER" }, "pass", { authorization: `Basic ${base64("bob:pass")}` }],
  ])("%j with %j", async (auth, KEY, headers) => {
    const api = await serve();
    await call(toolAt(api.url, { auth: [{ ...auth, env: "KEY" }] }), {}, { KEY, USER: "bob" });
    expect(api.requests[0].headers).toMatchObject(headers);
  });

  test("an entry whose variable is unset is skipped, and a changed value is used at once", async () => {
    const api = await serve();
    const variables = { KEY: "" };
    const executor = executorWith(variables);
    onTestFinished(() => executor.close());
    await executor.execute(toolAt(api.url, { auth: bearer }), {});
    variables.KEY = "fresh";
    await executor.execute(toolAt(api.url, { auth: bearer }), {});
    expect(api.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, "Bearer fresh"]);
  });

  test("no argument takes a credential's place", async () => {
    const api = await serve();
    const auth = [...bearer, { type: "query", name: "key", env: "KEY" }, { type: "cookie", name: "sid", env: "KEY" }];
    const parameters = ["header", "query", "cookie"].map((place) => ({
      argument: place,
      name: "AUTHORIZATION",
      in: place,
    }));
    const args = {
      header: "theirs",
      query: { KEY: "theirs", "key[]": "theirs", a: 1 },
      cookie: { sid: "theirs", b: 2 },
    };
    await call(toolAt(api.url, { auth, parameters }), args, { KEY: "o+urs" });
    expect(api.requests[0]).toMatchObject({
      url: "/items?a=1&key=o%2Burs",
      headers: { authorization: "Bearer o+urs", cookie: "b=2; sid=o+urs" },
    });
  });

  test("a credential with a line break is named and not shown", async () => {
    const api = await serve();
    const outcome = await call(toolAt(api.url, { auth: bearer }), {}, { KEY: "hunter\nhunter" });
    expect(outcome).toMatchObject({ delivery: "not_sent", error: { code: "INVALID_CREDENTIAL" } });
    expect(outcome.error.message).toMatch(/^KEY holds a line break/);
    expect(JSON.stringify(outcome)).not.toContain("hunter");
  });
});

describe("masking", () => {
  const KEY = 'sk/a+b "é"&=1';
  const echo = async (reply, variables = { KEY }, auth = bearer) =>
    call(toolAt((await serve(() => reply)).url, { auth }), {}, variables);
  const asUnicode = (text) =>
    text.replace(/./g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

  test.each([
    KEY,
    encodeURIComponent(KEY),
    encodeURIComponent(KEY).toLowerCase(),
    encodeURIComponent(encodeURIComponent(KEY)),
    encodeURI(KEY),
    new URLSearchParams({ a: KEY }).toString().slice(2),
    JSON.stringify(KEY).slice(1, -1).replace("/", "\\/"),
    asUnicode(KEY),
    "sk&#x2F;a&#43;b &quot;é&quot;&amp;=1",
  ])("the form %s, in text, keys, values and errors", async (form) => {
    const [said, masked] = [`%20<${form}>${form}\\/`, `%20<${MASK}>${MASK}\\/`];
    expect((await echo({ headers: { "content-type": "text/html" }, body: said })).data).toBe(masked);
    expect((await echo({ json: { [said]: [said] } })).data).toEqual({ [masked]: [masked] });
    expect((await echo({ status: 401, json: { said } })).error.upstream).toEqual({ said: masked });
  });

  test.each(["a%62-1", "ab%2D%31", "a%2562-1", "a\\u0062-1", "a%5Cu0062-1", "a&#98;-1", "a&amp;#x62;-1"])(
    "a secret that needed no escaping, as %s",
    async (body) => expect((await echo({ body }, { KEY: "ab-1" })).data).toBe(MASK),
  );

  test("in JSON that escapes every character", async () => {
    expect((await echo({ body: `["${asUnicode(KEY)}"]` })).data).toEqual([MASK]);
  });

  test("any secret under any mix of escapes", async () => {
    let body = "";
    const api = await serve(() => ({ headers: { "content-type": "text/html" }, body }));
    const escapes = [(character) => character, encodeURIComponent, asUnicode];
    const letters = fc.array(fc.tuple(fc.constantFrom(..."abXY09/+=_é青"), fc.constantFrom(...escapes)), {
      minLength: 4,
    });
    const property = fc.asyncProperty(letters, async (pairs) => {
      body = `%21 ${pairs.map(([character, write]) => write(character)).join("")} é`;
      const secret = pairs.map(([character]) => character).join("");
      expect((await call(toolAt(api.url, { auth: bearer }), {}, { KEY: secret })).data).toBe(`%21 ${MASK} é`);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("in numbers, bytes and the ETag", async () => {
    const variables = { KEY: "12345678" };
    expect(await echo({ json: [12345678, 5], headers: { etag: '"12345678"' } }, variables)).toMatchObject({
      data: [MASK, 5],
      version: `"${MASK}"`,
    });
    const body = Buffer.from("\xff12345678\x00", "latin1");
    const { data, warnings } = await echo({ headers: { "content-type": "image/png" }, body }, variables);
    expect(Buffer.from(data.base64, "base64").toString("latin1")).toBe(`\xff${MASK}\x00`);
    expect(warnings[0]).toContain("These bytes held a credential");
  });

  test("before an error is cut", async () => {
    const { error } = await echo(
      { status: 400, body: `${"x".repeat(2990)}long-secret-value${"y".repeat(5000)}` },
      { KEY: "long-secret-value" },
    );
    expect(error.upstream).toBe(`${"x".repeat(2990)}${MASK}yy…`);
  });

  test("a basic password and pair, but a username only when it is the key", async () => {
    const basic = [{ type: "basic", env: "KEY" }];
    const json = ["alice", "wonder", base64("alice:wonder")];
    expect((await echo({ json }, { KEY: "alice:wonder" }, basic)).data).toEqual(["alice", MASK, MASK]);
    expect((await echo({ json: ["sk_live_1"] }, { KEY: "sk_live_1:" }, basic)).data).toEqual([MASK]);
  });

  test.each([
    ["admin:admin", { is_admin: true, admin: "administrator", role: "is_admin sysadmin adminé" }],
    ["bob:12345", { 12345: 912345, list: [123456, -12345, 0.12345, 12345.5, "a12345", "1.12345"] }],
    ["bob:json", { type: "jsonl" }],
  ])("the short password in %s changes no key, word or number that holds it", async (KEY, json) => {
    expect(await echo({ json }, { KEY }, [{ type: "basic", env: "KEY" }])).toEqual({
      ok: true,
      status: 200,
      media_type: "application/json",
      data: json,
    });
  });

  test("a short secret is masked where it stands alone or as it was sent, with a warning", async () => {
    const json = [12345, "bob:12345.", "?p%3D12345", "a\n12345", "密码12345", `Basic ${base64("bob:12345")}`];
    expect(await echo({ json }, { KEY: "bob:12345" }, [{ type: "basic", env: "KEY" }])).toMatchObject({
      data: [MASK, `bob:${MASK}.`, `?p%3D${MASK}`, `a\n${MASK}`, `密码${MASK}`, `Basic ${MASK}`],
      warnings: [expect.stringContaining("short credential")],
    });
  });

  test("a long secret is masked inside keys, words and numbers, with no warning", async () => {
    const { data, warnings } = await echo(
      { json: { x123456789012: ["a123456789012b", 91234567890129] } },
      { KEY: "123456789012" },
    );
    expect([data, warnings]).toEqual([{ [`x${MASK}`]: [`a${MASK}b`, MASK] }, undefined]);
  });

  test("a filter that matches a short secret is kept from page to page", async () => {
    const api = await serve(({ url }) => ({
      json: [url.length],
      headers: { link: "</of/admin?role=admin&page=2>; rel=next" },
    }));
    const tool = toolAt(api.url, {
      path: "/of/admin",
      auth: bearer,
      parameters: [{ argument: "role", name: "role", in: "query" }],
    });
    const { next_page } = await call(tool, { role: "admin" }, { KEY: "admin" });
    await call(tool, { role: "admin" }, { KEY: "admin" }, { page: next_page });
    expect(api.requests[1].url).toBe("/of/admin?role=admin&page=2");
  });

  test("a credential of three characters or fewer ruins no reply", async () => {
    expect((await echo({ json: { key: "monkey" } }, { KEY: "key" })).data).toEqual({ key: "monkey" });
  });
});

describe("OAuth client credentials", () => {
  async function setUp(issue = () => undefined) {
    const state = { issued: 0, revoked: [] };
    const issuer = await serve(
      (request) => issue(request) ?? { json: { access_token: `token-${++state.issued}`, expires_in: 600 } },
    );
    const api = await serve(({ headers: { authorization } }) =>
      state.revoked.some((token) => authorization.includes(token))
        ? { status: 401 }
        : { json: [authorization, "p@ss word"] },
    );
    const variables = { ID: "app", SECRET: "p@ss word" };
    const auth = [
      { type: "oauth2", token_url: issuer.url, client_id_env: "ID", client_secret_env: "SECRET", scopes: ["a", "b"] },
    ];
    const executor = executorWith(variables);
    onTestFinished(() => executor.close());
    const run = (options) => executor.execute(toolAt(api.url, { method: "POST", auth }), {}, options);
    const used = () => api.requests.map(({ headers }) => headers.authorization.slice("Bearer token-".length));
    return { state, issuer, variables, auth, run, used };
  }

  test("calls share one token until it expires or the secret changes", async () => {
    const { issuer, variables, run, used } = await setUp();
    const [first] = await Promise.all([run(), run(), run()]);
    expect(first.data).toEqual([`Bearer ${MASK}`, MASK]);
    expect(issuer.requests).toMatchObject([
      {
        body: "grant_type=client_credentials&scope=a+b",
        headers: { authorization: `Basic ${base64("app:p%40ss%20word")}` },
      },
    ]);
    vi.setSystemTime(Date.now() + 590_000);
    onTestFinished(() => vi.useRealTimers());
    await run();
    variables.SECRET = "another";
    await run();
    expect(used()).toEqual(["1", "1", "1", "2", "3"]);
  });

  test("a 401 renews the token once, for all who met it", async () => {
    const { state, run, used } = await setUp();
    state.revoked = ["token-1"];
    expect(await Promise.all([run(), run()])).toMatchObject([{ ok: true }, { ok: true }]);
    expect(used().sort()).toEqual(["1", "1", "2", "2"]);
    state.revoked = ["token"];
    expect(await run()).toMatchObject({
      delivery: "refused",
      error: { status: 401, next_step: "Ask a person to check ID and SECRET." },
    });
    expect(used().slice(4)).toEqual(["2", "3"]);
  });

  test("the secret goes in the body for an endpoint that refuses Basic", async () => {
    const { issuer, run } = await setUp(({ headers }) => (headers.authorization ? { status: 401 } : undefined));
    expect(await run()).toMatchObject({ ok: true });
    expect(issuer.requests[1].body).toBe(
      "grant_type=client_credentials&client_id=app&client_secret=p%40ss+word&scope=a+b",
    );
  });

  test("a failure to get a token sends nothing, shows no secret, and is not remembered", async () => {
    const replies = [{ status: 500, json: { error: "bad p@ss word" } }, { json: { refresh_token: "other-secret" } }];
    const { auth, run, used } = await setUp(() => replies.shift());
    expect(await run()).toMatchObject({
      delivery: "not_sent",
      error: { safe_to_retry: true, upstream: { error: `bad ${MASK}` } },
    });
    expect(JSON.stringify(await run())).toMatch(/^(?!.*other-secret).*no usable access_token.*not_sent/);
    expect(used()).toEqual([]);
    expect(await run()).toMatchObject({ ok: true });
    auth[0].token_url = await closedUrl();
    expect(await run()).toMatchObject({ delivery: "not_sent", error: { message: expect.stringContaining("refused") } });
  });

  test("one caller's cancellation does not fail another's token", async () => {
    const controller = new AbortController();
    const { run, used } = await setUp(() => controller.abort());
    const outcomes = await Promise.all([run({ signal: controller.signal }), run()]);
    expect(outcomes).toMatchObject([{ delivery: "not_sent", error: { code: "CANCELLED" } }, { ok: true }]);
    expect(used()).toEqual(["1"]);
  });
});
