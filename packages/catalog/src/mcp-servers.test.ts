import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { createMcpServer } from "@toolrail/mcp-adapter";
import { httpUpstream, serve, stdioUpstream, tempFolder } from "@toolrail/testing";
import { homeWith, names, openHome, SCHEMA_FILE } from "@toolrail/testing/home";
import { describe, expect, onTestFinished, test } from "vitest";

const reference = (name) => [
  process.execPath,
  createRequire(import.meta.url).resolve(`@modelcontextprotocol/server-${name}/dist/index.js`),
];
const trusting = { trustHints: true, confirm: () => true };

async function clientOf({ gateway }) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createMcpServer(gateway).connect(far);
  const client = new Client({ name: "test", version: "1" });
  await client.connect(near);
  onTestFinished(() => client.close());
  return (tool, args = {}) => client.callTool({ name: "call", arguments: { tool, args } });
}

async function wiki(listed = { description: "Read the front page of the wiki" }) {
  const annotations = { readOnlyHint: true };
  return httpUpstream({
    "tools/list": () => ({
      tools: [
        { name: "front", annotations, ...listed },
        { name: "post", annotations: { destructiveHint: false } },
      ],
    }),
    "tools/call": (_, { headers }) => ({ structuredContent: { title: "Hello", by: headers.authorization } }),
  });
}

describe("the reference servers", { timeout: 90_000 }, () => {
  test("server-everything gives text, structured content and real images", async () => {
    const home = homeWith();
    expect((await home.add(reference("everything"), trusting)).data.namespace).toBe("everything");
    const call = (name, args) => home.gateway.call({ tool: `everything_${name}`, args });
    expect((await call("get-sum", { a: 1, b: 2 })).data).toContain("3");
    expect((await call("get-sum", { a: 1 })).error.path).toBe("b");
    expect((await call("get-structured-content", { location: "Chicago" })).data).toHaveProperty("temperature");

    const { content } = await (await clientOf(home))("everything_get-tiny-image");
    expect(content).toMatchObject([{ type: "text" }, { type: "image", mimeType: "image/png" }]);
    expect(Buffer.from(content[1].data, "base64").toString("latin1", 1, 4)).toBe("PNG");
    expect(content[0].text).not.toContain(content[1].data);
  });

  test("server-filesystem reads and writes, and needs a person to overwrite", async () => {
    const folder = realpathSync(tempFolder({ "a.txt": "one" }));
    const home = homeWith();
    await home.add([...reference("filesystem"), folder], { ...trusting, namespace: "fs" });
    const call = (name, path, more) =>
      home.gateway.call({ tool: `fs_${name}`, args: { path: join(folder, path), ...more } });
    expect((await call("read_text_file", "a.txt")).data).toEqual({ content: "one" });
    expect((await call("read_text_file", "b.txt")).error).toMatchObject({
      code: "UPSTREAM_ERROR",
      upstream: expect.stringContaining("ENOENT"),
    });
    expect(await call("create_directory", "new")).toHaveProperty("write_id");
    expect((await call("write_file", "a.txt", { content: "two" })).error.code).toBe("CONFIRMATION_REQUIRED");
    expect(readdirSync(folder).sort()).toEqual(["a.txt", "new"]);
  });
});

test("a client's file gives a namespace for each server that works, and its secrets go to .env alone", async () => {
  const { command, args, starts } = stdioUpstream();
  const { url, sent } = await wiki();
  const secrets = ["it's #1", "tok-for-the-wiki", "flagged-value"];
  const mcpServers = {
    "My Notes": { command, args: [...args, "--api-key", secrets[2]], env: { API_KEY: secrets[0], LEVEL: "warn" } },
    wiki: { url, headers: { Authorization: `Bearer ${secrets[1]}`, "X-Team": "docs" } },
    broken: { command: "/no/such/program", env: { TOKEN: "never-saved" } },
    toolrail: { command: "/no/such/npx", args: ["-y", "toolrail", "mcp"] },
  };
  const home = homeWith({ ".env": "WIKI_AUTHORIZATION=mine", "client.json": JSON.stringify({ mcpServers }) });
  const added = await home.add(join(home.paths.root, "client.json"), trusting);
  expect(added.data).toMatchObject({
    namespace: "my-notes, wiki",
    saved: { variables: ["MY_NOTES_API_KEY", "MY_NOTES_ARG_3", "WIKI_AUTHORIZATION_2"] },
    problems: [
      { message: expect.stringMatching(/^broken.*not found/) },
      { message: expect.stringContaining("Toolrail itself") },
    ],
  });
  await home.gateway.search({ query: "front page" });
  expect(starts()).toHaveLength(1);

  const results = [await home.gateway.call({ tool: "my-notes_env" }), await home.gateway.call({ tool: "wiki_front" })];
  expect(results).toMatchObject([{ data: { LEVEL: "warn", API_KEY: expect.any(String) } }, { ok: true }]);
  expect(sent("tools/call")[0].headers).toMatchObject({ authorization: `Bearer ${secrets[1]}`, "x-team": "docs" });
  const shown = JSON.stringify([added, results, added.data.wrote.map((file) => readFileSync(file, "utf8"))]);
  for (const secret of secrets) expect(shown).not.toContain(secret);
  expect(readFileSync(home.paths.env, "utf8")).toMatch(/^WIKI_AUTHORIZATION=mine\n(.+\n){3}$/);
});

test("a hand-written file is listed once, and a silent server costs only its own tools", async () => {
  const [good, silent] = [await wiki(), await serve(() => undefined)];
  const home = homeWith({
    "catalog/own.yaml": SCHEMA_FILE,
    "catalog/silent.yaml": `namespace: silent\nmcp: { url: "${silent.url}" }\ntimeout_seconds: 0.2`,
    "catalog/wiki.yaml": `namespace: wiki\nmcp: { url: "${good.url}" }\nexclude: post\ntools: { front: { effect: read } }`,
  });
  expect(await names(home)).toEqual(["own_ping", "wiki_front"]);
  expect((await home.gateway.read({ tool: "wiki_front", select: "title" })).data).toBe("Hello");
  expect((await home.check()).error.message).toMatch(/silent\.yaml.*did not answer/);
  expect(good.sent("tools/list")).toHaveLength(1);
  expect(silent.requests.filter(({ body }) => body.includes('"initialize"'))).toHaveLength(1);
});

test("looking at a folder starts no server, and adding the file by name does", async () => {
  const { command, args, starts } = stdioUpstream();
  const folder = tempFolder({ "odd.json": JSON.stringify({ namespace: "odd", mcp: { command, args } }) });
  const home = homeWith();
  await home.check(folder);
  expect((await home.add(folder)).error.message).toContain("added by its own name");
  expect(starts()).toEqual([]);
  expect((await home.add(join(folder, "odd.json"), trusting)).data.tools).toBe(4);
  expect([(await names(home)).length, starts().length]).toEqual([4, 1]);
});

test("a changed description makes the grade stale once it is accepted", async () => {
  const listed = { description: "Read the front page of the wiki" };
  const home = homeWith();
  expect((await home.add((await wiki(listed)).url, trusting)).data.namespace).toBe("wiki");
  const described = async () => JSON.stringify(await home.gateway.describe("wiki_front"));
  expect((await home.grade("wiki_front")).ok).toBe(true);
  listed.description = "Something else entirely";
  expect(await described()).toMatch(/^(?!.*stale).*"grade"/);
  const [{ held }] = (await home.refresh("wiki")).data.namespaces;
  await home.accept(held.map(({ id }) => id));
  expect(await described()).toMatch(/Something else.*stale|stale.*Something else/);
});

test("writes from two sessions that use the same request ids are both made", async () => {
  const { url, sent } = await wiki();
  const home = homeWith();
  await home.add(`${url}/mcp`, trusting);
  for (const text of ["one", "two"]) await (await clientOf(home))("wiki_post", { text });
  expect(sent("tools/call")).toHaveLength(2);
});

test("a write that reports an error may have happened, so no batch or task calls itself clean", async () => {
  const { url } = await httpUpstream({
    "tools/list": () => ({ tools: [{ name: "post", annotations: { destructiveHint: false } }] }),
    "tools/call": () => ({ isError: true, content: [{ type: "text", text: "Our database timed out" }] }),
  });
  const tools = { task: { description: "Post", steps: [{ tool: "post", optional: true }] } };
  const { gateway } = homeWith({
    "catalog/wiki.json": { namespace: "wiki", mcp: { url: `${url}/mcp` }, trust_hints: true, tools },
  });
  const error = { code: "BATCH_FAILED", safe_to_retry: false, message: expect.stringContaining("may still stand") };
  expect(await gateway.batch({ ops: [{ tool: "wiki_post" }] })).toMatchObject({ error });
  expect(await gateway.call({ tool: "wiki_task" })).toMatchObject({ error });
});

test("an OAuth token that another user of the home has replaced is dropped, and not sent again", async () => {
  let issued = 0;
  const issuer = await serve(() => ({ json: { access_token: `token-${++issued}`, refresh_token: "single-use" } }));
  const api = await serve(({ headers }) => ({
    status: headers.authorization === `Bearer token-${issued}` ? 200 : 401,
    json: {},
  }));
  const auth = `auth: { type: oauth2, token_url: "${issuer.url}", client_id_env: ID, client_secret_env: SECRET }`;
  const first = homeWith({
    ".env": "ID=app\nSECRET=password",
    "catalog/own.yaml": `${SCHEMA_FILE.replace("http://127.0.0.1:1", api.url)}${auth}`,
  });
  const second = openHome({ folder: first.paths.root, env: {} });
  onTestFinished(second.close);
  for (const { gateway } of [first, second, first, first])
    expect((await gateway.call({ tool: "own_ping" })).ok).toBe(true);
  expect(api.requests.map(({ headers }) => headers.authorization.at(-1))).toEqual(["1", "2", "1", "3", "3"]);
  expect(issuer.requests.map(({ body }) => body)).toEqual(Array(3).fill("grant_type=client_credentials"));
});
