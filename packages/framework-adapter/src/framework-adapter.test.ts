import { join } from "node:path";
import { serve, tempFolder } from "@toolrail/testing";
import { jsonSchema } from "ai";
import { expect, onTestFinished, test, vi } from "vitest";
import { wrapTools } from "./ai-sdk.ts";
import { openApiGateway, portableTools } from "./index.ts";

const body = (properties) => ({ content: { "application/json": { schema: { type: "object", properties } } } });
const describeApi = (url) => ({
  openapi: "3.0.3",
  servers: [{ url }],
  security: [{ token: [] }],
  components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  paths: {
    "/beds": {
      post: { operationId: "addBed", summary: "Dig a flower bed", requestBody: body({ row: { type: "integer" } }) },
    },
    "/beds/{id}": {
      parameters: [{ name: "id", in: "path", required: true, schema: { type: "integer" } }],
      put: { operationId: "setBed", requestBody: body({ row: { type: "integer" } }) },
      delete: { operationId: "deleteBed" },
    },
  },
});

async function setUp(options = {}, status = () => 200) {
  const { url, requests } = await serve(() => ({ status: status(), json: { id: 1 } }));
  const gateway = await openApiGateway(describeApi(url), { credentials: () => "a-long-test-token", ...options });
  onTestFinished(gateway.close);
  return { gateway, requests, url };
}
const ADD = { tool: "api_addBed", args: { row: 1 } };
const DELETE = { tool: "api_deleteBed", args: { id: 1 } };

test("an object or a path becomes a gateway that searches and calls", async () => {
  const { gateway, requests, url } = await setUp();
  expect((await gateway.search({ query: "dig a bed" })).data[0].name).toBe("api_addBed");
  await gateway.call(ADD);
  expect(requests).toMatchObject([{ url: "/beds", headers: { authorization: "Bearer a-long-test-token" } }]);
  const fromFile = await openApiGateway(join(tempFolder({ "api.json": describeApi(url) }), "api.json"));
  expect((await fromFile.list({})).data).toHaveLength(3);
});

test("a document gets no credential from the environment", async () => {
  vi.stubEnv("API_TOKEN", "a-long-test-token");
  onTestFinished(() => vi.unstubAllEnvs());
  const { gateway, requests } = await setUp({ credentials: undefined });
  expect((await gateway.call(ADD)).error).toMatchObject({ code: "TOOL_DISABLED", message: /API_TOKEN/ });
  expect(requests).toEqual([]);
});

test.for([
  [{ title: "no" }, {}, /OpenAPI|openapi/],
  [describeApi("http://127.0.0.1"), { namespace: "My API" }, /lower-case/],
  [describeApi("http://127.0.0.1"), { baseURL: "x" }, /baseUrl/],
  [describeApi("http://127.0.0.1"), { policy: { readonly: true } }, /read_only/],
  [describeApi("http://127.0.0.1"), { schemaFile: { tools: { addBed: { efect: "destructive" } } } }, /efect/],
])("a bad document or option is refused at once: %#", async ([document, options, message]) => {
  await expect(openApiGateway(document, options)).rejects.toThrow(message);
});

test("needsApproval sends and queues nothing, and sees into a batch", async () => {
  const onEvent = vi.fn();
  const { gateway, requests } = await setUp({ onEvent });
  expect(await gateway.needsApproval({ call: ADD })).toEqual({ ok: true });
  const { data } = await gateway.needsApproval({ batch: { ops: [ADD, DELETE], allow_irreversible: true } });
  expect(data.calls).toMatchObject([ADD, DELETE]);
  expect([requests, onEvent.mock.calls, (await gateway.operator.waiting({})).data]).toEqual([[], [], []]);
});

test("needsApproval does not undo a write that needs nobody", async () => {
  const undo = { tool: "deleteBed", args: { id: { $from: "$result.id" } } };
  const { gateway, requests } = await setUp({ schemaFile: { tools: { addBed: { undo } } } });
  const { write_id } = await gateway.call(ADD);
  for (const request of [write_id, { since: "10m" }])
    expect(await gateway.needsApproval({ undo: request })).toEqual({ ok: true });
  expect(requests.map(({ method }) => method)).toEqual(["POST"]);
  expect(await gateway.undo(write_id)).toMatchObject({ ok: true });
});

test("in a job, a state can be set back, a refused write tried again, and spelling does not matter", async () => {
  let status = 422;
  const { gateway, requests } = await setUp({}, () => status);
  const job = { id: "job", seen: [] };
  await gateway.call(ADD, { job });
  status = 200;
  expect(await gateway.call(ADD, { job })).toMatchObject({ replayed: false });
  expect(await gateway.call({ ...ADD, args: '{"row": 1}' }, { job })).toMatchObject({ replayed: true });
  for (const seen of [[], []])
    for (const row of [1, 2, 1])
      seen.push(
        (await gateway.call({ tool: "api_setBed", args: { id: 1, row } }, { job: { id: "job", seen } })).write_id,
      );
  expect(requests.map(({ method }) => method)).toEqual(["POST", "POST", "PUT", "PUT", "PUT"]);
});

test("a selection is offered under its own names, with keys and approvals", async () => {
  const { gateway, requests } = await setUp();
  const tools = await portableTools(gateway, { direct: true, selection: ["api_addBed", "api_deleteBed"] });
  expect(tools.map(({ name }) => name).slice(0, 2)).toEqual(["api_addBed", "api_deleteBed"]);
  for (const key of ["a", "b"]) await tools[0].run({ row: 1, idempotency_key: key }, { job: "job" });
  expect(await tools[1].needsApproval({ id: 1 }, { job: "job" })).toEqual({ calls: [DELETE] });
  expect((await tools[1].run({ id: 1 }, { job: "job" })).error.code).toBe("CONFIRMATION_REQUIRED");
  expect(requests).toHaveLength(1);
});

test.for(["", "x".repeat(58)])("wrapped tools can create, delete and create again: %#", async (prefix) => {
  const [add, remove] = [`${prefix}add`, `${prefix}remove`];
  const made = [];
  const own = (name) => ({
    inputSchema: jsonSchema({ type: "object", properties: {} }),
    execute: () => made.push(name),
  });
  const effects = { [add]: "write", [remove]: "destructive" };
  const tools = wrapTools({ [add]: own(add), [remove]: own(remove) }, { job: `job ${prefix}`, effects });
  const approval = [
    { type: "tool-approval-request", toolCallId: "now", approvalId: "a" },
    { type: "tool-approval-response", approvalId: "a", approved: true },
  ];
  for (const results of [[], []])
    for (const name of [add, remove, add]) {
      const messages = [{ content: results }, { content: approval }];
      results.push({
        type: "tool-result",
        output: { value: await tools[name].execute({}, { toolCallId: "now", messages }) },
      });
    }
  expect(made).toEqual([add, remove, add]);
});

test("a missing job or a misspelt tool is refused", () => {
  expect(() => wrapTools({}, { effects: {} })).toThrow("options.job");
  expect(() => wrapTools({}, { job: "job", effects: { order: "write" } })).toThrow("not among the tools");
});

test("a document with no operations or no server gets advice that names no CLI option", async () => {
  await expect(openApiGateway({ openapi: "3.0.3", paths: {} })).rejects.toThrow(/no operations under paths$/);
  const gateway = await openApiGateway({ ...describeApi("/"), security: [] });
  const { error } = await gateway.call(ADD);
  expect(error.next_step).toContain("base URL");
  expect(error.next_step).not.toContain("--");
});

test("with no CLI, advice names no command", async () => {
  const { gateway } = await setUp({}, () => 504);
  const errors = [(await gateway.call(ADD)).error, (await gateway.call(DELETE)).error];
  expect(errors.map(({ code }) => code)).toEqual(["OUTCOME_UNKNOWN", "CONFIRMATION_REQUIRED"]);
  expect(JSON.stringify(errors)).not.toContain("toolrail ");
});
