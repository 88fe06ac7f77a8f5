import { join } from "node:path";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { checkArguments, documentSource, loadSchemaFile } from "@toolrail/schema-core";
import { executorContract, sourceContract } from "@toolrail/schema-core/contract";
import { httpUpstream, serve, stdioUpstream, tempFolder } from "@toolrail/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { mcpAdapter } from "./adapter.ts";
import { createMcpExecutor, listTools, loadListing } from "./source.ts";

const secret = "s3cret-of-the-server";
const access = { credentials: () => secret, env: () => ({}) };
const source = documentSource((document) =>
  loadSchemaFile(document, [
    { ...mcpAdapter, importer: async (file, service) => loadListing(await listTools(service, access), service, file) },
  ]),
);
const text = (said) => ({ content: [{ type: "text", text: said }] });
const soon = (check) => vi.waitFor(check, { timeout: 15_000 });

/** Resolves if `holds` comes true during the running test. */
function whenever(holds) {
  return new Promise((resolve) => {
    const polling = setInterval(() => holds() && resolve(), 20);
    onTestFinished(() => clearInterval(polling));
  });
}

/** Tools by name, with an executor, and the cases of the contract. */
function using(settings, names = ["env", "fail", "hang", "crash"]) {
  const listing = { name: "", tools: names.map((name) => ({ name })) };
  const { tools } = loadListing(listing, { namespace: "up", ...settings }, "");
  const [env, fail, hang, crash] = tools.map((tool) => [tool, {}]);
  const executor = createMcpExecutor(access);
  onTestFinished(executor.close);
  return { executor, secret, succeeds: env, echoes: env, isRefused: fail, hangs: hang, crashes: crash };
}

function overStdio() {
  const upstream = stdioUpstream();
  const { command, args } = upstream;
  return { upstream, ...using({ mcp: { command, args, cwd: "/", env: { KEY: { $env: "UP_KEY" }, MODE: "quiet" } } }) };
}

async function overHttp(settings = {}) {
  const upstream = await httpUpstream({
    "tools/list": () => ({ tools: [{ name: "a.b", inputSchema: { type: "object" } }] }),
    "tools/call": ({ name }, { headers, body }) =>
      ({ env: text(`{"key":"${headers.authorization}","sent":${body}}`), fail: { ...text("No"), isError: true } })[
        name
      ],
  });
  return { upstream, ...using({ mcp: { url: upstream.url }, auth: [{ type: "bearer", env: "UP_KEY" }], ...settings }) };
}

async function fileFor({ url }) {
  return join(tempFolder({ "up.yaml": `namespace: up\nmcp: { url: "${url}" }` }), "up.yaml");
}

test("a result that reports a failure without isError is a failure", async () => {
  const upstream = { ok: false, error: "no_access" };
  const { url } = await httpUpstream({ "tools/call": () => text(JSON.stringify(upstream)) });
  const { executor, succeeds } = using({ mcp: { url } });
  expect(await executor.execute(...succeeds)).toMatchObject({ delivery: "refused", error: { upstream } });
});

describe("the source", () => {
  const contract = sourceContract(async () => ({ source, file: await fileFor((await overHttp()).upstream) }));
  for (const [name, check] of Object.entries(contract)) test(name, check);

  test.each([
    ["to the last page", (page) => (page < 3 ? `${page + 1}` : undefined), 4, undefined],
    ["until one repeats", (page) => `${(page % 2) + 1}`, 3, "repeated a cursor"],
    ["up to a cap", (page) => `${page + 1}`, 200, "over 200 pages"],
  ])("follows cursors %s", async (_, next, count, warning) => {
    const list = ({ cursor = 0 }) => ({ tools: [{ name: `t${cursor}` }], nextCursor: next(Number(cursor)) });
    const { tools, problems } = await source.load(await fileFor(await httpUpstream({ "tools/list": list })));
    expect(tools).toHaveLength(count);
    expect(problems).toMatchObject(warning ? [{ message: expect.stringContaining(warning) }] : []);
  });

  const load = (tools, more = {}) =>
    loadListing({ name: "", tools }, { namespace: "up", mcp: { url: "http://127.0.0.1:1" }, ...more }, "");

  test("uses hints only when they are trusted", () => {
    const hints = [{ readOnlyHint: true }, { destructiveHint: false }, {}, undefined];
    const listed = hints.map((annotations, index) => ({ name: `t${index}`, annotations }));
    const effects = (more) => load(listed, more).tools.map(({ effect }) => effect);
    expect(effects({})).toEqual(Array(4).fill("destructive"));
    expect(effects({ trust_hints: true })).toEqual(["read", "write", "destructive", "destructive"]);
  });

  test("checks arguments through references and older drafts", () => {
    const properties = {
      size: { type: "number", minimum: 0, exclusiveMinimum: true },
      same: { $ref: "#/definitions/Args/properties/size" },
      pair: { type: "array", items: [{ type: "boolean" }] },
      child: { $ref: "#" },
      far: { $ref: "other.json" },
    };
    const inputSchema = { $ref: "#/definitions/Args", definitions: { Args: { type: "object", properties } } };
    const [tool] = load([{ name: "a", inputSchema }]).tools;
    const errorPath = (args) => checkArguments(tool, args).error?.path;
    expect(Object.keys(tool.input.properties)).toEqual(Object.keys(properties));
    expect(checkArguments(tool, { size: 1, same: 2, pair: [true, 1], child: { size: 1 }, far: 1 }).ok).toBe(true);
    expect([{ same: 0 }, { pair: [{}] }, { child: { size: -1 } }].map(errorPath)).toEqual([
      "same",
      "pair[0]",
      "child.size",
    ]);
  });
});

describe("a child", () => {
  const contract = executorContract(async () => {
    const cases = overStdio();
    return { ...cases, hangReceived: whenever(() => cases.upstream.log().includes("hang")) };
  });
  for (const [name, check] of Object.entries(contract)) test(name, check);

  test("gets only its own variables, is shared, is restarted after a crash, and ends with all that it started", async () => {
    vi.stubEnv("ANOTHER_KEY", "not for it");
    onTestFinished(() => vi.unstubAllEnvs());
    const { executor, upstream, succeeds, crashes } = overStdio();
    const [{ data }] = await Promise.all([executor.execute(...succeeds), executor.execute(...succeeds)]);
    expect(data).toMatchObject({ MODE: "quiet", PATH: process.env.PATH });
    expect(data).not.toHaveProperty("ANOTHER_KEY");
    expect(upstream.running()).toHaveLength(2);

    expect(await executor.execute(...crashes)).toMatchObject({ delivery: "unknown", error: { safe_to_retry: false } });
    expect((await executor.execute(...succeeds)).ok).toBe(true);
    expect([upstream.starts().length, upstream.running().length]).toEqual([2, 2]);
    await executor.close();
    expect(upstream.running()).toEqual([]);
  });

  test("that cannot start has been sent nothing", async () => {
    const { executor, succeeds } = using({ mcp: { command: "/no/such/program", args: [], env: {}, cwd: "/" } });
    const error = { message: expect.stringContaining("was not found"), safe_to_retry: true };
    expect(await executor.execute(...succeeds)).toMatchObject({ delivery: "not_sent", error });
  });
});

describe("an endpoint", () => {
  const contract = executorContract(async () => {
    const cases = await overHttp();
    return { ...cases, hangReceived: whenever(() => cases.upstream.sent("tools/call").length > 0) };
  });
  for (const [name, check] of Object.entries(contract)) test(name, check);

  test("that has lost the session gets a new one, and the call once more", async () => {
    const { executor, upstream, succeeds } = await overHttp();
    await executor.execute(...succeeds);
    upstream.sessions.clear();
    expect((await executor.execute(...succeeds)).ok).toBe(true);
    expect([upstream.sent("initialize").length, upstream.sent("tools/call").length]).toEqual([2, 3]);

    // From here on, each session lasts only for its handshake.
    upstream.sessions.clear();
    upstream.sessions.has = (session) => upstream.sessions.delete(session);
    expect(await executor.execute(...succeeds)).toMatchObject({ delivery: "refused", error: { status: 404 } });
    expect(upstream.sent("tools/call")).toHaveLength(5);
  });

  test.each(["stateless", "reject"])("works on the official SDK, with older clients set to %s", async (legacy) => {
    const handler = createMcpHandler(
      () => {
        const server = new McpServer({ name: "real", version: "1" });
        server.registerTool("env", {}, () => text("[1]"));
        return server;
      },
      { legacy },
    );
    const { url } = await serve(async ({ method, headers, body }) => {
      const response = await handler.fetch(new Request(url, { method, headers, body: body || undefined }));
      return { status: response.status, headers: Object.fromEntries(response.headers), body: await response.text() };
    });
    const { executor, succeeds } = using({ mcp: { url } });
    expect(await executor.execute(...succeeds)).toMatchObject({ data: [1] });
  });

  test("is not sent a timed-out write again", async () => {
    const { executor, upstream, hangs, succeeds } = await overHttp();
    await executor.execute(...succeeds);
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => vi.useRealTimers());
    const pending = executor.execute(...hangs);
    await soon(() => expect(upstream.sent("tools/call")).toHaveLength(2));
    vi.advanceTimersByTime(60_000);
    expect(await pending).toMatchObject({ delivery: "unknown", error: { code: "TIMEOUT", safe_to_retry: false } });
    expect(upstream.sent("tools/call")).toHaveLength(2);
  });

  test("gets and gives big integers exactly", async () => {
    const { executor, upstream, succeeds } = await overHttp();
    const { data } = await executor.execute(succeeds[0], { id: 9007199254740993n });
    expect(upstream.sent("tools/call")[0].body).toContain('"id":9007199254740993');
    expect(data.sent.params.arguments).toEqual({ id: "9007199254740993" });
  });

  test("cannot redirect a key to another origin", async () => {
    const other = await serve();
    const { url } = await serve(() => ({ status: 307, headers: { location: other.url } }));
    const { executor, succeeds } = await overHttp({ mcp: { url } });
    expect(await executor.execute(...succeeds)).toMatchObject({ delivery: "not_sent" });
    expect(other.requests).toEqual([]);
  });
});

test("each call is sent with its own credentials, in place of the executor's", async () => {
  const sent = [];
  const { url } = await httpUpstream({
    "tools/call": (_, { headers }) => text(String(sent.push(headers.authorization))),
  });
  const { executor, succeeds } = using({ mcp: { url }, auth: [{ type: "bearer", env: "UP_KEY" }] });
  for (const token of ["token-of-al", "token-of-bo"]) await executor.execute(...succeeds, { credentials: () => token });
  expect(sent).toEqual(["Bearer token-of-al", "Bearer token-of-bo"]);
});
