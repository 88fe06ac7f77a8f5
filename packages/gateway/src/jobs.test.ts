import { serve } from "@toolrail/testing";
import { homeWith } from "@toolrail/testing/home";
import { expect, test } from "vitest";

const id = (name, type = "string") => [{ name, in: "path", required: true, schema: { type } }];
const body = { content: { "application/json": { schema: { properties: { name: { type: "string" } } } } } };
const paths = {
  "/pets": { post: { operationId: "create", requestBody: body } },
  "/pets/{id}": { parameters: id("id", "integer"), get: { operationId: "get" }, delete: { operationId: "delete" } },
  "/tasks/{uid}": { get: { operationId: "getTask", parameters: id("uid", "integer") } },
  "/operations/{name}": { get: { operationId: "getOperation", parameters: id("name") } },
};

/** An API that answers a POST with `accepted`, and each other request with the next of `reports`. */
async function setUp(accepted, reports, policy = {}) {
  let isDeleted = false;
  const api = await serve(({ method }) => {
    if (method === "POST") return accepted;
    if (isDeleted) return { status: 404 };
    isDeleted = method === "DELETE";
    return reports.length > 1 ? reports.shift() : reports[0];
  });
  const { gateway } = homeWith({
    "catalog/api.json": { openapi: "3.0.3", servers: [{ url: api.url }], paths },
    "config.yaml": JSON.stringify({ policy }),
  });
  const create = (more) => gateway.call({ tool: "api_create", args: { name: "Rex" }, ...more });
  return { gateway, create, sent: () => api.requests.map(({ method, url }) => `${method} ${url}`) };
}
const status = (word, more) => ({ json: { status: word, ...more } });
const queued = { status: 202, json: { taskUid: 7, status: "enqueued" } };
const task = { tool: "api_getTask", args: { uid: 7 } };
const operation = { tool: "api_getOperation", args: { name: "x" } };

test("an empty 201 gives the id in its Location, and can be undone", async () => {
  const { gateway, create, sent } = await setUp({ status: 201, headers: { location: "/pets/7" } }, [
    { json: { id: 7, name: "Rex" } },
  ]);
  const result = await create();
  expect(result).toMatchObject({
    data: { id: 7, location: expect.stringMatching(/^http.*\/pets\/7$/) },
    undoable: true,
  });
  expect((await gateway.undo(result.write_id, { confirm: async () => true })).ok).toBe(true);
  expect(sent()).toContain("DELETE /pets/7");
});

test.each([
  ["an id", queued, task],
  ["a nested id", { status: 202, json: { task: { id: 7 } } }, task],
  ["Location", { status: 202, headers: { location: "/tasks/7" } }, task],
  [
    "Operation-Location",
    { status: 202, headers: { location: "/pets/1", "operation-location": "/operations/x" } },
    operation,
  ],
  ["a link", { status: 202, json: { status_url: "/operations/x" } }, operation],
])("a 202 with %s names the tool that reports on its job", async (_, accepted, job) => {
  const { create } = await setUp(accepted, [status("running")]);
  expect((await create()).job).toEqual({ ...job, state: "accepted" });
});

test.each([
  [queued, [status("processing"), status("succeeded")]],
  [{ status: 202, headers: { location: "/tasks/7" } }, [{ status: 202 }, { json: { name: "Rex" } }]],
  [{ json: { name: "operations/x" } }, [{ json: { name: "operations/x" } }, { json: { done: true } }]],
])("wait_seconds polls until the job succeeds: %j", async (accepted, reports) => {
  const data = reports.at(-1).json;
  const { create } = await setUp(accepted, [...reports]);
  expect((await create({ wait_seconds: 60 })).job).toMatchObject({ state: "succeeded", data });
});

test.each([status("failed", { error: { code: "no_index" } }), { json: { done: true, error: { code: "no_index" } } }])(
  "a job that fails is not left as a success: %j",
  async (report) => {
    const { create, gateway } = await setUp(queued, [status("processing"), report]);
    const { error } = await create({ wait_seconds: 60 });
    expect(error).toMatchObject({ code: "UPSTREAM_ERROR", safe_to_retry: false, upstream: report.json });
    expect((await gateway.operator.history({})).data).toMatchObject([{ state: "rejected" }]);
  },
);

test("a job that outlasts the wait can be awaited by its own tool", async () => {
  const { create, gateway } = await setUp(queued, [status("processing"), status("processing"), status("succeeded")]);
  expect(await create({ wait_seconds: 0 })).toMatchObject({
    job: { state: "running" },
    warnings: [expect.stringContaining("not ended")],
  });
  expect((await gateway.call({ ...task, wait_seconds: 60 })).data.status).toBe("succeeded");
});

test("a tool that the policy denies is neither named nor polled", async () => {
  const { create, sent } = await setUp(queued, [status("succeeded")], { deny: "api_getTask" });
  const result = await create({ wait_seconds: 60 });
  expect([result.job, result.warnings]).toEqual([undefined, [expect.stringContaining("no tool was found")]]);
  expect(sent()).not.toContain("GET /tasks/7");
});

test.each([-1, 1e6, "5", Number.NaN])("wait_seconds: %s is refused before anything is sent", async (wait_seconds) => {
  const { create, sent } = await setUp(queued, []);
  expect([(await create({ wait_seconds })).error.path, sent()]).toEqual(["wait_seconds", []]);
});

const inAnHour = () => Math.floor(Date.now() / 1000) + 3600;
test.each([
  { headers: { "x-ratelimit-remaining": "0", "x-ratelimit-reset": inAnHour() } },
  { headers: { "ratelimit-remaining": "0", "ratelimit-reset": 3600 } },
  {
    headers: { "x-rate-limit-reset": inAnHour() * 1000 },
    json: { message: "You have exceeded a secondary rate limit" },
  },
  { json: { error: { errors: [{ reason: "userRateLimitExceeded" }], details: [{ retryDelay: "3600s" }] } } },
])("a rate limit that comes as 403 has its reset time, and frees the key: %j", async (limit) => {
  const answer = { status: 403, ...limit };
  const { create } = await setUp(answer, [{ json: {} }]);
  const { error } = await create({ idempotency_key: "k" });
  expect([error.code, Math.round(error.retry_after_seconds / 3600)]).toEqual(["RATE_LIMITED", 1]);
  Object.assign(answer, { status: 201, json: { id: 1 } });
  expect((await create({ idempotency_key: "k" })).ok).toBe(true);
});

test("a 403 about storage or rights is no rate limit", async () => {
  const headers = { "x-ratelimit-remaining": "9", "x-ratelimit-reset": inAnHour() };
  const { create } = await setUp({ status: 403, headers, json: { reason: "storageQuotaExceeded" } }, [{ json: {} }]);
  expect((await create()).error.code).toBe("UPSTREAM_ERROR");
});
