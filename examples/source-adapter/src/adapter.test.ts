import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { createGateway } from "@toolrail/gateway";
import { openIndex } from "@toolrail/index";
import { executorContract, sourceContract } from "@toolrail/schema-core/contract";
import { serve, tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { createRpcExecutor } from "./executor.ts";
import { rpcSource } from "./source.ts";

const secret = "a-token-for-the-counter";
const credentials = () => secret;

async function setUp() {
  const heard = new EventEmitter();
  let total = 0;
  const { url } = await serve(({ body, headers }) => {
    const { method, params } = JSON.parse(body);
    if (method === "hang") return void heard.emit("hang");
    if (method === "whoami") return { json: { result: headers.authorization } };
    if (params.amount > 100) return { status: 401, body: "Not that much" };
    if (params.amount < 0) return { json: { error: { code: -32602, message: "It only goes up" } } };
    total += params.amount;
    return { json: { result: { total } } };
  });
  const folder = tempFolder({
    "counter.yaml": `
namespace: counter
url: ${url}
token_env: COUNTER_TOKEN
methods:
  add: { description: Add to the counter, effect: write, params: { amount: { type: integer } } }
  whoami: { description: Show the caller, effect: read }
  hang: { description: Never answer }`,
  });
  const file = join(folder, "counter.yaml");
  const [add, whoami, hang] = (await rpcSource.load(file)).tools;
  return {
    folder,
    file,
    source: rpcSource,
    executor: createRpcExecutor(credentials),
    succeeds: [add, { amount: 1 }],
    isRefused: [add, { amount: -1 }],
    hangs: [hang, {}],
    hangReceived: once(heard, "hang"),
    echoes: [whoami, {}],
    secret,
  };
}

for (const [name, check] of Object.entries({ ...sourceContract(setUp), ...executorContract(setUp) })) test(name, check);

test("through a gateway, its tools are searched, checked, keyed and guarded", async () => {
  const { folder, executor } = await setUp();
  const catalog = openIndex({ cacheFolder: tempFolder(), folders: () => [folder], source: rpcSource });
  onTestFinished(() => catalog.close());
  const gateway = createGateway({ catalog, executors: { "json-rpc": executor }, credentials });
  const tool = "counter_add";

  expect((await gateway.search({ query: "add to the counter" })).data[0].name).toBe(tool);
  expect((await gateway.call({ tool, args: {} })).error.path).toBe("amount");
  const keyed = { tool, args: { amount: 2 }, idempotency_key: "once" };
  await gateway.call(keyed);
  expect(await gateway.call(keyed)).toMatchObject({ data: { total: 2 }, replayed: true });
  expect((await gateway.call({ tool, args: { amount: 101 } })).error).toMatchObject({
    status: 401,
    upstream: "Not that much",
  });
  expect((await gateway.call({ tool: "counter_hang" })).error.code).toBe("CONFIRMATION_REQUIRED");
});

test("a bad method is reported by its line, and the rest load", async () => {
  const head = "namespace: counter\nurl: http://127.0.0.1\ntoken_env: COUNTER_TOKEN\nmethods:";
  const folder = tempFolder({ "counter.yaml": `${head}\n  bad: { descripton: x }\n  good: { description: x }` });
  expect(await rpcSource.load(join(folder, "counter.yaml"))).toMatchObject({
    tools: [{ name: "counter_good" }],
    problems: [{ line: 5, message: expect.stringContaining("did you mean description?") }],
  });
});
