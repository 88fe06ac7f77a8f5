import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { httpUpstream, serve, stdioUpstream, tempFolder } from "@toolrail/testing";
import { homeWith, names } from "@toolrail/testing/home";
import { describe, expect, test } from "vitest";

const trusting = { trustHints: true, confirm: () => true };
const text = (said) => ({ type: "text", text: said });
const tool = (name, more) => ({ name, annotations: { readOnlyHint: true }, ...more });

async function answering(result, listed = {}) {
  const upstream = await httpUpstream({
    "tools/list": () => ({ tools: [tool("a", listed)] }),
    "tools/call": () => result,
  });
  const home = homeWith();
  await home.add(`${upstream.url}/mcp`, trusting);
  return { ...upstream, call: (args) => home.gateway.call({ tool: "wiki_a", args }) };
}

test.each([
  [
    { structuredContent: { n: 1 }, content: [text("Only the first")] },
    { data: { n: 1 }, content: [text("Only the first")] },
  ],
  [{ structuredContent: { n: 1 }, content: [text('{ "n": 1 }')] }, { data: { n: 1 } }],
  [{ structuredContent: { result: "a" }, content: [text("a")] }, { data: { result: "a" } }],
  [{ content: [text('{"n":1}'), text('{"n":2}')] }, { data: [{ n: 1 }, { n: 2 }] }],
  [{ content: [text("a"), text('{"n":2}')] }, { data: 'a\n{"n":2}' }],
])("nothing of %j is lost or repeated", async (result, expected) => {
  expect(await (await answering(result)).call()).toEqual({ ok: true, status: 200, ...expected });
});

test("marked arguments are repeated in Mcp-Param headers", async () => {
  const marked = (name) => ({ type: "string", "x-mcp-header": name });
  const inputSchema = {
    type: "object",
    properties: { region: marked("Region"), city: marked("City"), zone: marked("Zone") },
  };
  const { call, sent } = await answering({ content: [] }, { inputSchema });
  await call({ region: "eu", city: "Köln\n" });
  const headers = Object.entries(sent("tools/call")[0].headers).filter(([name]) => name.startsWith("mcp-param"));
  expect(Object.fromEntries(headers)).toEqual({ "mcp-param-region": "eu", "mcp-param-city": "=?base64?S8O2bG4K?=" });
});

test("resources are read and saved, and progress is passed on", { timeout: 90_000 }, async () => {
  const home = homeWith();
  const program = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");
  await home.add([process.execPath, program], trusting);
  const call = (name, args, more?, context?) =>
    home.gateway.call({ tool: `everything_${name}`, args, ...more }, context);
  const [{ uri }] = (await call("list_resources")).data.resources;
  expect((await call("read_resource", { uri })).data).toMatch(/^# /);
  const save_to = join(tempFolder(), "a.png");
  await call("get-tiny-image", {}, { save_to }, { allowAnyFile: true });
  expect(readFileSync(save_to).toString("latin1", 1, 4)).toBe("PNG");

  const seen = [];
  await call(
    "trigger-long-running-operation",
    { duration: 0.3, steps: 3 },
    {},
    { onProgress: (each) => seen.push(each) },
  );
  expect(seen[0]).toMatchObject({ done: 1, total: 3 });
});

test.each(["/sse", "/events"])("a server with the older SSE transport at %s is added and called", async (path) => {
  const streams = [];
  const results = {
    initialize: {
      protocolVersion: "2024-11-05",
      capabilities: { tools: {} },
      serverInfo: { name: "old", version: "1" },
    },
    "tools/list": { tools: [tool("a")] },
    "tools/call": { content: [text("hello")] },
  };
  const { url } = await serve(({ method, url, body }, response) => {
    if (method === "GET") {
      response.writeHead(200, { "content-type": "text/event-stream" });
      return void response.write(`event: endpoint\ndata: /messages/${streams.push(response) - 1}\n\n`);
    }
    if (url === path) return { status: 405 };
    const { id, method: asked } = JSON.parse(body);
    const message = JSON.stringify({ jsonrpc: "2.0", id, result: results[asked] });
    if (id !== undefined) streams[url.split("/")[2]].write(`event: message\ndata: ${message}\n\n`);
    return { status: 202 };
  });
  const home = homeWith();
  expect(await home.add(url + path, trusting)).toMatchObject({ ok: true });
  expect((await home.gateway.call({ tool: "old_a" })).data).toBe("hello");
});

describe("clients' files", () => {
  const json = JSON.stringify;
  const variable = (name) => `\${${name}}`;
  const env = {
    AUTH: "my-own-token",
    HTTPS_PROXY: "http://127.0.0.1:1",
    SSL_CERT_FILE: "/ca.pem",
    OTHER: "x",
    NOTES_DIR: "/srv/notes",
  };
  async function add(name, content) {
    const home = homeWith({ [`client/${name}`]: content }, env);
    expect((await home.add(join(home.paths.root, "client", name), trusting)).error).toBeUndefined();
    return home;
  }

  test.each([
    [
      "mcp.json",
      (server) => json({ mcpServers: { up: { ...server, env: { MODE: "a" }, disabledTools: ["crash", "hang"] } } }),
    ],
    [
      "settings.json",
      (server) => json({ mcpServers: { up: { ...server, env: { MODE: "a" }, includeTools: ["env", "fail"] } } }),
    ],
    [
      "settings.json",
      ({ command, args }) =>
        json({
          context_servers: {
            up: { command: { path: command, args, env: { MODE: "a" } }, disabled_tools: ["crash", "hang"] },
          },
        }),
    ],
    [
      "opencode.json",
      ({ command, args }) =>
        json({
          mcp: { up: { type: "local", command: [command, ...args], environment: { MODE: "a" } } },
          tools: { up_crash: false, "up_h*": false },
        }),
    ],
    [
      "config.toml",
      ({ command, args }) =>
        `model = "m"\n[mcp_servers.up]\ncommand = ${json(command)}\nargs = ${json(args)}\nenabled_tools = ["env", "fail"]\nenv.MODE = "a"`,
    ],
    [
      "Config.TOML",
      ({ command, args }) =>
        `\uFEFF[mcp_servers.up]\r\ncommand = ${json(command)}\r\nargs = ${json(args)}\r\ndisabled_tools = ["crash", "hang"]\r\nenv = { MODE = "a" }\r\n`,
    ],
  ])("%s is read, and what it switches off stays off (%#)", async (name, write) => {
    const { command, args } = stdioUpstream();
    const home = await add(name, write({ command, args }));
    expect(await names(home)).toEqual(["up_env", "up_fail"]);
    expect((await home.gateway.call({ tool: "up_crash" })).error.code).toBe("UNKNOWN_TOOL");
    const { data } = await home.gateway.call({ tool: "up_env" });
    expect(data).toMatchObject({ MODE: "a", HTTPS_PROXY: env.HTTPS_PROXY, SSL_CERT_FILE: "/ca.pem" });
    expect(data).not.toHaveProperty("OTHER");
  });

  test("variables are filled in wherever they stand, and their values are masked", async () => {
    const { command, args } = stdioUpstream();
    const given = {
      A: `Authorization:${variable("AUTH")}`,
      B: "x {env:AUTH}",
      C: variable("UNSET:-plain"),
      D: "%AUTH%",
    };
    const home = await add("mcp.json", json({ mcpServers: { up: { command, args, env: given } } }));
    const { data } = await home.gateway.call({ tool: "up_env" });
    expect(data).toMatchObject({ A: "Authorization:[masked]", B: "x [masked]", C: "plain", D: "[masked]" });
  });

  test("a folder's variable is filled in, so paths in replies stay whole", async () => {
    const { command, args } = stdioUpstream();
    const up = { command, args, env: { A: `${variable("NOTES_DIR")}/a.txt` } };
    const home = await add("mcp.json", json({ mcpServers: { up } }));
    expect((await home.gateway.call({ tool: "up_env" })).data.A).toBe("/srv/notes/a.txt");
  });

  test("a broken TOML file gives its line, and none of its text", async () => {
    const home = homeWith({ "client/config.toml": '[mcp_servers.up]\ntoken = "s3cret' });
    const { error } = await home.add(join(home.paths.root, "client/config.toml"), trusting);
    expect(error.message).toMatch(/config\.toml:2/);
    expect(json(error)).not.toContain("s3cret");
  });
});
