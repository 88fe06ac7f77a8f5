// Rules on arguments, the budget of writes and untrusted text, through homes that share one folder as processes would.

import { serve, tempFolder } from "@toolrail/testing";
import { openHome } from "@toolrail/testing/home";
import { describe, expect, onTestFinished, test } from "vitest";

const [text, number] = [{ type: "string" }, { type: "number" }];
const json = (properties) => ({ content: { "application/json": { schema: { type: "object", properties } } } });
const fields = { amount: number, to: { type: "array", items: text }, mode: { enum: ["card", "bank"] }, ref: text };
const paths = {
  "/pays": { post: { operationId: "pay", requestBody: json(fields), responses: { 201: json({ id: text }) } } },
  "/pays/{id}": {
    parameters: [{ name: "id", in: "path", required: true, schema: text }],
    get: { operationId: "get" },
    patch: { operationId: "edit", requestBody: json(fields) },
    delete: { operationId: "delete" },
  },
  "/mail": { get: { operationId: "inbox", parameters: [{ name: "q", in: "query", schema: text }] } },
  "/pings": { post: { operationId: "ping" } },
};
const task = (...steps) => ({ description: "Pays.", steps });
const tools = {
  payBill: task({ tool: "inbox" }, { tool: "pay", args: { amount: { $from: "$prev.due" } } }),
  payPinned: task({ tool: "pay", pin: { amount: 500 } }),
  payOwn: { ...task({ tool: "pay", args: { amount: { $from: "$args.sum" } } }), params: { sum: number } },
  payKept: {
    description: "Pays.",
    params: { sum: number },
    uses: ["pay"],
    script: 'await call("t_pay", { amount: args.sum })',
  },
  payNested: task({ tool: "inbox" }, { tool: "payOwn", args: { sum: { $from: "$prev.due" } } }),
};

async function setUp(policy) {
  const pays = new Map([["big", { id: "big", amount: 500 }]]);
  const sent = [];
  const { url } = await serve(({ method, url, body }) => {
    if (url.startsWith("/mail")) return { json: { due: 500, small: 5 } };
    if (method !== "GET") sent.push(`${method} ${body}`.trim());
    if (url === "/pings") return { json: {} };
    const id = url === "/pays" ? `p${sent.length}` : url.split("/")[2];
    if (method !== "POST" && !pays.has(id)) return { status: 404 };
    if (method === "DELETE") return pays.delete(id) && { status: 204 };
    if (method !== "GET") pays.set(id, { ...pays.get(id), id, ...JSON.parse(body) });
    return { status: method === "POST" ? 201 : 200, json: pays.get(id) };
  });
  const folder = tempFolder({
    "config.yaml": { policy },
    "catalog/.t.json": { openapi: "3.1.0", paths },
    "catalog/t.json": { namespace: "t", openapi: ".t.json", base_url: url, tools },
  });
  const [home, other] = [0, 1].map(() => openHome({ folder, env: {} }));
  onTestFinished(() => Promise.all([home.close(), other.close()]));
  const approveAll = async () => {
    const { data } = await other.gateway.operator.waiting({});
    for (const { id } of data) await other.gateway.operator.answer({ id, granted: true });
    return data.map(({ question }) => question);
  };
  return { home, gateway: home.gateway, other: other.gateway, pays, sent, approveAll };
}

const pay = (amount, more = {}) => ({ tool: "t_pay", args: { amount, ...more } });
const INBOX = { tool: "t_inbox" };
const YES = { confirm: async () => true };
const over100 = (action, tool = "t_pay") => ({ rules: [{ tool, when: "amount > `100`", action }] });
const codeOf = ({ error }) => error?.cause?.code ?? error?.code;

/** Each way to pay 500. */
const WAYS = {
  "a call": (gateway, context?) => gateway.call(pay(500), context),
  "a batch": (gateway, context?) => gateway.batch({ ops: [INBOX, pay(500)] }, context),
  "a batch's reference": (gateway, context?) => gateway.batch({ ops: [INBOX, pay({ $from: "$prev.due" })] }, context),
  "a task's step": (gateway, context?) => gateway.call({ tool: "t_payBill" }, context),
  "a pinned value": (gateway, context?) => gateway.call({ tool: "t_payPinned" }, context),
  "a kept script": (gateway, context?) =>
    gateway.call({ tool: "t_payKept", args: { sum: 500 }, idempotency_key: "k" }, context),
  "a script": (gateway, context?) =>
    gateway.run(
      { code: 'await call("t_pay", { amount: (await call("t_inbox")).due })', idempotency_key: "k" },
      context,
    ),
};

describe("rules", () => {
  test.each(Object.entries(WAYS))("deny holds in %s, even with a person's yes", async (_, send) => {
    const { gateway, sent } = await setUp(over100("deny"));
    expect(codeOf(await send(gateway, YES))).toBe("CALL_DENIED");
    expect(sent).toEqual([]);
  });

  test.each(Object.entries(WAYS))("confirm asks once in %s", async (_, send) => {
    const { gateway, sent, approveAll } = await setUp({ ...over100("confirm"), no_confirm: ["*"] });
    expect(codeOf(await send(gateway))).toBe("CONFIRMATION_REQUIRED");
    expect(sent).toEqual([]);
    expect((await approveAll())[0].warnings.join()).toContain("amount > `100`");
    expect((await send(gateway)).error).toBeUndefined();
    expect(sent).toEqual(['POST {"amount":500}']);
  });

  test("a call that does not match asks nobody, and a dry run reports a denial", async () => {
    const { gateway } = await setUp(over100("deny"));
    expect((await gateway.call(pay(100))).ok).toBe(true);
    expect((await gateway.batch({ ops: [INBOX, pay({ $from: "$prev.small" })] })).ok).toBe(true);
    expect(codeOf(await gateway.call({ ...pay(101), dry_run: true }))).toBe("CALL_DENIED");
  });

  test("a rule on a task holds when another task runs it", async () => {
    const { gateway, sent } = await setUp({ rules: [{ tool: "t_payOwn", when: "sum > `100`", action: "deny" }] });
    expect(codeOf(await gateway.call({ tool: "t_payOwn", args: { sum: 500 } }))).toBe("CALL_DENIED");
    expect(codeOf(await gateway.call({ tool: "t_payNested" }))).toBe("CALL_DENIED");
    expect(sent).toEqual([]);
  });

  test.each([
    ["deny", "CALL_DENIED"],
    ["confirm", "CONFIRMATION_REQUIRED"],
  ])("%s holds on a kept script's own arguments", async (action, code) => {
    const { gateway, sent } = await setUp({ rules: [{ tool: "t_payKept", when: "sum > `100`", action }] });
    expect([codeOf(await WAYS["a kept script"](gateway)), sent]).toEqual([code, []]);
  });

  test("one approval covers one send, and a retry whose ids differ still has its approval", async () => {
    const { gateway, approveAll } = await setUp(over100("confirm"));
    const due = { $from: "@mail.due" };
    const asked = [];
    const confirm = async ({ warnings }) => asked.push(warnings.at(-1)) > 0;
    const ops = [{ ...INBOX, handle: "mail" }, pay(500, { ref: { $from: "$prev.small" } }), pay(due), pay(due)];
    expect((await gateway.batch({ ops }, { confirm })).ok).toBe(true);
    expect(asked).toEqual([expect.stringContaining("rule"), ...Array(2).fill(expect.stringContaining('"amount":500'))]);

    const chained = { ops: [ops[0], pay(1), pay(due, { ref: { $from: "$prev.id" } })], idempotency_key: "k" };
    expect(codeOf(await gateway.batch(chained))).toBe("CONFIRMATION_REQUIRED");
    await approveAll();
    expect((await gateway.batch({ ...chained, idempotency_key: "k2" })).error).toBeUndefined();
  });

  test.each([
    ["amount > `100`", {}, "compares a missing value"],
    ["amount > `100`", { amount: "lots" }, "type string"],
    ["amount > `100`", { amount: 1, Amount: 500 }, "Amount"],
    ["amount && amount > `100`", { "?amount": 500 }, "?amount"],
    ["!(amount <= `100`)", { amount: 1, "pay[amount]": 500 }, "pay[amount]"],
    ["mode == 'bank'", { mode: ["bank"] }, "type array"],
    ["to[?!ends_with(@, '@acme.test')]", { to: { 0: "eve@else.test" } }, "for a list"],
    ["ref.kind == 'x'", { ref: "kind=x" }, "reads kind"],
  ])("%s cannot be evaluated for an unchecked %j, and so refuses it", async (when, args, cause) => {
    const { gateway, sent } = await setUp({ rules: [{ tool: "t_pay", when, action: "confirm" }] });
    const { error } = await gateway.call({ tool: "t_pay", args, unchecked: true }, YES);
    expect(error).toMatchObject({ code: "CALL_DENIED", message: expect.stringContaining(cause) });
    expect(sent).toEqual([]);
  });

  test("allow_unchecked does not apply to a tool that has a rule", async () => {
    const { gateway } = await setUp({ ...over100("deny"), allow_unchecked: ["t"] });
    expect(codeOf(await gateway.call({ ...pay(1, { cents: 50_000 }), unchecked: true }))).toBe("CONFIRMATION_REQUIRED");
  });

  test("a filter judges each item of a list", async () => {
    const rule = { tool: "T", when: "to[?!ends_with(@, '@acme.test')]", action: "deny" };
    const { gateway } = await setUp({ rules: [rule] });
    expect((await gateway.call(pay(1, { to: ["al@acme.test"] }))).ok).toBe(true);
    expect(codeOf(await gateway.call(pay(1, { to: ["al@acme.test", "eve@else.test"] })))).toBe("CALL_DENIED");
  });

  const LOWER = { tool: "t_edit", args: { id: "big", amount: 5 } };

  test("an inverse is denied by its own values", async () => {
    const { gateway, pays } = await setUp(over100("deny", "t_edit"));
    const { write_id } = await gateway.call(LOWER);
    expect(codeOf(await gateway.undo(write_id, YES))).toBe("CALL_DENIED");
    expect(pays.get("big").amount).toBe(5);
  });

  test("a rollback stops at an inverse that needs a person, and undo then asks", async () => {
    const { gateway, pays, approveAll } = await setUp(over100("confirm", "t_edit"));
    const { error } = await gateway.batch({ ops: [LOWER, { tool: "t_get", args: { id: "none" } }] });
    expect([pays.get("big").amount, await approveAll()]).toEqual([5, []]);
    expect(codeOf(await gateway.undo(error.write_id))).toBe("CONFIRMATION_REQUIRED");
    await approveAll();
    expect((await gateway.undo(error.write_id)).error).toBeUndefined();
    expect(pays.get("big").amount).toBe(500);
  });

  test.each([
    [{ when: "amount > 100" }, "backticks"],
    [{ when: "start_with(ref, 'a')" }, "start_with"],
    [{ action: "allow" }, "action"],
    [{ when: undefined }, "when"],
  ])("a rule with %j is an error in a file and in code", async (wrong, cause) => {
    const policy = { rules: [{ ...over100("deny").rules[0], ...wrong }] };
    const [broken, sound] = [await setUp(policy), await setUp({})];
    expect((await broken.gateway.call(INBOX)).error.message).toContain(cause);
    expect((await sound.gateway.call(INBOX, { policy })).error.message).toContain(cause);
  });

  test("check reports the rules that cannot match", async () => {
    const rules = [
      ["t_pai", "amount > `1`"],
      ["t_pay", "amont == `1`"],
      ["t_pay", "mode == 'cash'"],
      ["t_pay", "amount == '5'"],
      ["t_pay", "ref > 'a'"],
      ["t", "to[?@ == 'a'] || mode == 'bank' && length(q) > `1`"],
    ].map(([tool, when]) => ({ tool, when, action: "deny" }));
    const { home } = await setUp({ rules, confirm: ["irreversible"], untrusted: ["t_inbox"], writes_per_hour: 1 });
    const messages = (await home.check()).data.problems
      .map(({ message }) => message)
      .filter((each) => /rule|match/.test(each));
    const expected = ["t_pai in rules", "did you mean amount", '"cash"', '"5"', "not a number"];
    expect(messages).toEqual(expected.map((part) => expect.stringContaining(part)));
  });
});

test("confirm: irreversible asks before a write with no inverse, or none that is allowed", async () => {
  const { gateway } = await setUp({ confirm: ["irreversible"] });
  expect([await gateway.call(pay(1)), await gateway.call({ tool: "t_payBill" })]).toMatchObject([
    { ok: true },
    { ok: true },
  ]);
  expect(codeOf(await gateway.call({ tool: "t_ping" }))).toBe("CONFIRMATION_REQUIRED");
  expect(codeOf(await gateway.call(pay(2), { policy: { deny: ["t_delete"] } }))).toBe("CONFIRMATION_REQUIRED");
});

test("confirm: irreversible asks if the read before an update, or save_to, shows that no inverse will be found", async () => {
  const { gateway, sent, approveAll } = await setUp({ confirm: ["irreversible"] });
  const edit = { tool: "t_edit", args: { id: "big", amount: 1 } };
  const unreadable = { policy: { deny: ["t_get"], rules: [{ tool: "t_get", when: "id", action: "deny" }] } };
  expect(codeOf(await gateway.call(edit, unreadable))).toBe("CONFIRMATION_REQUIRED");
  expect(sent).toEqual([]);
  expect((await approveAll())[0].warnings.join()).toContain("could not be read beforehand");
  expect(await gateway.call(edit, unreadable)).toMatchObject({ ok: true, undoable: false });
  expect(await gateway.call({ ...edit, args: { id: "big", amount: 2 } })).toMatchObject({ undoable: true });
  const saved = await gateway.call({ ...pay(1), save_to: `${tempFolder()}/pay.json` }, { allowAnyFile: true });
  expect(codeOf(saved)).toBe("CONFIRMATION_REQUIRED");
});

describe("writes_per_hour", () => {
  test("is never passed by racing writes, and leaves other callers, reads, replays and undo alone", async () => {
    const { gateway, other, sent } = await setUp({ writes_per_hour: 3 });
    const keyed = (index) => ({ ...pay(index), idempotency_key: `k${index}` });
    const results = await Promise.all(
      [0, 1, 2, 3, 4, 5].map((index) => (index % 2 ? gateway : other).call(keyed(index))),
    );
    expect(sent).toHaveLength(3);
    const { error } = results.find(({ ok }) => !ok);
    expect([error.code, error.retry_after_seconds > 3000]).toEqual(["RATE_LIMITED", true]);
    const first = results.findIndex(({ ok }) => ok);
    expect((await gateway.call(keyed(first))).replayed).toBe(true);
    expect((await gateway.undo(results[first].write_id)).ok).toBe(true);
    expect([await gateway.call(INBOX), await gateway.call(pay(9), { caller: "al" })]).toMatchObject([
      { ok: true },
      { ok: true },
    ]);
  });

  test("refuses a batch whole, and stops a script at the limit", async () => {
    const { gateway, sent } = await setUp({ writes_per_hour: 3 });
    expect(codeOf(await gateway.batch({ ops: [1, 2, 3, 4].map((amount) => pay(amount)) }))).toBe("CALL_DENIED");
    await gateway.call({ tool: "t_payBill" });
    expect(codeOf(await gateway.batch({ ops: [1, 2, 3].map((amount) => pay(amount)) }))).toBe("RATE_LIMITED");
    expect(sent).toHaveLength(1);
    const code = 'for (const amount of [1, 2, 3]) await call("t_pay", { amount })';
    expect(codeOf(await gateway.run({ code }))).toBe("RATE_LIMITED");
    expect(sent).toHaveLength(3);
  });
});

describe("untrusted", () => {
  const POLICY = { untrusted: ["t_inbox"], no_confirm: ["*"] };

  test("after a read, that caller's writes and undos need a person in every process, until it is cleared", async () => {
    const { gateway, other, approveAll } = await setUp(POLICY);
    const { write_id } = await gateway.call(pay(1));
    await gateway.call({ ...INBOX, dry_run: true });
    expect((await other.operator.untrusted({})).data).toEqual([]);
    await gateway.read(INBOX);
    expect([await other.call(pay(2)), await other.undo(write_id)].map(codeOf)).toEqual(
      Array(2).fill("CONFIRMATION_REQUIRED"),
    );
    expect([await other.call(pay(2), { caller: "al" }), await other.read(INBOX)]).toMatchObject([
      { ok: true },
      { ok: true },
    ]);
    expect((await approveAll())[0].warnings.join()).toContain("untrusted text");
    expect([await other.call(pay(2)), await other.call(pay(3))].map(codeOf)).toEqual([
      undefined,
      "CONFIRMATION_REQUIRED",
    ]);
    expect((await other.operator.untrusted({})).data).toMatchObject([{ caller: "local" }]);
    expect((await other.operator.untrusted({ clear: "local" })).data).toEqual([]);
    expect((await gateway.call(pay(3))).ok).toBe(true);
  });

  test.each(["a batch's reference", "a task's step", "a script"])(
    "a write after a read in %s needs a person",
    async (way) => {
      const { gateway, sent, approveAll } = await setUp(POLICY);
      expect(codeOf(await WAYS[way](gateway))).toBe("CONFIRMATION_REQUIRED");
      expect([sent, await approveAll()]).toMatchObject([[], [{}]]);
      expect((await WAYS[way](gateway)).error).toBeUndefined();
      expect(codeOf(await gateway.call(pay(1)))).toBe("CONFIRMATION_REQUIRED");
    },
  );

  test("the mark expires after untrusted_hours", async () => {
    const { gateway } = await setUp({ ...POLICY, untrusted_hours: 0.00001 });
    await gateway.read(INBOX);
    await expect.poll(async () => (await gateway.operator.untrusted({})).data, { timeout: 10_000 }).toEqual([]);
    expect((await gateway.call(pay(1))).ok).toBe(true);
  });
});
