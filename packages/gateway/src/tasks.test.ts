import { join } from "node:path";
import { startShop } from "@toolrail/example-shop";
import { serve, tempFolder } from "@toolrail/testing";
import { openHome } from "@toolrail/testing/home";
import { describe, expect, onTestFinished, test } from "vitest";

const from = ($from) => ({ $from });

function homeWith(files, env = {}) {
  const home = openHome({ folder: tempFolder(files), env });
  onTestFinished(home.close);
  return home;
}

describe("the shop's placeOrder", () => {
  const items = [
    { product_id: "prod_1", quantity: 2 },
    { product_id: "prod_2", quantity: 1 },
  ];

  async function setUp(payment = "pm_1") {
    const shop = await startShop();
    onTestFinished(shop.close);
    const home = homeWith({}, { SHOP_TOKEN: shop.token, SHOP_PAYMENT_METHOD: payment });
    const added = await home.add(join(import.meta.dirname, "../../../examples/shop/ordering.yaml"), {
      baseUrl: shop.url,
    });
    expect(added.data).toMatchObject({ tools: 2, problems: [], credentials: [{}, { sent_to: [shop.url] }] });
    expect(JSON.stringify(await home.doctor())).toContain(`SHOP_PAYMENT_METHOD is set, and goes to ${shop.url}`);
    const { gateway } = home;
    const get = (path) => fetch(shop.url + path, { headers: { authorization: `Bearer ${shop.token}` } });
    return {
      home,
      gateway,
      order: (args, more, context) => gateway.call({ tool: "shop_placeOrder", args, ...more }, context),
      orders: async () => (await (await get("/orders")).json()).items,
      hasCart: async () => (await get("/carts/cart_1")).ok,
    };
  }

  test("has one key, one write_id and one undo", async () => {
    const { gateway, order, orders, hasCart } = await setUp();
    const stock = async () => (await gateway.read({ tool: "shop_findProducts", args: { limit: 1 } })).data[0].stock;
    const before = await stock();
    const place = (args = { items, coupon: "WELCOME10" }) => order(args, { idempotency_key: "k" });
    const first = await place();
    const [made] = await orders();
    expect(made).toMatchObject({ payment_method_id: "pm_1", coupon_code: "WELCOME10", items });
    expect(first).toEqual({
      ...{ ok: true, status: 201, write_id: expect.any(String), undoable: true, replayed: false },
      data: { order_id: made.id, discount_cents: made.discount_cents, total_cents: made.total_cents },
    });
    expect(await stock()).toBe(before - 2);
    expect(await place()).toMatchObject({ ...first, replayed: true });
    expect((await place({ items })).error.code).toBe("IDEMPOTENCY_KEY_MISMATCH");
    expect((await gateway.operator.history({})).data).toMatchObject([{ tool: "shop_placeOrder", ops: { length: 5 } }]);

    expect(await gateway.undo(first.write_id)).toMatchObject({ ok: true });
    expect([await orders(), await hasCart(), await stock()]).toEqual([[], false, before]);
    expect((await place()).error.code).toBe("IDEMPOTENCY_KEY_STALE");
  });

  test("is rolled back when a step fails, and never shows the payment method", async () => {
    const { order, hasCart, gateway } = await setUp("pm_3");
    const failed = await order({ items, coupon: "WELCOME10" });
    expect(failed.error).toMatchObject({
      code: "BATCH_FAILED",
      message: expect.stringContaining("Step 3 (shop_checkout)"),
      safe_to_retry: true,
      cause: { status: 422 },
    });
    expect(failed.error.ops.map(({ state }) => state)).toEqual(["undone", "undone", "undone", "undone", "rejected"]);
    expect(await hasCart()).toBe(false);

    const dry = await order({ items }, { dry_run: true });
    expect(dry.data.map(({ tool }) => tool.slice(5))).toEqual(["createCart", "addCartItem", "addCartItem", "checkout"]);
    expect(JSON.stringify([dry, await gateway.describe("shop_placeOrder")])).not.toMatch(/payment|pm_3/);
  });

  test("may be allowed alone, and obeys deny, read-only and confirm for its steps", async () => {
    const { gateway, order, orders, hasCart } = await setUp();
    const under = (policy, args = { items }) => order(args, {}, { policy });
    expect((await under({ deny: ["shop_checkout"] })).error.message).toContain("does not allow one of its steps");
    expect((await under({ deny: ["shop_deleteCart"] })).error.code).toBe("NOT_UNDOABLE");
    expect((await under({ read_only: true })).error.code).toBe("TOOL_DISABLED");
    expect((await gateway.read({ tool: "shop_placeOrder", args: { items } })).error.code).toBe("NOT_A_READ");
    const confirming = { confirm: ["shop_checkout"], no_confirm: ["shop_placeOrder"] };
    const { error } = await under(confirming);
    expect([error.code, await hasCart()]).toEqual(["CONFIRMATION_REQUIRED", false]);
    await gateway.operator.answer({ id: error.approval_id, granted: true });
    expect((await under(confirming)).ok).toBe(true);

    const policy = { allow: ["shop_placeOrder"] };
    expect((await under(policy)).error.code).toBe("DUPLICATE_WRITE");
    const second = await order({ items }, { idempotency_key: "second" }, { policy });
    expect(await gateway.undo(second.write_id, { policy })).toMatchObject({ ok: true });
    expect(await orders()).toHaveLength(1);
  });

  test("can be graded, though its inverses are excluded", async () => {
    const { home, orders } = await setUp();
    expect((await home.grade("shop_placeOrder", { writes: true })).data).toMatchObject([{ pretest: "passed" }]);
    expect(await orders()).toEqual([]);
  });

  test("is refused as an operation of a batch", async () => {
    const { gateway } = await setUp();
    const { error } = await gateway.batch({ ops: [{ tool: "shop_placeOrder", args: { items } }] });
    expect(error).toMatchObject({ path: "ops[0].tool", next_step: "Make it a call of its own." });
  });
});

const id = { type: "string" };
const RAW = {
  list: { description: "List", method: "GET", path: "/notes", params: { q: id } },
  get: { description: "Get", method: "GET", path: "/notes/{id}", params: { id } },
  add: {
    ...{ description: "Add", method: "POST", path: "/notes", params: { text: { ...id, maxLength: 9 }, tag: id } },
    undo: { tool: "remove", args: { id: from("$result.id") } },
  },
  remove: { description: "Remove", method: "DELETE", path: "/notes/{id}", params: { id } },
  mail: { description: "Mail", method: "POST", path: "/mail" },
};

/** A note with the text `bad` is refused, and one with `lost` is stored without a reply. */
async function setUp(tasks, env) {
  const notes = new Map(["a", "b"].map((each) => [each, { id: each, text: `note ${each}` }]));
  const { url, requests } = await serve(({ method, url, body }, response) => {
    const [, , key] = url.split("/");
    const given = { id: `n${notes.size}`, ...(body && JSON.parse(body)) };
    if (url === "/mail") return { json: {} };
    if (given.text === "bad") return { status: 422, json: {} };
    if (method === "POST") notes.set(given.id, given);
    if (method === "POST") return given.text === "lost" ? void response.destroy() : { status: 201, json: given };
    if (!key) return { json: [...notes.values()] };
    if (!notes.has(key)) return { status: 404 };
    return method === "GET" ? { json: notes.get(key) } : notes.delete(key) && { status: 204 };
  });
  const described = Object.entries(tasks).map(([name, task]) => [name, { description: name, ...task }]);
  const home = homeWith(
    {
      "catalog/n.json": { namespace: "n", base_url: url, tools: { ...RAW, ...Object.fromEntries(described) } },
    },
    env,
  );
  const { gateway } = home;
  return {
    ...{ home, gateway, notes, requests },
    run: (args, more, context) => gateway.call({ tool: "n_task", args, ...more }, context),
    texts: () => [...notes.values()].slice(2).map(({ text }) => text),
  };
}
const addEach = (more) => ({
  params: { texts: { type: "array" } },
  steps: [{ tool: "add", for_each: from("$args.texts"), args: { text: from("$item") }, ...more }],
});

test("a task of reads is a read: unrecorded, projected and cacheable", async () => {
  const { gateway, run, requests } = await setUp({
    task: {
      params: { q: id },
      cache_seconds: 60,
      steps: [
        { tool: "list", args: { q: from("$args.q") } },
        { tool: "get", for_each: from("$prev"), args: { id: from("$item.id") }, handle: "all" },
        { tool: "get", args: { id: "z" }, optional: true, handle: "extra" },
      ],
      result: { last: from("@all[1].text"), extra: from("@extra.text"), size: from("@all[0].size") },
    },
  });
  expect(await gateway.read({ tool: "n_task" })).toEqual({
    ...{ ok: true, status: 200, data: { last: "note b" } },
    warnings: [
      expect.stringContaining("Step 2 (n_get): The API answered 404"),
      expect.stringContaining("@all[0].size"),
    ],
  });
  expect((await run({})).cached).toBe(true);
  expect(requests.map(({ url }) => url)).toEqual(["/notes", "/notes/a", "/notes/b", "/notes/z"]);
  expect((await gateway.operator.history({})).data).toEqual([]);
});

test("a step repeats over a reply, inside another task, and all of it is undone as one", async () => {
  const { gateway, run, texts } = await setUp({
    task: { steps: [{ tool: "list" }, { tool: "copy", for_each: from("$prev"), args: { text: from("$item.text") } }] },
    copy: { params: { text: id }, steps: [{ tool: "add", args: from("$args") }], result: from("$prev.id") },
  });
  expect((await run({}, { dry_run: true })).data[1].request.body).toEqual({ text: "$prev[].text" });
  const result = await run({});
  expect([result.data, texts()]).toEqual([
    ["n2", "n3"],
    ["note a", "note b"],
  ]);
  expect((await gateway.operator.history({})).data[0].ops.map(({ state }) => state)).toEqual([
    "read",
    "succeeded",
    "succeeded",
  ]);
  await gateway.undo(result.write_id);
  expect(texts()).toEqual([]);
});

test("an optional step may be refused, but its outcome may not be unknown", async () => {
  const { gateway, run, texts } = await setUp({ task: addEach({ optional: true }) });
  const keyed = () => run({ texts: ["x", "bad", "y"] }, { idempotency_key: "k" });
  const result = await keyed();
  expect(result).toMatchObject({ data: [{ text: "x" }, null, { text: "y" }], undoable: true, warnings: { length: 1 } });
  expect(await keyed()).toEqual({ ...result, replayed: true });
  await gateway.undo(result.write_id);
  expect((await run({ texts: ["x", "lost", "y"] })).error).toMatchObject({
    code: "BATCH_FAILED",
    safe_to_retry: false,
  });
  expect(texts()).toEqual(["lost"]);
});

test("every step is checked before the first is sent, and a caller's text is never a reference", async () => {
  const { run, requests } = await setUp({ task: addEach() });
  const { error } = await run({ texts: ["x", "far too long"] });
  expect(error).toMatchObject({
    code: "INVALID_ARGUMENT",
    message: expect.stringContaining("Step 0 (n_add), item 1: text"),
  });
  expect(error.corrected_example).toBeUndefined();
  expect((await run({ texts: Array(201).fill("x") })).error.message).toContain("at most 200 steps");
  expect((await run({ texts: [from("$args")] })).error.cause.code).toBe("INVALID_ARGUMENT");
  expect(await run({})).toMatchObject({ ok: true, data: [] });
  expect(requests).toEqual([]);
});

test("a masked value is never sent on", async () => {
  const steps = [
    { tool: "add", pin: { tag: { $env: "TAG" } } },
    { tool: "add", args: { tag: from("$prev.tag") } },
  ];
  const { run, notes } = await setUp({ task: { steps } }, { TAG: "a-s3cret-value" });
  expect([(await run({})).error.message, notes.size]).toEqual([expect.stringContaining("is masked"), 2]);
});

test("a destructive step needs a person, unless it is skipped or the task is let off", async () => {
  const { gateway, run, notes } = await setUp({
    task: { params: { id }, steps: [{ tool: "remove", when: from("$args.id"), args: { id: from("$args.id") } }] },
  });
  expect((await gateway.describe("n_task")).data.effect).toBe("destructive");
  expect((await run({})).ok).toBe(true);
  const questions = [];
  await run({ id: "a" }, {}, { confirm: async (question) => !questions.push(question) });
  expect(questions).toEqual([{ calls: ["n_task", "n_remove"].map((tool) => ({ tool, args: { id: "a" } })) }]);
  expect(notes.has("a")).toBe(true);
  const policy = { no_confirm: ["n_task"] };
  expect((await run({ id: "a" }, {}, { policy })).error.refused).toBe(true);
  await run({ id: "a" }, {}, { policy, caller: "other" });
  expect(notes.has("a")).toBe(false);
});

test("a task that is declared destructive needs a person even when its destructive step is skipped", async () => {
  const steps = [
    { tool: "add", args: { text: "x" } },
    { tool: "remove", when: from("$args.id"), args: { id: from("$args.id") } },
  ];
  const { run, requests } = await setUp({ task: { effect: "destructive", params: { id }, steps } });
  expect([(await run({})).error?.code, requests]).toEqual(["CONFIRMATION_REQUIRED", []]);
});

test.each([
  [{ steps: [{ tool: "task" }] }, "makes a cycle: task uses task"],
  [
    { steps: [{ tool: "other" }] },
    "makes a cycle: task uses other uses task",
    { other: { steps: [{ tool: "n_task" }] } },
  ],
  [{ steps: [{ tool: "lsit" }] }, "did you mean list?"],
  [{ steps: [{ tool: "get" }] }, "id is required"],
  [{ steps: [{ tool: "get", args: { id: from("@later.id") } }] }, "refers to @later.id; start with $args"],
  [{ steps: [{ tool: "get", args: { id: from("$item") } }] }, "refers to $item"],
  [{ steps: [{ tool: "get", args: { id: from("$args.id") } }] }, "which is not in params"],
  [
    { params: { id }, steps: [{ tool: "get", args: { id: "$args.id" } }] },
    'a reference is written { $from: "$args.id" }',
  ],
  [{ steps: [{ tool: "get", args: { id: "a" }, pin: { id: "b" } }] }, "is pinned or hidden"],
  [{ steps: [{ tool: "mail" }, { tool: "list" }] }, "calls n_mail, which has no inverse"],
  [{ steps: [{ tool: "other" }, { tool: "list" }] }, "calls n_mail", { other: { steps: [{ tool: "mail" }] } }],
  [{ steps: [{ tool: "mail" }], effect: "read" }, "cannot be less than that of its steps"],
])("the task %j is refused at load", async (task, message, others) => {
  const { home, run } = await setUp({ task, ...others });
  expect((await home.check()).error.message).toContain(message);
  expect((await run({})).error.code).toBe("UNKNOWN_TOOL");
});
