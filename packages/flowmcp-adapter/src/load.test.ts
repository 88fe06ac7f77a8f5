import { join } from "node:path";
import { checkArguments, documentSource, loadSchemaFile } from "@toolrail/schema-core";
import { sourceContract } from "@toolrail/schema-core/contract";
import { flowMcpParameter as param, flowMcpSchema as schema, tempFolder } from "@toolrail/testing";
import { describe, expect, test } from "vitest";
import { flowMcpAdapter } from "./adapter.ts";
import { inspectFlowMcp } from "./index.ts";

const ROOT = "https://api.example.com/v1";

async function load(files, settings = {}) {
  const folder = tempFolder(files);
  const { namespaces, problems } = await inspectFlowMcp(folder);
  const loaded = await namespaces[0].load(folder, { ...namespaces[0].service, ...settings });
  const said = [...problems, ...loaded.problems].map(
    ({ file, message }) => `${file.slice(folder.length + 1)}: ${message}`,
  );
  return {
    ...Object.fromEntries(loaded.tools.map((tool) => [tool.name.slice(5), tool])),
    said,
    service: namespaces[0].service,
  };
}

const list = (version, entries) =>
  `export const list = ${JSON.stringify({ meta: { name: "regionCodes", version }, entries })}`;

describe("the source contract", () => {
  const contract = sourceContract(async () => {
    const tools = { find: { parameters: [param("q")] }, shaped: {} };
    const folder = tempFolder({
      "acme.yaml": "{ namespace: acme, flowmcp: schemas }",
      "schemas/acme.mjs": schema(ROOT, tools, {}, "shaped: { postRequest: () => ({ response: 1 }) }"),
    });
    const source = documentSource((document) => loadSchemaFile(document, [flowMcpAdapter]));
    return { source, file: join(folder, "acme.yaml") };
  });
  for (const [name, check] of Object.entries(contract)) test(name, check);
});

test("reads primitives and options, with each default as its declared type", async () => {
  const parameters = [
    param("id", "query", ["string()", "regex(/^A\\d+$/)", "max(9)"]),
    param("year", "query", ["string()", "default(2026)"]),
    param("net", "query", ["enum()", "values(main, test)", 'default("main")']),
    param("limit", "query", ["number()", "optional()", "min(1)", "default(20)"]),
    param("lists", "query", ["array()", 'default(["a"])']),
    param("format", "query", ["string()"], "json"),
  ];
  const { find } = await load({ "a.mjs": schema(ROOT, { find: { parameters } }) });
  expect(find.input.required).toEqual(["id"]);
  expect(find.input.properties).toEqual({
    id: { type: "string", pattern: "^A\\d+$", maxLength: 9 },
    year: { type: "string", default: "2026" },
    net: { type: "string", enum: ["main", "test"], default: "main" },
    limit: { type: "number", minimum: 1, default: 20 },
    lists: { type: "array", default: ["a"] },
  });
  expect(find.defaults).toEqual({ year: "2026", net: "main", limit: 20, lists: ["a"] });
});

test("takes an unlisted placeholder for an input, by its key or its name", async () => {
  const find = { parameters: [param("city", "query", ["string()"], "{{CITY}}")] };
  const tool = (await load({ "a.mjs": schema(ROOT, { find }) })).find;
  expect(checkArguments(tool, { CITY: "Oslo" })).toEqual({ ok: true, args: { city: "Oslo" } });
  expect(checkArguments(tool, { CITY: "Oslo", city: "Rome" }).ok).toBe(false);
});

test("makes examples of tests, and drops a rule that every test breaks", async () => {
  const parameters = [param("n", "query", ["number()", "max(9)"]), param("id", "query", ["string()", "max(2)"])];
  const tests = [
    { _description: "One", n: "5", id: "abc" },
    { n: 10, id: "abcd" },
  ];
  const { find, said } = await load({ "a.mjs": schema(ROOT, { find: { parameters, tests } }) });
  expect(find.examples).toEqual([{ n: 5, id: "abc" }]);
  expect(said).toEqual([
    expect.stringContaining("the rule for id is not"),
    expect.stringContaining("test 2 is not carried over: n"),
  ]);
});

test("carries over meta, preload and output", async () => {
  const tools = await load({
    "a.mjs": schema(ROOT, {
      query: {
        method: "POST",
        meta: { isReadOnly: true, aliases: ["lookup"], searchHint: "find things" },
        preload: { enabled: true, ttl: 60 },
        output: { mimeType: "application/json", schema: { type: "array", items: { type: "string", nullable: true } } },
      },
      purge: { method: "POST", meta: { isDestructive: true } },
      addReading: {},
      address: { preload: { enabled: false, ttl: 60 } },
    }),
  });
  expect(tools.query).toMatchObject({
    effect: "read",
    aliases: ["lookup", "find things"],
    cache_seconds: 60,
    output: { items: { type: ["string", "null"] } },
  });
  expect([tools.purge, tools.addReading, tools.address].map(({ effect }) => effect)).toEqual([
    "destructive",
    "write",
    "read",
  ]);
  expect(tools.address.cache_seconds).toBeUndefined();
});

test("gives FlowMCP's names to the first of two tools that share them, and keeps both", async () => {
  const text = schema(ROOT, { getCoinById: {} });
  const tools = await load({ "a.mjs": text, "b.mjs": text });
  expect(tools.getCoinById.other_names).toEqual(["acme/tool/getCoinById", "getCoinById_acme", "get_coin_by_id_acme"]);
  expect(tools.getCoinById_b).not.toHaveProperty("other_names");
});

describe("what a tool needs", () => {
  const sharedLists = [{ ref: "regionCodes", version: "1.0.0", filter: { key: "live", value: true } }];
  const tools = {
    byRegion: { parameters: [param("region", "query", ["enum(all,{{regionCodes:code}})"])] },
    hooked: {},
    free: {},
  };
  const regional = schema(
    ROOT,
    tools,
    { sharedLists },
    "hooked: { postRequest() {} }, ...sharedLists.regionCodes.map(String).none",
  );

  test("a list is found above its schema, and filtered", async () => {
    const entries = [
      { code: "eu", live: true },
      { code: "us", live: false },
    ];
    const { byRegion, said } = await load({
      "providers/acme/a.mjs": regional,
      "_lists/region-codes.mjs": list("1.0.0", entries),
    });
    expect(byRegion.input.properties.region.enum).toEqual(["all", "eu"]);
    expect(said).toEqual([]);
  });

  test("a list of another version disables the tools that use it", async () => {
    const { byRegion, said } = await load({ "a.mjs": regional, "_shared/region-codes.mjs": list("0.9.0", []) });
    expect(byRegion.disabled).toEqual({
      reason: "needs the list regionCodes 1.0.0",
      next_step: expect.stringContaining("_lists/region-codes.mjs"),
    });
    expect(said).toContain("_shared/region-codes.mjs: is at version 0.9.0, and a schema asks for 1.0.0");
  });

  test("a missing list or library leaves the other tools alone", async () => {
    const withLibrary = schema(
      ROOT,
      { sign: {}, plain: {} },
      { requiredLibraries: ["ethers"] },
      "sign: { preRequest() {}, ...new libraries.ethers.Wallet().none }",
    );
    const importing = schema(ROOT, { hash: {} }, {}, "hash: { preRequest: async () => import('crypto') }");
    const unread = schema(ROOT, { idle: {} }, { sharedLists }, "idle: { postRequest() {} }");
    const found = await load({ "a.mjs": regional, "b.mjs": withLibrary, "c.mjs": importing, "d.mjs": unread });
    expect(found.idle.disabled).toBeUndefined();
    expect(["hooked", "free", "sign", "plain", "hash"].map((id) => found[id].disabled?.reason)).toEqual([
      "needs the list regionCodes 1.0.0",
      undefined,
      "needs the library ethers",
      undefined,
      "needs the library crypto",
    ]);
  });
});

describe("pins", () => {
  const keyed = (root) => schema(root, { get: {} }, { requiredServerParams: ["KEY"], headers: { "x-key": "{{KEY}}" } });

  test.each([
    [{ origins: ["https://old.example.com"] }, "https://api.example.com is not in origins"],
    [{ server_params: undefined }, "KEY is not in server_params"],
    [
      { server_params: { KEY: { env: "KEY", origins: ["https://old.example.com"] } } },
      "KEY may not go to https://api.example.com",
    ],
  ])("%j disables a tool", async (settings, reason) => {
    expect((await load({ "a.mjs": keyed(ROOT) }, settings)).get.disabled.reason).toBe(reason);
  });

  test.each([
    ["acme", "STRIPE_SECRET_KEY", "FLOWMCP_ACME__STRIPE_SECRET_KEY"],
    ["acme", "https_proxy", "FLOWMCP_ACME__HTTPS_PROXY"],
    ["acme", "EU_KEY", "FLOWMCP_ACME__EU_KEY"],
    ["acme-eu", "KEY", "FLOWMCP_ACME_EU__KEY"],
    ["acme--eu", "KEY", "FLOWMCP_ACME_EU__KEY"],
  ])("%s asks for %s, and gets a variable of its own", async (namespace, name, env) => {
    const { service } = await load({ "a.mjs": schema(ROOT, { get: {} }, { namespace, requiredServerParams: [name] }) });
    expect(service.server_params[name].env).toBe(env);
  });

  test.each([
    "https://...",
    "https://--any--",
    "https://--any--.com",
    "https://{{KEY}}.example.com",
    "https://a@example.com",
    "file:///items",
  ])("the root %s names no server", async (root) => {
    const { get, service } = await load({ "a.mjs": keyed(root) });
    expect([get.disabled.reason, service.origins]).toEqual(["its root names no server", []]);
  });
});

test("reports all that is not carried over, and an error affects only its own tool or file", async () => {
  const main = { resources: { db: { source: "sqlite" } }, skills: [{ name: "tour" }] };
  const { good, said } = await load({
    "a.mjs": `${schema(ROOT, { good: { retries: 2 }, bad: { method: "FETCH" } }, main, "gone: {}")}export const prompt = 1`,
    "broken.mjs": "export const main = {\n  namespace: 'acme',\n  tools: {{\n}",
    "imports.mjs": `import fs from "node:fs"\n${schema(ROOT, {})}`,
    "old.mjs": schema(ROOT, { old: {} }, { version: "3.0.0" }),
    "skills/tour.mjs": "export const skill = {}",
    "_lists/unused.mjs": list("1.0.0", []),
    "notes.txt": "",
    "nul.mjs": `${schema(ROOT, { cut: {} })}// \0`,
  });
  expect(good.disabled).toBeUndefined();
  expect(said).toEqual([
    "_lists/unused.mjs: is not carried over: no schema uses it as a list",
    expect.stringMatching(/^broken.mjs: threw an error/),
    expect.stringMatching(/^imports.mjs: .*it imports node:fs/),
    "notes.txt: is not carried over: it is not a FlowMCP schema",
    "nul.mjs: holds a NUL character",
    "old.mjs: is not carried over: it is at version 3.0.0, and only 4 is read",
    "skills/tour.mjs: is not carried over: skills and prompts are not read",
    "a.mjs: main.resources is not carried over",
    "a.mjs: main.skills is not carried over",
    "a.mjs: the export prompt is not carried over",
    "a.mjs: handlers.gone, which names no tool, is not carried over",
    expect.stringContaining("bad was skipped: main.tools.bad.method must be one of"),
    "a.mjs: good: retries is not carried over",
  ]);
});

test("a schema that loops or fills memory as it is read does not affect the others", async () => {
  const folder = tempFolder({
    "a-loops.mjs": `for (;;);\n${schema(ROOT, { a: {} })}`,
    "b-grows.mjs": `const all = []; for (;;) all.push(new ArrayBuffer(1e6));\n${schema(ROOT, { b: {} })}`,
    "c-good.mjs": schema(ROOT, { c: {} }),
  });
  const { namespaces, problems } = await inspectFlowMcp(folder, { seconds: 2, megabytes: 32 });
  expect(problems.map(({ message }) => message)).toEqual([
    "computed for more than 2 s",
    "needed more than 32 MB of memory",
  ]);
  expect((await namespaces[0].load(folder, namespaces[0].service)).tools.map(({ name }) => name)).toEqual(["acme_c"]);
});

test("a small schema cannot multiply into more than its share", async () => {
  const main = (more) => `export const main = { namespace: "acme", root: "${ROOT}", ${more} }`;
  const many = 'Object.fromEntries(Array.from({ length: 400 }, (_, n) => ["t" + n, { method: "GET", path: "/" }]))';
  const slow = {
    parameters: [param("q", "query", ["string()", "regex((a+)+$)"])],
    tests: [{ q: `${"a".repeat(99)}b` }],
  };
  const { good, t0, t399, said } = await load({
    "a.mjs": main('description: "x".repeat(5e6)'),
    "b.mjs": main(`description: "x".repeat(3e6), tools: ${many}`),
    "c.mjs": schema(ROOT, { slow, good: {} }),
  });
  expect([good, t0, t399].map(Boolean)).toEqual([true, true, false]);
  expect([said[0], said.at(-1)]).toEqual([
    "a.mjs: exports more than 4 MB",
    "c.mjs: slow was skipped: it took more than a second",
  ]);
});

test("a schema that was pasted or saved under another name is reported with the cause", async () => {
  const text = schema(ROOT, { a: {} });
  const files = { "a.mjs": `\`\`\`js\n${text}\`\`\``, "b.mjs": text.replace('"acme"', "“acme”"), "c.js": text };
  expect((await inspectFlowMcp(tempFolder(files))).problems.map(({ message }) => message)).toEqual([
    expect.stringContaining("has a Markdown fence"),
    expect.stringContaining("has curly quotes"),
    expect.stringContaining("ends in .mjs"),
  ]);
});
