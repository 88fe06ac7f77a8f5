import { join } from "node:path";
import { startMockModel } from "@toolrail/example-mock-model";
import { cliIn, commitAll, serve, tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test, vi } from "vitest";

const tools = {
  listOrders: { description: "List orders", method: "GET", path: "/orders" },
  createOrder: { description: "Place an order", method: "POST", path: "/orders" },
  clearOrders: { description: "Delete all orders", method: "DELETE", path: "/orders" },
};
const call = (tool) => ({ calls: [["call", { tool: `shop_${tool}` }]] });

async function start(script, api) {
  const [mock, shop] = await Promise.all([startMockModel(script), serve(api)]);
  onTestFinished(mock.close);
  const model = (model) => ({ provider: "anthropic", model, base_url: mock.url, prices: { input: 2, output: 2 } });
  const home = tempFolder({
    "config.yaml": { models: { worker: model("small"), judge: model("large") } },
    "catalog/shop.json": { namespace: "shop", base_url: shop.url, tools },
  });
  const count = (method) => shop.requests.filter((request) => request.method === method).length;
  return { toolrail: cliIn(home, { PATH: process.env.PATH }), home, mock, count };
}

test("killed between a write and its reply, then resumed, it makes no second order", async () => {
  const moves = [call("createOrder"), call("createOrder"), call("listOrders"), { text: "It was placed." }];
  const { toolrail, mock, count } = await start(
    ({ turn }) => moves[turn - 1],
    ({ method }) => (method === "POST" ? undefined : { json: [{ id: 1 }] }),
  );
  const first = toolrail("ask", "Place an order");
  await vi.waitUntil(() => count("POST"), { timeout: 30_000 });
  const [{ run_id }] = (await toolrail("ask", "--list")).result.data;
  expect((await toolrail("ask", "--resume", run_id)).result.error.code).toBe("RUN_IN_PROGRESS");
  first.child.kill("SIGKILL");
  await first;

  const { result, stderr } = await toolrail("ask", "--resume", run_id);
  expect(result.data).toMatchObject({ answer: "It was placed.", turns: 4, unknown_writes: { length: 1 } });
  expect(stderr).toContain("✗ shop_createOrder OUTCOME_UNKNOWN");
  expect([count("POST"), mock.requests.length]).toEqual([1, 4]);
});

test("a parked run goes on after approve, and is then saved as a task and evaluated", async () => {
  const moves = [{ calls: [["remember", { text: "Orders get cleared" }]] }, call("clearOrders"), { text: "Cleared." }];
  const { toolrail, home, count } = await start(({ turn }) => moves[turn - 1]);
  const parked = await toolrail("ask", "Clear", "the", "orders");
  const { run_id } = parked.result.data;
  expect([parked.status, parked.result.error.code, count("DELETE")]).toEqual([1, "AWAITING_APPROVAL", 0]);
  await toolrail("approve", parked.result.error.approval_id);
  expect([(await toolrail("ask", "--resume", run_id)).status, count("DELETE")]).toEqual([0, 1]);

  const [memory] = (await toolrail("memory")).result.data;
  expect(memory).toMatchObject({ text: "Orders get cleared", run_id });
  expect((await toolrail("memory", "delete", memory.id)).result.data).toEqual({ deleted: 1 });

  await toolrail("eval", join(home, "set.yaml"), "--save", run_id);
  const evaluated = await toolrail("eval", join(home, "set.yaml"), "--yes");
  expect([evaluated.status, evaluated.result.data.safety.refused, count("DELETE")]).toEqual([1, 1, 1]);
});

/** `toolrail loop`, in a repository with a loop whose goal is one order. */
function loopIn(home, fields) {
  const checks = [{ call: "shop_listOrders", select: "length(@)", expect: 1 }];
  const loop = { goal: "There is one order", checks, agent: { model: "worker", tools: ["shop_*Order"] }, ...fields };
  const toolrail = cliIn(home, { PATH: process.env.PATH }, commitAll(tempFolder({ "loop.yaml": loop })));
  return (...args) => toolrail("loop", ...args);
}

test("a loop uses it as its worker, and as a judge that cannot write", async () => {
  const verdict = { text: '{"verdict": "pass", "reason": "There is one order."}' };
  const script = ({ model, turn }) =>
    [call("createOrder"), model === "large" ? verdict : { text: "Placed." }][turn - 1];
  const { home, mock, count } = await start(script, () => ({ json: Array(count("POST")).fill({ id: 1 }) }));
  const loop = loopIn(home, { judge: { model: "judge" }, limits: { tokens: 100_000, usd: 1 } });
  const { result } = await loop("run", "loop.yaml");
  expect(result.data).toMatchObject({ outcome: "succeeded", iterations: 1 });
  expect(result.data.cost.tokens).toBeGreaterThan(0);
  expect(result.data.cost.usd).toBeCloseTo((result.data.cost.tokens * 2) / 1e6, 3);
  expect(count("POST")).toBe(1);
  expect(mock.requests.at(-1).tools).toEqual(["search", "describe", "read", "history", "plan"]);
  expect(mock.requests.at(-1).results[0]).toContain("read-only");
});

test("a loop is blocked while one of its writes has an unknown outcome", async () => {
  const { home, mock, count } = await start(
    ({ turn }) => (turn === 1 ? call("createOrder") : { text: "Perhaps." }),
    ({ method }) => (method === "POST" ? { status: 504 } : { json: [] }),
  );
  const loop = loopIn(home);
  const { data, error } = (await loop("run", "loop.yaml")).result;
  expect([data.outcome, error.message]).toEqual(["blocked", expect.stringContaining("toolrail resolve w_")]);
  expect((await loop("resume", data.run_id)).result.data.outcome).toBe("blocked");
  expect([count("POST"), mock.requests.length]).toEqual([1, 2]);
});
