import { serve } from "@toolrail/testing";
import { connectMcp } from "@toolrail/testing/mcp";
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { expect, test } from "vitest";
import { AGENT, notesAt, serverWith } from "./test-utils.ts";

const [own, other] = await Promise.all([generateKeyPair("ES256"), generateKeyPair("ES256")]);
const keys = [await exportJWK(own.publicKey)];

async function start({ status = 200, ...settings } = {}) {
  const issuer = await serve(() => ({ status, json: { keys } }));
  const api = await serve(() => ({ json: { id: "7" } }));
  const oauth = { issuer: issuer.url, jwks_url: `${issuer.url}/keys`, operator_scope: "admin", ...settings };
  const server = await serverWith({ "config.yaml": { oauth }, "catalog/notes.json": notesAt(api.url) });
  const claims = { iss: issuer.url, aud: `${server.url}/mcp`, sub: "local", exp: Date.now() / 1000 + 600 };
  const sign = (changes = {}, key = own.privateKey) =>
    new SignJWT({ ...claims, ...changes }).setProtectedHeader({ alg: "ES256" }).sign(key);
  const who = async (token) => (await (await server.send("/health", { token })).json()).data;
  return { ...server, issuer, api, claims, sign, who };
}

test("a client with no token is led to the issuer", async () => {
  const { send, url, issuer } = await start({ scope: "tools" });
  const challenge = (await send("/mcp", { json: {} })).headers.get("www-authenticate");
  const [, metadata] = /resource_metadata="(.*?)"/.exec(challenge);
  expect(await (await fetch(metadata)).json()).toMatchObject({
    resource: `${url}/mcp`,
    authorization_servers: [issuer.url],
    scopes_supported: ["tools"],
  });
});

test("a subject has keys of its own, whatever it is named, and its token goes no further", async () => {
  const { url, sign, api, issuer } = await start();
  const token = await sign();
  for (const each of [AGENT, token]) {
    const { use } = await connectMcp("2.x", { url: `${url}/mcp`, token: each });
    const call = { tool: "notes_add", args: { text: "hello" }, idempotency_key: "k1" };
    expect(await use("call", call)).toMatchObject({ ok: true, replayed: false });
  }
  expect(JSON.stringify([api.requests, issuer.requests])).not.toContain(token);
  expect(issuer.requests).toHaveLength(1);
});

test("scopes decide who gets in, and who is an operator", async () => {
  const { sign, who, send, issuer } = await start({ scope: "tools" });
  expect(await who(await sign({ scope: "x tools" }))).toMatchObject({
    caller: `oauth:${issuer.url}#local`,
    role: "agent",
  });
  expect(await who(await sign({ scp: ["admin"] }))).toMatchObject({ role: "operator" });
  const response = await send("/mcp", { token: await sign({ scope: "toolshed" }), json: {} });
  expect([response.status, response.headers.get("www-authenticate")]).toEqual([
    403,
    expect.stringContaining("insufficient_scope"),
  ]);
});

test("refuses a token that is not the issuer's, current, and for this server", async () => {
  const { sign, send, claims } = await start();
  const changes = [
    { aud: "other" },
    { aud: undefined },
    { iss: "other" },
    { exp: 1 },
    { exp: undefined },
    { sub: undefined },
  ];
  const tokens = [
    ...changes.map((each) => sign(each)),
    sign({}, other.privateKey),
    new UnsecuredJWT(claims).encode(),
    "a.b.c",
  ];
  for (const token of tokens) expect((await send("/mcp", { token: await token, json: {} })).status).toBe(401);
});

test("while the issuer is down, its tokens get 503 and the others still work", async () => {
  const { sign, send, who } = await start({ status: 500 });
  expect((await send("/mcp", { token: await sign(), json: {} })).status).toBe(503);
  expect(await who(AGENT)).toMatchObject({ caller: "local" });
});
