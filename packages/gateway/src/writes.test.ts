import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve, tempFolder } from "@toolrail/testing";
import { openHome } from "@toolrail/testing/home";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { questionText } from "./index.ts";

const TOKEN = "s3cret-t0ken-value";
const json = (properties) => ({ content: { "application/json": { schema: { type: "object", properties } } } });
const text = { type: "string" };
const FIELDS = {
  title: text,
  note: { type: "string", nullable: true },
  hook: text,
  pin: text,
  labels: { type: "array", items: { type: "integer" } },
};
const DOCUMENT = {
  openapi: "3.0.3",
  paths: {
    "/issues": {
      post: { operationId: "create", requestBody: json(FIELDS), responses: { 201: json({ id: {}, number: {} }) } },
    },
    "/issues/{index}": {
      parameters: [{ name: "index", in: "path", required: true, schema: { type: "integer" } }],
      get: { operationId: "get" },
      patch: { operationId: "edit", requestBody: json(FIELDS) },
      put: { operationId: "replace", requestBody: json(FIELDS) },
      delete: { operationId: "delete" },
    },
    "/boards/{board}/issues": {
      parameters: [{ name: "board", in: "path", required: true, schema: { type: "integer" } }],
      post: {
        operationId: "put_on_board",
        requestBody: json({ title: text, issue_id: { type: "integer" } }),
        responses: { 201: json({ id: {}, number: {} }) },
      },
    },
    "/mail": { post: { operationId: "mail", requestBody: json({ to: text }) } },
  },
};

/** A tracker in which an issue's `id` is another issue's `number`. `intercept` may answer in its place. */
async function setUp({ schema = {}, config = {}, document = DOCUMENT } = {}) {
  const issues = new Map(
    [1, 2, 3].map((number) => [number, { id: number + 100, number, title: "old", note: null, updated_at: 0 }]),
  );
  const tracker = { issues, intercept: undefined };
  let [count, tick] = [3, 0];
  const store = ({ pin, ...issue }) => issues.set(issue.number, { ...issue, updated_at: ++tick }).get(issue.number);
  const answer = ({ method, url, body, headers }) => {
    const given = body ? JSON.parse(body) : {};
    if (url === "/mail") return { json: {} };
    if (given.title === "bad") return { status: 422, json: { message: "bad title" } };
    if (method === "POST")
      return { status: 201, json: store({ note: null, ...given, number: ++count, id: count - 3 }) };
    const issue = issues.get(Number(url.split("/")[2]));
    if (!issue) return { status: 404 };
    const etag = `"${issue.updated_at}"`;
    if (headers["if-match"] && headers["if-match"] !== etag) return { status: 412 };
    if (method === "DELETE") return issues.delete(issue.number) && { status: 204 };
    const kept = method === "PUT" ? { id: issue.id, number: issue.number } : issue;
    return { json: method === "GET" ? issue : store({ ...kept, ...given }), headers: { etag } };
  };
  const { url, requests } = await serve((request, response) =>
    (tracker.intercept ?? answer)(request, response, answer),
  );
  const folder = tempFolder({
    "catalog/.t.json": document,
    "catalog/t.json": {
      namespace: "t",
      openapi: ".t.json",
      base_url: url,
      auth: { type: "bearer", env: "TOKEN" },
      ...schema,
    },
    "config.yaml": config,
    ".env": `TOKEN=${TOKEN}`,
  });
  const home = openHome({ folder, env: {} });
  onTestFinished(home.close);
  const { gateway } = home;
  const call = (tool, args, more, context) => gateway.call({ tool: `t_${tool}`, args, ...more }, context);
  const sent = () =>
    requests.filter(({ method }) => method !== "GET").map(({ method, url, body }) => `${method} ${url} ${body}`.trim());
  return Object.assign(tracker, {
    folder,
    gateway,
    call,
    sent,
    requests,
    undo: ({ write_id }, context) => gateway.undo(write_id, context),
  });
}
const keyed = { idempotency_key: "k" };
const cutWrites = (request, response, answer) =>
  request.method === "GET" ? answer(request) : void (answer(request) && response.destroy());

describe("keys", () => {
  test("a retry gets the first reply, other arguments a mismatch, and nothing is sent", async () => {
    const { call, sent } = await setUp();
    const first = await call("create", { title: "a" }, keyed);
    expect(first).toMatchObject({ status: 201, undoable: true, replayed: false });
    expect(await call("create", { title: "a" }, keyed)).toEqual({ ...first, replayed: true });
    expect((await call("create", { title: "b" }, keyed)).error.code).toBe("IDEMPOTENCY_KEY_MISMATCH");
    expect(sent()).toHaveLength(1);
  });

  test("a cut connection is unknown, and is not sent again with the key or without", async () => {
    const t = await setUp();
    t.intercept = cutWrites;
    const errors = [];
    for (const more of [keyed, keyed, {}]) errors.push((await t.call("create", { title: "a" }, more)).error);
    expect(errors).toMatchObject(
      Array(3).fill({ code: "OUTCOME_UNKNOWN", safe_to_retry: false, write_id: errors[0].write_id }),
    );
    expect(t.sent()).toHaveLength(1);
  });

  test("an API that honours keys gets the same one again, and its 409 settles nothing", async () => {
    const t = await setUp({ schema: { idempotency: {} } });
    const codes = [];
    for (const intercept of [cutWrites, () => ({ status: 409 }), undefined]) {
      t.intercept = intercept;
      codes.push((await t.call("mail", {}, keyed)).error?.code);
    }
    expect(codes).toEqual(["OUTCOME_UNKNOWN", "OUTCOME_UNKNOWN", undefined]);
    expect(t.requests.map(({ headers }) => headers["idempotency-key"])).toEqual(
      Array(3).fill(expect.stringMatching(/^w_/)),
    );
    expect(new Set(t.requests.map(({ headers }) => headers["idempotency-key"])).size).toBe(1);
  });

  test.each([429, 401])("a %i leaves the key free", async (status) => {
    const t = await setUp();
    t.intercept = () => ({ status });
    await t.call("mail", {}, keyed);
    t.intercept = undefined;
    expect(await t.call("mail", {}, keyed)).toMatchObject({ ok: true, replayed: false, undoable: false });
  });

  test.each([
    ["deleted", "create", { title: "a" }, (issues) => issues.delete(4)],
    ["set back", "edit", { index: 1, title: "new" }, (issues) => Object.assign(issues.get(1), { title: "old" })],
  ])("a key is stale once its object is %s by other means", async (_, tool, args, act) => {
    const { call, issues } = await setUp();
    await call(tool, args, keyed);
    act(issues);
    expect((await call(tool, args, keyed)).error.code).toBe("IDEMPOTENCY_KEY_STALE");
  });

  test("no store holds the credential, though the API repeats it", async () => {
    const t = await setUp();
    t.intercept = (request, _, answer) => ({
      ...answer(request),
      json: { ...answer({ ...request, method: "GET", url: "/issues/1" }).json, hook: TOKEN },
    });
    await t.call("edit", { index: 1, title: "new" }, keyed);
    const stored = readdirSync(join(t.folder, "data"))
      .map((name) => readFileSync(join(t.folder, "data", name), "latin1"))
      .join();
    expect([stored.includes("[masked]"), stored.includes(TOKEN)]).toEqual([true, false]);
  });
});

describe("undo", () => {
  test("deletes the very object, not the one that has its id for a number", async () => {
    const { call, undo, issues } = await setUp();
    const created = await call("create", { title: "old" }, keyed);
    expect((await undo(created)).ok).toBe(true);
    expect([...issues.keys()]).toEqual([1, 2, 3]);
    expect((await call("create", { title: "old" }, keyed)).error.code).toBe("IDEMPOTENCY_KEY_STALE");
  });

  test("is not offered when no read-back shows the object", async () => {
    const t = await setUp();
    t.intercept = (request, _, answer) =>
      request.method === "POST" ? { status: 201, json: { id: 1 } } : answer(request);
    const created = await t.call("create", { title: "old" });
    expect([created.undoable, (await t.undo(created)).error.code]).toEqual([false, "NOT_UNDOABLE"]);
  });

  describe("of a POST whose object lives elsewhere", () => {
    const { "/issues": _, ...paths } = DOCUMENT.paths;
    const document = { ...DOCUMENT, paths };

    test("deletes an object that it made", async () => {
      const { call, undo, issues } = await setUp({ document });
      const made = await call("put_on_board", { board: 1, title: "a" });
      expect([(await undo(made)).ok, issues.has(4)]).toEqual([true, false]);
    });

    test.each([
      ["objects are made at their own path", DOCUMENT, { title: "old" }, {}],
      ["the write gave its id", document, { issue_id: 101 }, {}],
      ["it is older than the write", document, { title: "old" }, { created_at: "2020-01-01T00:00:00Z" }],
      ["it is older, in seconds", document, { title: "old" }, { created: 1_600_000_000 }],
    ])("never deletes one that it only attached, where %s", async (_, document, args, fields) => {
      const t = await setUp({ document });
      const issue = Object.assign(t.issues.get(1), fields);
      t.intercept = (request, _, answer) =>
        request.method === "POST" ? { status: 201, json: issue } : answer(request);
      const attached = await t.call("put_on_board", { board: 7, ...args });
      await t.undo(attached);
      expect([attached.ok, attached.undoable, t.issues.has(1)]).toEqual([true, false, true]);
    });
  });

  test.each([200, 204])("is not offered when reads lag behind an update that answers %i", async (status) => {
    const t = await setUp();
    const lagging = { ...t.issues.get(1) };
    t.intercept = (request, _, answer) => {
      if (request.method === "GET") return { json: lagging };
      const reply = answer(request);
      return status === 200 ? reply : { status };
    };
    expect(await t.call("edit", { index: 1, title: "new" })).toMatchObject({ ok: true, undoable: false });
  });

  test("sets back only the fields that changed, null included, and leaves others' edits", async () => {
    const { call, undo, issues, sent } = await setUp();
    const edited = await call("edit", { index: 1, title: "old", note: "new" });
    issues.get(1).title = "theirs";
    expect((await undo(edited)).ok).toBe(true);
    expect(sent().at(-1)).toBe('PATCH /issues/1 {"note":null}');
  });

  test("of a PUT brings back what it left out, and carries the rest as it stands", async () => {
    const { call, undo, issues } = await setUp();
    Object.assign(issues.get(1), { note: "kept", hook: "a" });
    const replaced = await call("replace", { index: 1, title: "new", hook: "a" });
    issues.get(1).hook = "theirs";
    await undo(replaced);
    expect(issues.get(1)).toMatchObject({ title: "old", note: "kept", hook: "theirs" });
  });

  test.each([
    ["masked", { hook: "new" }, "old value of hook is masked"],
    ["not shown by reads", { pin: "1234" }, "does not show pin"],
  ])("is not offered when an old value is %s", async (_, change, reason) => {
    const { call, issues } = await setUp();
    issues.get(1).hook = `https://x?key=${TOKEN}`;
    expect(await call("edit", { index: 1, ...change })).toMatchObject({
      undoable: false,
      not_undoable: expect.stringContaining(reason),
    });
  });

  test.each([
    ["an edited field", "edit", { index: 1, title: "new" }, 1, { title: "theirs" }],
    ["any part of a new object", "create", { title: "a" }, 4, { note: "theirs" }],
    ["only a new object's modification time", "create", { title: "a" }, 4, { updated_at: 99 }],
  ])("is refused after somebody changes %s", async (_, tool, args, number, change) => {
    const { call, undo, issues, sent } = await setUp();
    const written = await call(tool, args);
    Object.assign(issues.get(number), change);
    expect((await undo(written)).error).toMatchObject({ code: "UNDO_CONFLICT", changes: change });
    expect(sent()).toHaveLength(1);
  });

  test("is conditional on the version that it has just seen", async () => {
    const t = await setUp();
    const created = await t.call("create", { title: "a" });
    t.intercept = (request, _, answer) => {
      if (request.method === "DELETE") t.issues.get(4).updated_at = 99;
      return answer(request);
    };
    expect([(await t.undo(created)).error.code, t.issues.has(4)]).toEqual(["UNDO_CONFLICT", true]);
  });

  test("is not put off by a field that changes with every read, or by the caller's own undone edit", async () => {
    const t = await setUp();
    t.intercept = (request, _, answer) => {
      const reply = answer(request);
      return reply.json ? { ...reply, json: { ...reply.json, views: t.requests.length } } : reply;
    };
    const created = await t.call("create", { title: "a" });
    await t.undo(await t.call("edit", { index: 4, title: "b" }));
    expect([(await t.undo(created)).ok, t.issues.has(4)]).toEqual([true, false]);
  });

  test("does not take the undo of a write to another object for the cause of a new modification time", async () => {
    const { call, undo, issues } = await setUp();
    const created = await call("create", { title: "a" });
    await undo(await call("edit", { index: 1, title: "b" }));
    issues.get(4).updated_at = 99;
    expect([(await undo(created)).error.code, issues.has(4)]).toEqual(["UNDO_CONFLICT", true]);
  });

  test("of a PATCH that clears what it is not sent brings that back, and keeps what others have set", async () => {
    const t = await setUp();
    t.intercept = (request, _, answer) => answer({ ...request, method: request.method.replace("PATCH", "PUT") });
    t.issues.get(1).note = "kept";
    const edited = await t.call("edit", { index: 1, title: "new" });
    t.issues.get(1).hook = "theirs";
    expect((await t.undo(edited)).ok).toBe(true);
    expect(t.issues.get(1)).toMatchObject({ title: "old", note: "kept", hook: "theirs" });
  });

  describe("of a field that is written as ids and read as objects", () => {
    async function withLabels(numberOf = (id) => id + 50) {
      const t = await setUp();
      t.uses = 0;
      t.issues.get(1).labels = [7];
      t.intercept = (request, _, answer) => {
        const reply = answer(request);
        const labels = reply.json?.labels?.map((id) => ({ id, number: numberOf(id), uses: t.uses }));
        return labels ? { ...reply, json: { ...reply.json, labels } } : reply;
      };
      return t;
    }

    test("sends the old ids, whatever has changed inside those objects", async () => {
      const t = await withLabels();
      const written = [await t.call("edit", { index: 1, labels: [8, 9] }), await t.call("create", { labels: [8] })];
      t.uses = 5;
      for (const each of written) expect((await t.undo(each)).ok).toBe(true);
      expect([t.issues.get(1).labels, t.issues.has(4)]).toEqual([[7], false]);
    });

    test("is refused once somebody has linked another", async () => {
      const t = await withLabels();
      const edited = await t.call("edit", { index: 1, labels: [8] });
      t.issues.get(1).labels.push(9);
      expect((await t.undo(edited)).error.code).toBe("UNDO_CONFLICT");
    });

    test("is not offered if the ids could be numbers", async () => {
      const t = await withLabels((id) => (id === 8 ? 8 : 1));
      expect(await t.call("edit", { index: 1, labels: [8] })).toMatchObject({ ok: true, undoable: false });
    });
  });

  test("checks its own result", async () => {
    const t = await setUp();
    const created = await t.call("create", { title: "a" });
    t.intercept = (request, _, answer) => (request.method === "DELETE" ? { status: 204 } : answer(request));
    expect((await t.undo(created)).error.code).toBe("UNDO_FAILED");
  });

  test("follows a declared inverse, and finds the read beside it", async () => {
    const undo = { tool: "edit", args: { index: { $from: "$args.index" }, title: { $from: "$before.title" } } };
    const t = await setUp({ schema: { tools: { edit: { undo } } } });
    await t.undo(await t.call("edit", { index: 1, title: "new" }));
    expect(t.issues.get(1).title).toBe("old");
    const second = await t.call("edit", { index: 1, title: "new" });
    t.issues.get(1).title = "theirs";
    expect((await t.undo(second)).error.code).toBe("UNDO_CONFLICT");
  });

  test("is not offered for a declared inverse whose read-back was cut, which would leave it blind", async () => {
    const undo = { tool: "edit", args: { index: { $from: "$args.index" }, title: { $from: "$before.title" } } };
    const t = await setUp({ schema: { tools: { edit: { undo } } } });
    t.intercept = (request, _, answer) =>
      request.method === "GET" && t.sent().length > 0 ? { status: 500 } : answer(request);
    const edited = await t.call("edit", { index: 1, title: "new" });
    t.intercept = undefined;
    t.issues.get(1).title = "theirs";
    await t.undo(edited);
    expect([edited.undoable, t.issues.get(1).title]).toEqual([false, "theirs"]);
  });

  describe("under another credential", () => {
    const blind = { tool: "delete", args: { index: { $from: "$result.number" } }, read: false };
    const changeToken = ({ folder }) => writeFileSync(join(folder, ".env"), "TOKEN=another-token");

    test("goes ahead if a read shows the very object", async () => {
      const t = await setUp();
      const created = await t.call("create", { title: "a" });
      changeToken(t);
      expect([(await t.undo(created)).ok, t.issues.has(4)]).toEqual([true, false]);
    });

    test.each([
      ["shows another account's object", {}],
      ["cannot be made", { tools: { create: { undo: blind } } }],
    ])("is refused if a read %s", async (_, schema) => {
      const t = await setUp({ schema });
      const created = await t.call("create", { title: "a" });
      changeToken(t);
      t.issues.set(4, { id: 900, number: 4, title: "theirs" });
      expect([(await t.undo(created)).error?.code, t.issues.has(4)]).toEqual(["NOT_UNDOABLE", true]);
    });
  });

  test("never goes to another server than the write did", async () => {
    const t = await setUp();
    const other = await serve();
    const created = await t.call("create", { title: "a" });
    const file = join(t.folder, "catalog/t.json");
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), base_url: other.url }));
    expect([(await t.undo(created)).error.code, other.requests]).toEqual(["NOT_UNDOABLE", []]);
  });

  test("after ten minutes needs a person if it deletes, and not if it restores", async () => {
    const { call, undo } = await setUp();
    const [created, edited] = [await call("create", { title: "a" }), await call("edit", { index: 1, title: "b" })];
    vi.setSystemTime(Date.now() + 11 * 60_000);
    onTestFinished(() => vi.useRealTimers());
    expect((await undo(created)).error.code).toBe("CONFIRMATION_REQUIRED");
    expect([(await undo(edited)).ok, (await undo(created, { confirm: async () => true })).ok]).toEqual([true, true]);
  });
});

describe("a batch", () => {
  const create = { tool: "t_create", args: { title: "a" }, handle: "issue" };
  const edit = (title, $from = "@issue.number") => ({ tool: "t_edit", args: { index: { $from }, title } });

  test("does not conflict with itself on undo", async () => {
    const { gateway, undo, issues } = await setUp();
    const written = await gateway.batch({ ops: [create, edit("b"), edit("c", "$prev.number")] });
    expect(written.data.map(({ data }) => data.title)).toEqual(["a", "b", "c"]);
    expect([(await undo(written)).ok, issues.has(4)]).toEqual([true, false]);
  });

  test("that fails is rolled back with no confirmation, and says how each operation stands", async () => {
    const { gateway, issues } = await setUp();
    const { error } = await gateway.batch({ ops: [create, edit("b"), edit("bad"), { tool: "t_mail" }] });
    expect(error).toMatchObject({ code: "BATCH_FAILED", failed_op: 2, cause: { upstream: { message: "bad title" } } });
    expect([error.ops.map(({ state }) => state), issues.has(4)]).toEqual([
      ["undone", "undone", "rejected", "not_run"],
      false,
    ]);
  });

  test.each([
    ["INVALID_ARGUMENT", [create, edit(5)]],
    ["INVALID_ARGUMENT", [create, edit("b", "@isue.number")]],
    ["INVALID_ARGUMENT", [create, create]],
    ["INVALID_ARGUMENT", Array(201).fill({ tool: "t_create" })],
    ["UNKNOWN_TOOL", [create, { tool: "t_nothing" }]],
    ["NOT_UNDOABLE", [{ tool: "t_mail" }, create]],
    ["CONFIRMATION_REQUIRED", [create, { tool: "t_delete", args: { index: 1 } }]],
  ])("is refused with %s before anything is sent (%#)", async (code, ops) => {
    const { gateway, requests } = await setUp();
    expect([(await gateway.batch({ ops })).error.code, requests]).toEqual([code, []]);
  });

  test("shows a person which operation each handle stands for", async () => {
    const { gateway } = await setUp();
    const ops = [create, { tool: "t_delete", args: { index: { $from: "@issue.number" } } }];
    await gateway.batch({ ops });
    expect(questionText((await gateway.operator.pending({})).data[0].question)).toBe(
      '@issue = t_create {"title":"a"}\nt_delete {"index":{"$from":"@issue.number"}}',
    );
  });

  test("is corrected as a whole, and text that looks like a reference stays text", async () => {
    const { gateway } = await setUp();
    const { error } = await gateway.batch({
      ops: [create, { tool: "t_edit", args: { index: { $from: "$prev.number" }, titel: "$prev.id" } }],
    });
    expect((await gateway.batch(error.corrected_example)).data[1].data.title).toBe("$prev.id");
  });

  test("as a dry run, like a call, shows masked requests and sends and records nothing", async () => {
    const { gateway, call, requests } = await setUp();
    const single = await call("delete", { index: 1 }, { dry_run: true });
    const many = await gateway.batch({ ops: [create, edit("b")], dry_run: true });
    expect(single.data).toMatchObject({
      method: "DELETE",
      headers: { authorization: expect.stringContaining("[masked]") },
    });
    expect(many.data.map(({ request }) => request.method)).toEqual(["POST", "PATCH"]);
    expect([requests, (await gateway.operator.history({})).data]).toEqual([[], []]);
  });
});

test("an approval covers one caller's one call, with exactly those arguments, once", async () => {
  const { call, gateway, sent } = await setUp();
  const id = (await call("delete", { index: 1 })).error.approval_id;
  expect((await gateway.operator.answer({ id, granted: true, secret: "guess" })).ok).toBe(false);
  await gateway.operator.answer({ id, granted: true });
  const results = [
    await call("delete", { index: 2 }),
    await call("delete", { index: 1 }, {}, { caller: "other" }),
    await call("delete", { index: 1 }, keyed),
  ];
  results.push(await call("delete", { index: 1 }), await call("delete", { index: 1 }, keyed));
  expect(results.map(({ ok }) => ok)).toEqual([false, false, true, false, true]);
  expect(sent()).toEqual(["DELETE /issues/1"]);
});

describe("policy", () => {
  test.each([
    [{ read_only: true }, "mail", "TOOL_DISABLED"],
    [{ allow: "t_get" }, "mail", "TOOL_DISABLED"],
    [{ allow: "t", deny: "*_MA*" }, "mail", "TOOL_DISABLED"],
    [{ confirm: "write" }, "mail", "CONFIRMATION_REQUIRED"],
    [{ no_confirm: "t_delete" }, "delete", undefined],
    [{ deny: "destructive" }, "delete", "INVALID_FILE"],
    [{ deny: "write" }, "mail", "INVALID_FILE"],
  ])("%j answers %s with %s", async (policy, tool, code) => {
    const { call } = await setUp({ config: { policy } });
    expect((await call(tool, tool === "delete" ? { index: 1 } : {})).error?.code).toBe(code);
  });

  test("hides a denied tool, and holds for inverses", async () => {
    const { call, undo, gateway, issues } = await setUp({ config: { policy: { deny: "t_delete" } } });
    expect(JSON.stringify([await gateway.search({ query: "delete issues" }), await gateway.list({})])).not.toContain(
      "t_delete",
    );
    const created = await call("create", { title: "a" });
    expect([created.undoable, (await undo(created)).error.code, issues.has(4)]).toEqual([false, "TOOL_DISABLED", true]);
  });
});

describe("the repeat guard", () => {
  const codesOf = async (times, run) => {
    const codes = [];
    for (let count = 0; count < times; count++) codes.push((await run(count)).error?.code);
    return codes;
  };

  test.each([
    ["a read", "get", { index: 4 }, 3],
    ["invalid arguments", "get", { index: "x" }, 0],
    ["a write, under any key", "create", { title: "bad" }, 3],
  ])("covers %s", async (_, tool, args, sends) => {
    const { call, requests } = await setUp();
    const codes = await codesOf(4, (count) => call(tool, args, { idempotency_key: `k${count}` }));
    expect([codes.indexOf("REPEATED_FAILURE"), requests.length]).toEqual([3, sends]);
  });

  test.each([
    ["a write in the namespace", (t) => t.call("mail", {})],
    ["a new credential", (t) => writeFileSync(join(t.folder, ".env"), "TOKEN=another-token")],
    [
      "a new schema",
      (t) =>
        writeFileSync(
          join(t.folder, "catalog/.t.json"),
          JSON.stringify(DOCUMENT).replace('"get"}', '"get","summary":"New"}'),
        ),
    ],
  ])("lifts after %s", async (_, act) => {
    const t = await setUp();
    await codesOf(3, () => t.call("get", { index: 4 }));
    await act(t);
    expect((await t.call("get", { index: 4 })).error.code).toBe("UPSTREAM_ERROR");
  });
});
