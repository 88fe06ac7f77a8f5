import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { serve, tempFolder } from "@toolrail/testing";
import { expect, test } from "vitest";
import { AGENT, OPERATOR, serverWith } from "./test-utils.ts";

const MEGABYTE = 2 ** 20;
const JSON_TYPE = { "content-type": "application/json" };
const ENDLESS = "length([*].length($[*].length($[?id < `0`])))";

const records = (length) => Array.from({ length }, (_, id) => ({ id, note: "x".repeat(100) }));
const times = (length, send) => Array.from({ length }, (_, place) => send(place));

/** A server over one API. `call` and `read` are ada's unless another caller is named. */
async function setUp(handler) {
  const { url } = await serve(handler);
  const params = {
    items: { type: "array", uniqueItems: true, items: { type: "object", properties: { id: { type: "integer" } } } },
    text: { type: "string" },
    code: { type: "string", pattern: "^(a+)+$" },
  };
  const tools = {
    get: { description: "Read", method: "GET", path: "/{name}", params: { name: { type: "string" } } },
    add: { description: "Add", method: "POST", path: "/items", params },
  };
  const { home, send } = await serverWith({ "catalog/api.json": { namespace: "api", base_url: url, tools } });
  const call = (request, caller = "ada") => home.gateway.call(request, { caller });
  const read = (name, select?, caller?) => call({ tool: "api_get", args: { name }, select }, caller);
  return { home, send, call, read };
}

test("a heavy select runs in a thread, and gives the same result", async () => {
  const { read } = await setUp(() => ({ json: records(60_000) }));
  expect(await read("all", "[?id > `59997`].id")).toMatchObject({ ok: true, data: [59_998, 59_999] });
});

test("a caller's endless selects wait for each other, and another caller's does not wait for them", async () => {
  const { read } = await setUp(() => ({ json: records(2000) }));
  const ended = [];
  const select = (caller) => read("all", ENDLESS, caller).finally(() => ended.push(caller));
  const results = await Promise.all([...times(6, () => select("ada")), select("bob")]);
  expect(ended.at(-1)).toBe("ada");
  for (const { warnings } of results) expect(warnings[0]).toContain("it took more than a second");
});

test("large and backtracking arguments are checked in a thread, with the usual errors", async () => {
  const { home, call } = await setUp(() => ({ json: {} }));
  const add = (args) => call({ tool: "api_add", args, dry_run: true });
  const items = times(6000, (id) => ({ id }));
  const [valid, repeated, backtracking] = await Promise.all([
    add({ items: [...items, { id: 2n ** 60n }] }),
    add({ items: [...items, { id: 5 }] }),
    add({ code: `${"a".repeat(60)}!` }),
  ]);
  expect(valid.ok).toBe(true);
  expect(repeated.error).toMatchObject({ code: "INVALID_ARGUMENT", path: "items" });
  expect(backtracking.error.message).toContain("it took more than a second");
  const ops = [{ items }, { items, code: { $from: "$prev.code" } }].map((args) => ({ tool: "api_add", args }));
  expect(await home.gateway.batch({ ops, dry_run: true, allow_irreversible: true })).toMatchObject({ ok: true });
});

test.each([
  ["plain", (text) => ({ headers: JSON_TYPE, body: text })],
  ["compressed", (text) => ({ headers: { ...JSON_TYPE, "content-encoding": "gzip" }, body: gzipSync(text) })],
])("a %s reply of over a million objects is refused, and braces in text do not count", async (_, reply) => {
  const empties = `[${"{},".repeat(1_000_000)}{}]`;
  const { read } = await setUp(({ url }) => reply(url === "/text" ? JSON.stringify([`"${empties}`]) : empties));
  expect((await read("objects")).error).toMatchObject({
    code: "REPLY_TOO_LARGE",
    message: expect.stringContaining("a million objects"),
  });
  expect(await read("text")).toMatchObject({ ok: true, truncated: { part: 1 } });
});

test("a reply that is parsed in pieces keeps its big integers, and is whole in its parts", async () => {
  const body = `{"total":12345678901234567890,"items":${JSON.stringify(records(20_000))}}`;
  const { home, read } = await setUp(() => ({ headers: JSON_TYPE, body }));
  let part = await read("all");
  expect(part.data.total).toBe("12345678901234567890");
  const items = [...part.data.items];
  while (part.next) {
    part = await home.gateway.next(part.next, { caller: "ada" });
    items.push(...part.data.items);
  }
  expect(items).toEqual(records(20_000));
});

test("a batch stops when its replies fill the caller's share", async () => {
  const { home } = await setUp(() => ({ json: "x".repeat(11 * MEGABYTE) }));
  const { error } = await home.gateway.batch({ ops: times(5, () => ({ tool: "api_get", args: { name: "all" } })) });
  expect(error).toMatchObject({ path: "ops[3]", message: expect.stringContaining("over 32 MB together") });
});

test.each([
  ["known", 3, (text) => text],
  ["unknown", 2, (text) => new Blob([text]).stream()],
])(
  "large bodies of %s length wait for their caller's earlier ones, and another caller's does not",
  async (_, share, toBody) => {
    const held = [];
    let isOpen = false;
    const { send } = await setUp(async ({ url }) => {
      if (!isOpen && url === "/items") await new Promise((release) => held.push(release));
      return { json: {} };
    });
    const version = "2026-07-28";
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": version,
      "io.modelcontextprotocol/clientCapabilities": {},
    };
    const headers = { ...JSON_TYPE, accept: "application/json, text/event-stream", "mcp-protocol-version": version };
    async function add(token, place) {
      const input = { tool: "api_add", args: { text: String(place).repeat(4_000_000) } };
      const body = JSON.stringify({
        jsonrpc: "2.0",
        id: 1,
        method: "tools/call",
        params: { name: "call", arguments: input, _meta },
      });
      const named = { ...headers, "mcp-method": "tools/call", "mcp-name": "call" };
      return (await send("/mcp", { token, method: "POST", headers: named, body: toBody(body), duplex: "half" })).text();
    }
    const own = times(5, (place) => add(AGENT, place));
    await expect.poll(() => held.length, { timeout: 30_000 }).toBeGreaterThan(1);
    const other = add(OPERATOR, 9);
    await expect.poll(() => held.length, { timeout: 30_000 }).toBe(share + 1);
    isOpen = true;
    for (const release of held) release();
    for (const text of await Promise.all([...own, other])) expect(text).toContain("write_id");
  },
);

test("a reply of over a million objects can still be saved to a file", async () => {
  const body = `[${"{},".repeat(1_000_000)}{}]`;
  const { home } = await setUp(() => ({ headers: JSON_TYPE, body }));
  const save_to = join(tempFolder(), "reply.json");
  const result = await home.gateway.call({ tool: "api_get", args: { name: "all" }, save_to }, { allowAnyFile: true });
  expect([result.ok, readFileSync(save_to, "utf8") === body]).toEqual([true, true]);
});

test("large replies that together pass a caller's share all arrive", async () => {
  const body = JSON.stringify({ id: 7, text: "x".repeat(12 * MEGABYTE) });
  const { home } = await setUp(() => ({ headers: { ...JSON_TYPE, connection: "close" }, body }));
  const read = (place) => home.gateway.call({ tool: "api_get", args: { name: `${place}` } }, { pretest: true });
  const results = await Promise.all(times(6, read));
  expect(results.map(({ data }) => data?.text.length)).toEqual(times(6, () => 12 * MEGABYTE));
});

test("replies that stall are refused past their caller's share, and another caller's large reply arrives", async () => {
  const stalled = [];
  const start = `"${"x".repeat(15 * MEGABYTE)}`;
  const { read } = await setUp(({ url }, response) => {
    if (url === "/whole") return { json: records(5000) };
    stalled.push(response);
    response.writeHead(200, JSON_TYPE).write(start);
  });
  const reads = times(5, (place) => read(`stall${place}`));
  const { error } = await Promise.race(reads);
  expect(error).toMatchObject({ code: "RATE_LIMITED", message: expect.stringContaining("share of memory") });
  expect(await read("whole", "length(@)", "bob")).toMatchObject({ data: 5000 });
  for (const response of stalled) response.end('"');
  expect((await Promise.all(reads)).some(({ ok }) => ok)).toBe(true);
});

test("three callers' scripts leave a slot for a fourth's, and a caller's 65th waiting script is refused", async () => {
  const held = [];
  let isOver = false;
  const { home } = await setUp((_, response) => (isOver ? { json: {} } : void held.push(response)));
  const stop = new AbortController();
  const run = (caller, code) => home.gateway.run({ code }, { caller, signal: stop.signal });
  const wait = (caller) => run(caller, 'await call("api_get", { name: "held" })');
  const waiting = ["ada", "ada", "bob", "bob", "cy", "cy"].map(wait);
  await expect.poll(() => held.length, { timeout: 50_000 }).toBeGreaterThanOrEqual(3);
  expect(await run("dee", "return 1")).toMatchObject({ data: 1 });
  const more = times(66, () => wait("ada"));
  expect((await Promise.race(more)).error.code).toBe("RATE_LIMITED");
  isOver = true;
  stop.abort();
  await Promise.all([...waiting, ...more]);
});

test("a large document is indexed in a thread, while other tools are called", async () => {
  const { home, read } = await setUp(() => ({ json: {} }));
  await read("first");
  const operation = (id) => ({ get: { operationId: `get${id}`, summary: "word ".repeat(100), responses: {} } });
  const paths = Object.fromEntries(times(400, (id) => [`/things${id}`, operation(id)]));
  const document = { openapi: "3.0.3", info: { title: "Things" }, servers: [{ url: "https://things.test" }], paths };
  writeFileSync(join(home.paths.catalog, "things.json"), JSON.stringify(document));
  const started = new Promise((resolve) => process.once("worker", resolve));
  const described = home.gateway.describe("things_get399");
  await started;
  expect((await read("second", undefined, "bob")).ok).toBe(true);
  expect((await described).ok).toBe(true);
});
