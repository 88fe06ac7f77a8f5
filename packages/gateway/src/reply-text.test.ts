import { inspect } from "node:util";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { serve, tempFolder } from "@toolrail/testing";
import { createMcpServer, openHome } from "@toolrail/testing/home";
import { expect, onTestFinished, test } from "vitest";

const TOKEN = "the-secret-token-of-notes";

/** Returns a function that has the API answer with a body, and gives the text that an MCP client gets for it. */
async function setUp(options, tool = {}, wrap = (gateway) => gateway) {
  let body;
  const api = await serve(() => ({ status: 200, headers: { "content-type": "application/json" }, body }));
  const tools = { get: { description: "Get the note", method: "GET", path: "/note", ...tool } };
  const file = { namespace: "notes", base_url: api.url, auth: { type: "bearer", env: "TOKEN" }, tools };
  const home = openHome({ folder: tempFolder({ "catalog/notes.json": file }), env: { TOKEN }, ...options });
  onTestFinished(home.close);
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "test", version: "1" });
  await createMcpServer(wrap(home.gateway)).connect(theirs);
  await client.connect(ours);
  onTestFinished(() => client.close());
  return async (reply, request) => {
    body = reply;
    const { content } = await client.callTool({ name: "read", arguments: { tool: "notes_get", ...request } });
    return content[0].text;
  };
}

test("a reply is passed on as it was written, unless it has to be changed or would cost more tokens", async () => {
  const read = await setUp({ keepReplyText: true });
  for (const [body, data, request] of [
    ['{"price":1.50,"note":"$& é \\"x\\""}\n', '{"price":1.50,"note":"$& é \\"x\\""}'],
    ['{"price":1.50,"id":12345678901234567890}', '{"price":1.5,"id":"12345678901234567890"}'],
    [`{"price":1.50,"echo":"${TOKEN}"}`, '{"price":1.5,"echo":"[masked]"}'],
    [`{"echo":"${TOKEN}","echo":1}`, '{"echo":1}'],
    ['{"price": 1.50}', '{"price":1.5}'],
    ['{\n"price":1.50}', '{"price":1.5}'],
    ['{"url":"\\/caf\\u00e9"}', '{"url":"/café"}'],
    ['{"price":1.50,"other":2}', '{"price":1.5}', { select: "{price:price}" }],
  ]) {
    expect(await read(body, request)).toBe(`{"ok":true,"status":200,"data":${data}}`);
  }
  // It has fewer characters than a result may have bytes.
  expect(JSON.parse(await read(JSON.stringify(["é".repeat(20_000)]))).truncated.parts).toBe(2);
});

test("by default, middleware can change a reply in place", async () => {
  const redact = async (_, next) => {
    const result = await next();
    delete result.data.salary;
    return result;
  };
  const read = await setUp({ middleware: [redact] });
  expect(JSON.parse(await read('{"name":"Ada","salary":9}')).data).toEqual({ name: "Ada" });
});

const ROWS = Array.from({ length: 3000 }, (_, id) => ({ id, data: 'a\n"é"\u2028$&', truncated: { part: id } }));

test("the stored parts of a reply hold all of it", async () => {
  const read = await setUp({ keepReplyText: true });
  const parts = [JSON.parse(await read(JSON.stringify(ROWS)))];
  while (parts.at(-1).next) parts.push(JSON.parse(await read("", { next: parts.at(-1).next })));
  expect(parts.flatMap(({ data }) => data)).toEqual(ROWS);
  expect(Object.keys(parts[1])).toEqual(["ok", "data", "truncated", "next"]);
});

test.each([
  ["changes in place", (result) => result.data.splice(0, Number.POSITIVE_INFINITY, "hidden")],
  ["replaces", (result) => Object.assign(result, { data: ["hidden"] })],
])("the data of a stored part that a program %s is sent as changed", async (_, change) => {
  let printed;
  const read = await setUp({}, {}, (gateway) => ({
    ...gateway,
    async next(token, context) {
      const result = await gateway.next(token, context);
      change(result);
      printed = inspect(result);
      return result;
    },
  }));
  const { next } = JSON.parse(await read(JSON.stringify(ROWS)));
  expect(JSON.parse(await read("", { next })).data).toEqual(["hidden"]);
  expect(printed).toContain("data: [ 'hidden' ]");
});

test("a tool whose replies stop matching its output is noticed within ten, and then warned of each time", async () => {
  const read = await setUp({}, { output: { type: "object", required: ["name"] } });
  for (let count = 0; count < 25; count++) expect(await read('{"name":"Ada"}')).not.toContain("warnings");
  const warned = [];
  for (let count = 0; count < 12; count++) warned.push((await read('{"title":"Ada"}')).includes("name is required"));
  expect(warned.slice(-3)).toEqual([true, true, true]);
});
