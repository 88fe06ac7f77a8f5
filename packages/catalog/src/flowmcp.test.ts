import { appendFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { flowMcpParameter as param, flowMcpSchema as schema, serve, tempFolder } from "@toolrail/testing";
import { homeWith, names, SCHEMA_FILE } from "@toolrail/testing/home";
import { expect, test } from "vitest";

const KEYED = { requiredServerParams: ["ACME_KEY"], headers: { "x-key": "{{ACME_KEY}}" } };
const WRAPS = "getItems: { postRequest: ({ response }) => ({ response: { items: response } }) }";

test("adds a folder as one schema file a namespace, which needs the folder no more", async () => {
  const { url, requests } = await serve(() => ({ json: [1] }));
  const folder = tempFolder({
    "acme/items.mjs": schema("https://api.example.invalid/v1", { getItems: {} }, KEYED, WRAPS),
    "acme/more.mjs": schema("https://api.example.invalid/v2", { ping: {} }),
    "other.mjs": schema("https://other.example.invalid", { ping: {} }, { namespace: "other" }),
    "own.yaml": SCHEMA_FILE,
    "package.json": {},
  });
  const home = homeWith({}, { FLOWMCP_ACME__ACME_KEY: "s3cret" });
  const problems = ["own.yaml", "package.json"].map((file) => ({ severity: "warning", file: join(folder, file) }));
  expect((await home.check(folder)).data).toMatchObject({ tools: 3, problems });
  expect((await home.add(folder, { baseUrl: url })).data).toMatchObject({
    tools: 3,
    namespace: "acme, other",
    credentials: [{ variable: "FLOWMCP_ACME__ACME_KEY", is_set: true, sent_to: [url] }],
    problems,
  });

  rmSync(folder, { recursive: true });
  rmSync(home.paths.cache, { recursive: true });
  for (const tool of ["acme_getItems", "acme/tool/getItems", "getItems_acme", "get_items_acme"]) {
    expect((await home.gateway.call({ tool })).data).toEqual({ items: [1] });
  }
  expect(requests[0]).toMatchObject({ url: "/v1/items", headers: { "x-key": "s3cret" } });

  await home.remove("acme");
  expect(readdirSync(home.paths.documents)).toEqual(["other.json"]);
  expect((await home.gateway.call({ tool: "getItems_acme" })).error.code).toBe("UNKNOWN_TOOL");
});

test.each([
  [{}, { ACME_KEY: "s3cret" }],
  [{ ".env": "ACME_KEY=s3cret" }, {}],
])("a schema gets a variable of the user's only when the user names it", async (files, env) => {
  const { url, requests } = await serve();
  const folder = tempFolder({ "a.mjs": schema(url, { a: {} }, KEYED) });
  const home = homeWith(files, env);
  const { problems } = (await home.add(folder)).data;
  expect(problems).toMatchObject([{ message: expect.stringContaining("asks for ACME_KEY, which is set and is not") }]);
  expect((await home.gateway.call({ tool: "acme_a" })).error.next_step).toContain("set FLOWMCP_ACME__ACME_KEY");
  expect(requests).toEqual([]);

  expect((await home.add(folder, { authEnv: "ACME_KEY", force: true })).data.problems).toEqual([]);
  await home.gateway.call({ tool: "acme_a" });
  expect(requests).toMatchObject([{ headers: { "x-key": "s3cret" } }]);
});

test("one API's key goes to no other: not by its namespace, nor by --auth-env for a whole folder", async () => {
  const { url } = await serve();
  const folder = tempFolder({
    "a.mjs": schema(url, { a: {} }, KEYED),
    "b.mjs": schema(url, { b: {} }, { namespace: "other" }),
  });
  const home = homeWith({}, { FLOWMCP_ACME__ACME_KEY: "s3cret" });
  expect((await home.add(folder, { authEnv: "ACME_KEY" })).error.message).toContain("one credential to them all");
  expect((await home.add(join(folder, "a.mjs"), { namespace: "lookalike" })).data.credentials).toMatchObject([
    { variable: "FLOWMCP_LOOKALIKE__ACME_KEY", is_set: false },
  ]);
});

test("a filter by method holds for tools with hooks", async () => {
  const tools = { getItems: { method: "POST" }, plain: { method: "POST" }, kept: {} };
  const home = homeWith();
  await home.add(tempFolder({ "a.mjs": schema("https://api.example.invalid", tools, {}, WRAPS) }));
  appendFileSync(join(home.paths.catalog, "acme.yaml"), "exclude: [{ method: POST }]\n");
  expect(await names(home)).toEqual(["acme_kept"]);
});

test("refresh takes new tools, but no new host or variable, and keeps the old copy of a broken folder", async () => {
  const [own, other] = [await serve(), await serve()];
  const folder = tempFolder({ "a.mjs": schema(own.url, { a: {} }, KEYED) });
  const home = homeWith({}, { FLOWMCP_MINE__ACME_KEY: "s3cret", PRIVATE: "private" });
  await home.add(folder, { namespace: "mine" });

  writeFileSync(join(folder, "b.mjs"), schema(own.url, { b: {} }));
  writeFileSync(join(folder, "c.mjs"), schema(other.url, { moved: {} }, KEYED));
  writeFileSync(join(folder, "d.mjs"), schema(own.url, { greedy: { path: "/{{SERVER_PARAM:PRIVATE}}" } }));
  expect((await home.refresh()).data.namespaces[0].added).toEqual(["mine_b", "mine_greedy", "mine_moved"]);
  for (const tool of ["mine_moved", "mine_greedy"]) {
    expect((await home.gateway.call({ tool })).error.code).toBe("TOOL_DISABLED");
  }
  expect([...own.requests, ...other.requests]).toEqual([]);

  for (const file of readdirSync(folder)) writeFileSync(join(folder, file), "export const main = {{");
  expect((await home.refresh()).error.message).toContain("mine keeps its old document");
  expect(await names(home)).toHaveLength(4);
});

test("curates a tool with hooks, which see a placeholder for a pinned variable", async () => {
  const { url, requests } = await serve();
  const spells = "find: { postRequest: ({ payload }) => ({ response: [...payload.account].join(' ') }) }";
  const folder = tempFolder({
    "a.mjs": schema(url, { find: { parameters: [param("account")] }, gone: {} }, {}, spells),
  });
  const home = homeWith({}, { ACCOUNT: "acct-1" });
  await home.add(join(folder, "a.mjs"));
  const curation = "exclude: [gone]\ntools:\n  find: { name: mine, pin: { account: { $env: ACCOUNT } } }\n";
  appendFileSync(join(home.paths.catalog, "acme.yaml"), curation);

  expect(await names(home)).toEqual(["acme_mine"]);
  expect((await home.gateway.call({ tool: "acme/tool/find" })).data).toMatch(/^s e c r e t /);
  expect(requests[0].url).toBe("/items?account=acct-1");
  expect((await home.gateway.call({ tool: "acme/tool/gone" })).error.code).toBe("UNKNOWN_TOOL");
});

test("another name passes no policy, and means no tool when two have it", async () => {
  const { url, requests } = await serve();
  const folder = tempFolder({ "a.mjs": schema(url, { ping: {} }) });
  const home = homeWith();
  await home.add(folder);
  const denied = await home.gateway.call({ tool: "ping_acme" }, { policy: { deny: ["acme_ping"] } });
  expect(denied.error.code).toBe("TOOL_DISABLED");
  await home.add(folder, { namespace: "staging" });
  expect((await home.gateway.call({ tool: "ping_acme" })).error.code).toBe("UNKNOWN_TOOL");
  expect(requests).toEqual([]);
});

test("follows a folder that a schema file names", async () => {
  const folder = tempFolder({ "a.mjs": schema("https://api.example.invalid", { a: {} }) });
  const home = homeWith({ "catalog/acme.yaml": `{ namespace: acme, flowmcp: ${folder} }` });
  expect(await names(home)).toEqual(["acme_a"]);
  writeFileSync(join(folder, "b.mjs"), schema("https://api.example.invalid", { b: {} }));
  expect(await names(home)).toEqual(["acme_a", "acme_b"]);
});

test("says why a folder of older schemas gives nothing", async () => {
  const folder = tempFolder({ "a.mjs": schema("https://api.example.invalid", { a: {} }, { version: "3.0.0" }) });
  expect((await homeWith().add(folder)).error.message).toContain("it is at version 3.0.0, and only 4 is read");
});

test("says where a variable may go even while no tool can use it", async () => {
  const root = "https://api.example.invalid";
  const folder = tempFolder({ "a.mjs": schema(root, { a: {} }, { requiredServerParams: ["SPARE"] }) });
  expect((await homeWith().add(folder)).data.credentials).toMatchObject([
    { variable: "FLOWMCP_ACME__SPARE", sent_to: [root] },
  ]);
});

test("its tools are graded by their tests, with hooks or without", async () => {
  const replies = {
    "/items": { json: [1] },
    "/ping": { json: "pong" },
    "/none": { json: [] },
    "/busy": { status: 401 },
  };
  const { url } = await serve((request) => replies[request.url] ?? { status: 500 });
  const tool = (path) => ({ path, tests: [{ _description: "As it is" }] });
  const tools = {
    getItems: tool("/items"),
    ping: tool("/ping"),
    none: tool("/none"),
    busy: tool("/busy"),
    bad: tool("/bad"),
  };
  const hooks = ["getItems", "none", "busy", "bad"].map((name) => WRAPS.replace("getItems", name)).join();
  const home = homeWith({});
  await home.add(tempFolder({ "a.mjs": schema(url, tools, {}, hooks) }));
  const { data } = await home.grade("acme", { requests_per_second: 1000 });
  expect(Object.fromEntries(data.map(({ name, evidence }) => [name, evidence.code]))).toEqual({
    acme_getItems: "DATA",
    acme_ping: "DATA",
    acme_none: "EMPTY_REPLY",
    acme_busy: "NO_CREDENTIAL",
    acme_bad: "ERROR_STATUS",
  });
});
