import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve, tempFolder } from "@toolrail/testing";
import { openHome } from "@toolrail/testing/home";
import { expect, onTestFinished, test, vi } from "vitest";

test("a pretest passes the repeat guard, and gets the whole reply without storing any of it", async () => {
  const rows = Array.from({ length: 5000 }, (_, id) => ({ id, name: "row" }));
  const { url, requests } = await serve((request) => (request.url === "/rows" ? { json: rows } : { status: 404 }));
  const tool = (path) => ({ description: "Read", method: "GET", path });
  const folder = tempFolder({
    "catalog/t.json": { namespace: "t", base_url: url, tools: { rows: tool("/rows"), gone: tool("/gone") } },
  });
  const { gateway, close } = openHome({ folder, env: {} });
  onTestFinished(close);

  for (const _ of [1, 2, 3]) await gateway.call({ tool: "t_gone" });
  expect((await gateway.call({ tool: "t_gone" })).error.code).toBe("REPEATED_FAILURE");
  expect((await gateway.call({ tool: "t_gone" }, { pretest: true })).error.status).toBe(404);
  expect(requests).toHaveLength(4);

  const whole = await gateway.call({ tool: "t_rows" }, { pretest: true });
  expect(whole).toEqual({ ok: true, status: 200, media_type: "application/json", data: rows });
  expect(existsSync(join(folder, "data/continuations.db"))).toBe(false);
});

const read = (path, description) => ({ description, method: "GET", path });
const TOOLS = {
  broken: read("/broken", "Weather forecast"),
  good: read("/good", "Weather forecast for the coming week"),
  poor: read("/poor", "TODO"),
  create: {
    description: "Order a thermometer",
    method: "POST",
    path: "/orders",
    undo: { tool: "remove", args: { id: { $from: "$result.id" } } },
  },
  remove: {
    description: "Cancel an order",
    method: "DELETE",
    path: "/orders/{id}",
    params: { id: { type: "string" } },
  },
};

async function setUp(policy = {}) {
  const { url } = await serve((request) => (request.url === "/broken" ? { status: 404 } : { json: { id: "1" } }));
  const file = (tools) => JSON.stringify({ namespace: "t", base_url: url, tools });
  const folder = tempFolder({ "catalog/t.json": file(TOOLS), "config.yaml": { policy } });
  const home = openHome({ folder, env: {} });
  onTestFinished(home.close);
  return {
    ...home,
    folder,
    grade: () => home.grade("t", { requests_per_second: 1000 }),
    write: (tools) => writeFileSync(join(folder, "catalog/t.json"), file(tools)),
    refusal: async (tool) => (await home.gateway.call({ tool })).error?.message,
  };
}

test("search and list show grades, and put failed tools lower", async () => {
  const { gateway, grade, folder } = await setUp();
  const shown = async (result) => (await result).data.map(({ name, grade }) => `${name} ${grade}`);
  const search = (limit) => shown(gateway.search({ query: "weather forecast", limit }));
  expect(await search(1)).toEqual(["t_broken ungraded"]);
  expect(existsSync(join(folder, "data/grades.db"))).toBe(false);

  await grade();
  expect(await search(1)).toEqual(["t_good B"]);
  expect(await search(2)).toEqual(["t_good B", "t_broken F"]);
  const first = await gateway.list({ limit: 3 });
  expect(await shown(first)).toEqual(["t_create ungraded", "t_good B", "t_broken F"]);
  expect(await shown(gateway.next(first.next))).toEqual(["t_poor C", "t_remove ungraded"]);
  expect((await gateway.describe("t_good")).data.grade).toBe("B");
});

test("min_grade disables what is below it or ungraded, but neither grading nor undo", async () => {
  const { gateway, grade, refusal } = await setUp({ min_grade: "b", allow_ungraded: ["t_create", "t_broken"] });
  expect(await refusal("t_good")).toBe("t_good is disabled: it is ungraded, and the policy's min_grade is B");
  await grade();
  expect(await refusal("t_good")).toBeUndefined();
  expect(await refusal("t_poor")).toContain("its grade is C");
  expect(await refusal("t_broken")).toContain("its grade is F");
  expect((await gateway.batch({ ops: [{ tool: "t_good" }, { tool: "t_poor" }] })).error.code).toBe("TOOL_DISABLED");
  const { data } = await gateway.list({});
  expect(data.filter(({ disabled }) => disabled).map(({ name }) => name)).toEqual(["t_poor", "t_remove", "t_broken"]);

  const { write_id } = await gateway.call({ tool: "t_create" });
  expect((await gateway.undo(write_id)).ok).toBe(true);
});

test("a grade stops counting when its tool changes, or with age", async () => {
  const { gateway, grade, refusal, write } = await setUp({ min_grade: "C" });
  await grade();
  write({ ...TOOLS, good: read("/broken", TOOLS.good.description) });
  expect((await gateway.describe("t_good")).data).toMatchObject({ grade: "ungraded", stale: "changed" });
  expect(await refusal("t_good")).toContain("it has changed since it was graded");
  expect(await refusal("t_poor")).toBeUndefined();

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 31 * 24 * 3600 * 1000 });
  onTestFinished(() => vi.useRealTimers());
  expect(await refusal("t_poor")).toContain("its grade is too old");
  const { data } = await gateway.operator.grades({ namespace: "t" });
  expect(data.map(({ stale }) => stale)).toEqual(["aged", "aged", "changed", "aged", "aged"]);
});

test("a task's grade stops counting when the tool of one of its steps changes", async () => {
  const { gateway, grade, write } = await setUp();
  const week = { description: "Plan the week by the weather", steps: [{ tool: "good" }] };
  write({ ...TOOLS, week });
  await grade();
  expect((await gateway.describe("t_week")).data.grade).toBe("B");
  write({ ...TOOLS, week, good: read("/broken", TOOLS.good.description) });
  expect((await gateway.describe("t_week")).data).toMatchObject({ grade: "ungraded", stale: "changed" });
});
