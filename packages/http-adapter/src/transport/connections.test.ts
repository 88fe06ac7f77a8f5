import { once } from "node:events";
import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect, createServer as createSocketServer } from "node:net";
import { join } from "node:path";
import { certificate, serve, tempFolder } from "@toolrail/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { fetchDocument } from "../index.ts";
import { call, closedUrl, executorWith, toolAt } from "../test-utils.ts";

const pem = (name) => readFileSync(certificate(name), "utf8");
const ca = certificate("ca");
const write = (url, tls, variables) => call(toolAt(url, { method: "POST", tls }), {}, variables);
const notSent = (field, text) => ({
  delivery: "not_sent",
  error: { safe_to_retry: true, [field]: expect.stringContaining(text) },
});

/** Starts a server, and gives its host and port. */
async function listen(server) {
  const sockets = [];
  server.on("connection", (socket) => sockets.push(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `127.0.0.1:${server.address().port}`;
}

async function serveTls(options = {}) {
  const settings = { cert: pem("server"), key: pem("server-key"), ...options };
  return `https://${await listen(createSecureServer(settings, ({ headers }, response) => response.end(headers["x-key"] ? "known" : "safe")))}`;
}

describe("TLS", () => {
  test("a private CA is trusted only when named", async () => {
    const url = await serveTls();
    expect(await write(url, { ca })).toMatchObject({ data: "safe" });
    expect(await write(url)).toMatchObject(notSent("next_step", "tls.ca in the schema file, or --ca"));
  });

  test("naming a CA keeps those that Node trusts", async () => {
    expect(await write(await serveTls(), { ca: certificate("client") }, { NODE_EXTRA_CA_CERTS: ca })).toMatchObject({
      ok: true,
    });
  });

  test("a certificate for another host is refused", async () => {
    const url = await serveTls({ cert: pem("client"), key: pem("client-key") });
    expect(await write(url, { ca })).toMatchObject(notSent("message", "another host"));
  });

  test("a client certificate is presented", async () => {
    const url = await serveTls({ requestCert: true, ca: pem("ca") });
    expect(await write(url, { ca, cert: certificate("client"), key: certificate("client-key") })).toMatchObject({
      ok: true,
    });
    expect(await write(url, { ca })).toMatchObject({ ok: false });
  });

  test("a file that cannot be used is named with the cause", async () => {
    const url = await serveTls();
    const folder = tempFolder({ "notes.txt": "hello", "ca.der": Buffer.from([0x30, 0x82, 0xff]) });
    expect(await write(url, { ca: join(folder, "gone.pem") })).toMatchObject(
      notSent("message", "gone.pem cannot be read"),
    );
    expect(await write(url, { ca: join(folder, "notes.txt") })).toMatchObject(
      notSent("message", "holds no PEM certificate"),
    );
    expect(await write(url, { ca: join(folder, "ca.der") })).toMatchObject(notSent("message", "is not PEM"));
    expect(await write(url, { cert: certificate("client"), key: certificate("server-key") })).toMatchObject(
      notSent("message", "its unencrypted key"),
    );
  });

  test("a replaced file takes effect, with a BOM and CRLF too", async () => {
    const file = join(tempFolder({ "ca.pem": pem("client") }), "ca.pem");
    const tool = toolAt(await serveTls(), { tls: { ca: file } });
    const executor = executorWith();
    onTestFinished(() => executor.close());
    expect(await executor.execute(tool, {})).toMatchObject({ ok: false });
    writeFileSync(file, `\uFEFF${pem("ca").replaceAll("\n", "\r\n")}`);
    utimesSync(file, 1, 1);
    expect(await executor.execute(tool, {})).toMatchObject({ ok: true });
  });

  test("a handshake that fails or never ends has sent nothing", async () => {
    expect(await write((await serve()).url.replace("http", "https"))).toMatchObject(notSent("message", "TLS failed"));
    const silent = toolAt(`https://${await listen(createSocketServer())}`, { method: "POST", timeout_seconds: 0.1 });
    expect(await call(silent)).toMatchObject(notSent("code", "TIMEOUT"));
  });

  test("a document follows http to https on its host, with its credential", async () => {
    const location = await serveTls();
    const plain = await serve(() => ({ status: 301, headers: { location } }));
    const auth = [{ type: "header", name: "X-Key", env: "KEY" }];
    expect(await fetchDocument(plain.url, { auth, credentials: () => "secret", tls: { ca }, env: {} })).toEqual({
      text: "known",
      url: `${location}/`,
    });
  });
});

describe("proxies", () => {
  async function serveProxy(refusal) {
    const seen = [];
    const server = createServer((incoming, response) => {
      const { method, url, headers } = incoming;
      seen.push([method, url, headers["proxy-authorization"]]);
      if (refusal) return response.writeHead(refusal).end("who?");
      incoming.pipe(
        request(url, { method, headers }, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers))),
      );
    });
    server.on("connect", ({ url }, socket) => {
      seen.push(["CONNECT", url]);
      if (refusal) return socket.end(`HTTP/1.1 ${refusal} No\r\n\r\n`);
      const far = connect(Number(url.split(":")[1]), "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
      socket.pipe(far.on("error", () => {})).pipe(socket);
    });
    return { host: await listen(server), seen };
  }

  test.each(["HTTP_PROXY", "http_proxy"])("%s forwards plain requests", async (variable) => {
    const [api, proxy] = [await serve(() => ({ json: 1 })), await serveProxy()];
    expect(await write(api.url, undefined, { [variable]: `me:pw@${proxy.host}` })).toMatchObject({ data: 1 });
    expect(proxy.seen).toEqual([["POST", `${api.url}/items`, "Basic bWU6cHc="]]);
  });

  test("HTTPS_PROXY tunnels, with the tool's own CA", async () => {
    const [url, proxy] = [await serveTls(), await serveProxy()];
    expect(await write(url, { ca }, { HTTPS_PROXY: `http://${proxy.host}` })).toMatchObject({ data: "safe" });
    expect(proxy.seen).toEqual([["CONNECT", new URL(url).host]]);
  });

  test.each(["NO_PROXY", "no_proxy"])("%s goes round it", async (variable) => {
    const [api, proxy] = [await serve(), await serveProxy()];
    await write(api.url, undefined, { HTTP_PROXY: proxy.host, [variable]: "internal.example, 127.0.0.1" });
    expect([proxy.seen.length, api.requests.length]).toEqual([0, 1]);
  });

  test("a proxy that refuses, is down or is no URL has sent nothing", async () => {
    const [plain, secure, { host }] = [(await serve()).url, await serveTls(), await serveProxy(407)];
    expect(await write(plain, undefined, { HTTP_PROXY: host })).toMatchObject(notSent("next_step", "HTTP_PROXY"));
    expect(await write(secure, { ca }, { HTTPS_PROXY: host })).toMatchObject(notSent("next_step", "HTTPS_PROXY"));
    expect(await write(plain, undefined, { HTTP_PROXY: await closedUrl() })).toMatchObject(
      notSent("next_step", "proxy"),
    );
    const outcome = await write(plain, undefined, { HTTP_PROXY: "http://me:hunter2@" });
    expect(outcome).toMatchObject(notSent("message", "HTTP_PROXY is not"));
    expect(JSON.stringify(outcome)).not.toContain("hunter2");
  });
});

test("calls in a row go back to sharing connections after the server has closed one", async () => {
  const sockets = new Set();
  const api = await serve((_, response) => {
    sockets.add(response.socket);
    return { json: 1, headers: api.requests.length === 1 ? { connection: "close" } : {} };
  });
  const executor = executorWith();
  onTestFinished(() => executor.close());
  for (let count = 0; count < 40; count++) expect((await executor.execute(toolAt(api.url), {})).ok).toBe(true);
  expect(sockets.size).toBeLessThanOrEqual(4);
});
