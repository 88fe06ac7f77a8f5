import { EventEmitter, once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { openHome } from "@toolrail/home";
import { documentSource, loadSchemaFile } from "@toolrail/schema-core";
import { executorContract, sourceContract } from "@toolrail/schema-core/contract";
import { serve, tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { rpcAdapter } from "./adapter.ts";
import { createRpcExecutor } from "./executor.ts";

const secret = "a-token-for-the-counter";
const credentials = () => secret;
const rpcSource = documentSource((document) => loadSchemaFile(document, [rpcAdapter]));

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
    "counter.yaml": `{ namespace: counter, json_rpc: methods.yaml, base_url: "${url}", auth: { type: bearer, env: COUNTER_TOKEN } }`,
    "methods.yaml": `
url: ${url}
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

function openWithAdapter(folder = tempFolder()) {
  const home = openHome({ folder, env: { COUNTER_TOKEN: secret }, adapters: [rpcAdapter] });
  onTestFinished(home.close);
  return home;
}

test("once added to a home, its tools are searched, checked, keyed and guarded", async () => {
  const { folder } = await setUp();
  const { add, gateway } = openWithAdapter();
  const added = await add(join(folder, "methods.yaml"), { namespace: "counter", authEnv: "COUNTER_TOKEN" });
  expect(added.data).toMatchObject({ tools: 3, credentials: [{ variable: "COUNTER_TOKEN", is_set: true }] });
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

test("a refresh brings new methods, holds a lowered effect, and keeps the URL", async () => {
  const file = join((await setUp()).folder, "methods.yaml");
  const home = openWithAdapter();
  await home.add(file);
  writeFileSync(
    file,
    "url: http://127.0.0.1:1\nmethods: { add: { description: Add, effect: read }, whoami: { description: Show the caller, effect: read }, reset: { description: Reset } }",
  );

  expect((await home.refresh("rpc")).data.namespaces).toMatchObject([
    { added: ["rpc_reset"], removed: ["rpc_hang"], held: [{ tool: "rpc_add", reasons: ["lowered_effect"] }] },
  ]);
  expect((await home.gateway.call({ tool: "rpc_add" })).ok).toBe(true);
});

test("a program that lacks the adapter can share the home, and is told of the key", async () => {
  const home = openWithAdapter();
  await home.add(join((await setUp()).folder, "methods.yaml"));
  const plain = openHome({ folder: home.paths.root, env: {} });
  onTestFinished(plain.close);
  expect((await plain.check()).error.message).toContain("json_rpc is not a known key");
  expect((await home.check()).data).toMatchObject({ tools: 3, problems: [] });
});

test("a bad method is reported by its line, and the rest load", async () => {
  const folder = tempFolder({
    "counter.yaml": "namespace: counter\njson_rpc: methods.yaml\nbase_url: http://127.0.0.1",
    "methods.yaml": "methods:\n  bad: { descripton: x }\n  good: { description: x }",
  });
  expect(await rpcSource.load(join(folder, "counter.yaml"))).toMatchObject({
    tools: [{ name: "counter_good" }],
    problems: [{ line: 2, message: expect.stringContaining("did you mean description?") }],
  });
});
