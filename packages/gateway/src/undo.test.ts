// Undo and rollback never remove what the write did not make, and report what is true.

import { serve, tempFolder } from "@toolrail/testing";
import { openHome } from "@toolrail/testing/home";
import { describe, expect, onTestFinished, test } from "vitest";
import { questionText } from "./index.ts";

const text = { type: "string" };
const json = (properties) => ({ content: { "application/json": { schema: { type: "object", properties } } } });
const FIELDS = { name: text, email: text, note: text, assignee: { type: ["string", "null"] }, project_id: text };
const inPath = (...names) => names.map((name) => ({ name, in: "path", required: true, schema: text }));

/** A collection at `path` and its items, with operations named after `noun`. */
function resource(path, noun, { parents = [], post = {}, list = {} } = {}) {
  const create = { operationId: `create_${noun}`, requestBody: json(FIELDS), responses: { 201: json({ id: text }) } };
  return {
    [path]: {
      parameters: inPath(...parents),
      post: { ...create, ...post },
      ...(list && { get: { operationId: `list_${noun}`, ...list } }),
    },
    [`${path}/{id}`]: {
      parameters: inPath(...parents, "id"),
      get: { operationId: `get_${noun}` },
      patch: { operationId: `edit_${noun}`, requestBody: json(FIELDS) },
      put: { operationId: `put_${noun}`, requestBody: json(FIELDS) },
      delete: { operationId: `delete_${noun}` },
    },
  };
}
const files = (options) => resource("/projects/{project}/files", "file", { parents: ["project"], ...options });
const PATHS = {
  ...resource("/projects", "project"),
  ...files(),
  ...resource("/contacts", "contact", { list: false }),
};

/** An API that keeps objects by their paths, and deletes all beneath one with it. `intercept` may answer in its place. */
async function setUp({ paths = PATHS, tools = {}, config = {} } = {}) {
  const objects = new Map();
  const api = { objects, intercept: undefined };
  let count = 0;
  const answer = ({ method, url, body }) => {
    const { pathname: path, searchParams } = new URL(url, "http://localhost");
    const given = body ? JSON.parse(body) : {};
    if (given.name === "bad") return { status: 422 };
    if (method === "POST") {
      const id = `o${++count}`;
      return { status: 201, json: objects.set(`${path}/${id}`, { id, ...given }).get(`${path}/${id}`) };
    }
    if (path.endsWith("s")) {
      const inside = [...objects].filter(([key]) => key.slice(0, key.lastIndexOf("/")) === path);
      const matches = (item) => [...searchParams].every(([name, value]) => item[name] === value);
      return { json: { items: inside.map(([, item]) => item).filter(matches) } };
    }
    if (!objects.has(path)) return { status: 404 };
    if (method !== "DELETE") return { json: Object.assign(objects.get(path), given) };
    for (const key of objects.keys()) if (`${key}/`.startsWith(`${path}/`)) objects.delete(key);
    return { status: 204 };
  };
  const { url, requests } = await serve((request) => api.intercept?.(request, answer) ?? answer(request));
  const folder = tempFolder({
    "catalog/.t.json": { openapi: "3.1.0", paths },
    "catalog/t.json": { namespace: "t", openapi: ".t.json", base_url: url, tools },
    "config.yaml": config,
  });
  const { gateway, close } = openHome({ folder, env: {} });
  onTestFinished(close);
  return Object.assign(api, {
    gateway,
    call: (tool, args, context, idempotency_key) => gateway.call({ tool: `t_${tool}`, args, idempotency_key }, context),
    undo: ({ write_id }, context) => gateway.undo(write_id, context),
    stateOf: async ({ write_id }) => (await gateway.operator.find({ write_id })).data.state,
    sent: (method) => requests.filter((request) => request.method === method).length,
  });
}
const op = (tool, args = {}) => ({ tool: `t_${tool}`, args });
const FAILING = op("create_project", { name: "bad" });
const yes = { confirm: async () => true };
const other = { caller: "other" };
const ago = (seconds) => new Date(Date.now() - seconds * 1000).toISOString();

describe("an upsert that answers 201", () => {
  const ADA = { email: "ada@example.com" };
  async function withContact(fields, options) {
    const t = await setUp(options);
    const contact = { id: "c1", ...ADA, ...fields };
    t.objects.set("/contacts/c1", contact);
    t.intercept = ({ method, url }) =>
      method === "POST" && url === "/contacts" ? { status: 201, json: contact } : undefined;
    return t;
  }
  const declared = { create_contact: { undo: { tool: "delete_contact", args: { id: { $from: "$result.id" } } } } };

  test.each([
    ["it was created in 2019", { created_at: "2019-03-01T10:00:00Z" }],
    ["its creation time has no zone", { dateCreated: "2019-03-01 10:00:00" }],
    ["its creation date has no time", { creation_date: "2019-03-01" }],
    ["its creation time has another name", { audit: { created_utc: "2019-03-01T10:00:00Z" } }],
    ["its creation time is nested", { meta: { created: 1_551_434_400 } }],
    ["it was changed well after it was created", { createdAt: ago(20), updatedAt: ago(0) }],
    ["the reply says so", { is_new: false }],
    ["the list had it before", {}, { paths: resource("/contacts", "contact") }],
    [
      "the document calls it one, and nothing shows a new object",
      {},
      { paths: resource("/contacts", "contact", { list: false, post: { summary: "Create or update a contact" } }) },
    ],
    ["its inverse is declared", { created_at: "2019-03-01T10:00:00Z" }, { tools: declared }],
  ])("is not undoable if %s", async (_, fields, options) => {
    const t = await withContact(fields, options);
    const written = await t.call("create_contact", ADA);
    expect(written).toMatchObject({ ok: true, undoable: false });
    expect([(await t.undo(written, yes)).error.code, t.sent("DELETE")]).toEqual(["NOT_UNDOABLE", 0]);
  });

  test("is known in the list by the field of its address, though the write renamed it", async () => {
    const { "/contacts": all, "/contacts/{id}": one } = resource("/contacts", "contact", {
      post: { responses: { 201: json({ contact_id: text }) } },
    });
    const paths = { "/contacts": all, "/contacts/{contact_id}": { ...one, parameters: inPath("contact_id") } };
    const t = await setUp({ paths });
    const contact = { contact_id: "c1", name: "Ada", ...ADA };
    t.objects.set("/contacts/c1", contact);
    t.intercept = ({ method, body }) =>
      method === "POST" ? { status: 201, json: Object.assign(contact, JSON.parse(body)) } : undefined;
    const { error } = await t.undo(await t.call("create_contact", { ...ADA, name: "Ada L." }));
    expect([error?.message, t.sent("DELETE")]).toEqual([expect.stringContaining("existed before"), 0]);
  });

  test("is not deleted with the new object that a failed batch moved it into", async () => {
    const t = await withContact({ created_at: "2019-03-01T10:00:00Z" });
    const move = op("create_contact", { ...ADA, project_id: { $from: "$prev.id" } });
    const { error } = await t.gateway.batch({ ops: [op("create_project"), move, FAILING] });
    expect([error.ops[0].state, t.sent("DELETE")]).toEqual(["undo_conflict", 0]);
  });

  test("is left standing by a failed batch, which says so", async () => {
    const t = await withContact({ created_at: "2019-03-01T10:00:00Z" });
    const { error } = await t.gateway.batch({ ops: [op("create_contact", ADA), FAILING] });
    expect(error).toMatchObject({ code: "BATCH_FAILED", safe_to_retry: false });
    expect([error.ops[0].state, t.sent("DELETE")]).toEqual(["succeeded", 0]);
  });

  test("needs a person if its object is older by less than two clocks can differ", async () => {
    const t = await withContact({ created_at: ago(120) });
    const { error } = await t.undo(await t.call("create_contact", ADA));
    expect([error.code, t.sent("DELETE")]).toEqual(["CONFIRMATION_REQUIRED", 0]);
  });

  test("needs a person if an earlier write gave back the same object", async () => {
    const t = await withContact({});
    await t.call("create_contact", ADA, other);
    const { error } = await t.undo(await t.call("create_contact", ADA));
    expect([error.code, t.sent("DELETE")]).toEqual(["CONFIRMATION_REQUIRED", 0]);
  });

  test("in a batch, needs a person if a write before the batch gave back the same object", async () => {
    const t = await withContact({});
    await t.call("create_contact", ADA, other);
    const { error } = await t.undo(await t.gateway.batch({ ops: [op("create_contact", ADA)] }));
    expect([error.code, t.sent("DELETE")]).toEqual(["CONFIRMATION_REQUIRED", 0]);
  });

  test.each([
    ["the list lacked it", { post: { summary: "Upsert a contact" } }, ADA],
    ["the write gave it an old date", { list: false }, { ...ADA, created_at: "2019-03-01T10:00:00Z" }],
  ])("is undone when it did make the object, and %s", async (_, { post, list }, args) => {
    const requestBody = json({ ...FIELDS, created_at: text });
    const t = await setUp({ paths: resource("/contacts", "contact", { list, post: { ...post, requestBody } }) });
    expect([(await t.undo(await t.call("create_contact", args))).ok, t.objects.size]).toEqual([true, 0]);
  });
});

describe("an undo that deletes", () => {
  const THEIRS = ["/projects/o1/files/f1", { id: "f1", name: "theirs.txt" }];

  test("is refused while another caller's write stands beneath the object, even if a person would allow it", async () => {
    const t = await setUp();
    const project = await t.call("create_project", {});
    const file = await t.call("create_file", { project: "o1" }, other);
    const { error } = await t.undo(project, yes);
    expect([error.code, t.objects.size]).toEqual(["UNDO_CONFLICT", 2]);
    expect(JSON.stringify(error)).not.toContain(file.write_id);

    await t.undo(file, other);
    expect([(await t.undo(project)).ok, t.objects.size]).toEqual([true, 0]);
  });

  test.each([
    { project_id: "o1" },
    { parent_id: "o1" },
    { parents: ["o1"] },
    { parentProjectId: "o1" },
    { projectKey: "o1" },
    { lines: [{ project: { id: "o1" } }] },
  ])("is refused if another caller's write points to the object with %j", async (args) => {
    const post = { requestBody: json(Object.fromEntries(Object.keys(args).map((field) => [field, {}]))) };
    const t = await setUp({ paths: { ...PATHS, ...resource("/contacts", "contact", { list: false, post }) } });
    const project = await t.call("create_project", {});
    await t.call("create_contact", args, other);
    expect((await t.undo(project)).error.code).toBe("UNDO_CONFLICT");
  });

  test("is not put off by writes beneath another object, or by one whose object has been deleted", async () => {
    const t = await setUp();
    const project = await t.call("create_project", {});
    await t.call("create_file", { project: "o10" }, other);
    const { data } = await t.call("create_file", { project: "o1" }, other);
    t.objects.delete(`/projects/o1/files/${data.id}`);
    expect((await t.undo(project)).data.state).toBe("undone");
  });

  test("shows a person what a child collection holds, and an approval covers only that", async () => {
    const t = await setUp({ config: { policy: { no_confirm: "t" } } });
    const project = await t.call("create_project", {});
    t.objects.set(...THEIRS);
    const approve = async () => {
      const { error } = await t.undo(project);
      expect(error).toMatchObject({ code: "CONFIRMATION_REQUIRED", warnings: [expect.stringContaining("theirs.txt")] });
      const { data } = await t.gateway.operator.answer({ id: error.approval_id, granted: true });
      return questionText(data.question);
    };
    expect(await approve()).toContain("theirs.txt");
    t.objects.set("/projects/o1/files/f2", { id: "f2", name: "later.txt" });
    expect(await approve()).toContain("later.txt");
    expect([(await t.undo(project)).ok, t.objects.size]).toEqual([true, 0]);
  });

  test("does not take what was added while the person thought it over", async () => {
    const t = await setUp();
    const project = await t.call("create_project", {});
    t.objects.set(...THEIRS);
    const confirm = async () => Boolean(t.objects.set("/projects/o1/files/f2", { id: "f2" }));
    expect([(await t.undo(project, { confirm })).error.code, t.objects.size]).toEqual(["UNDO_CONFLICT", 3]);
  });

  test("of a batch sees a write that another caller made while the person thought it over", async () => {
    const post = { requestBody: json({ project_id: text }) };
    const t = await setUp({ paths: { ...PATHS, ...resource("/contacts", "contact", { list: false, post }) } });
    const batch = await t.gateway.batch({ ops: ["a", "b", "c", "d"].map((name) => op("create_project", { name })) });
    await t.call("create_contact", { project_id: "o4" });
    const confirm = async () => (await t.call("create_contact", { project_id: "o4" }, other)).ok;
    expect([(await t.undo(batch, { confirm })).error.code, t.objects.size]).toEqual(["UNDO_CONFLICT", 6]);
  });

  const projects = resource("/projects", "project");
  const filter = { list: { parameters: [{ name: "project_id", in: "query", schema: text }] } };
  test.each([
    ["its list fails", {}, (t) => (t.intercept = ({ url }) => (url.endsWith("/files") ? { status: 403 } : undefined))],
    ["the policy denies its list", { config: { policy: { deny: "t_list_file" } } }],
    ["it has no list", { paths: { ...projects, ...files({ list: false }) } }],
    [
      "it lies under another prefix",
      { paths: { ...projects, ...resource("/apps/projects/{project}/jobs", "job", { parents: ["project"] }) } },
      (t) => t.objects.set("/apps/projects/o1/jobs/j1", { id: "j1" }),
    ],
    [
      "it is listed by a filter",
      { paths: { ...projects, ...resource("/tasks", "task", filter) } },
      (t) => t.objects.set("/tasks/t1", { id: "t1", project_id: "o1" }),
    ],
    [
      "it is of the same kind, and listed by its parent",
      {
        paths: resource("/projects", "project", {
          list: { parameters: [{ name: "parent_id", in: "query", schema: text }] },
        }),
      },
      (t) => t.objects.set("/projects/p2", { id: "p2", parent_id: "o1" }),
    ],
    [
      "its items can only be listed and deleted",
      {
        paths: {
          ...projects,
          "/projects/{project}/files": { parameters: inPath("project"), get: { operationId: "list_file" } },
          "/projects/{project}/files/{id}": {
            parameters: inPath("project", "id"),
            delete: { operationId: "delete_file" },
          },
        },
      },
      (t) => t.objects.set(...THEIRS),
    ],
    [
      "its list is not found once",
      {},
      (t) => {
        let looks = 0;
        t.objects.set(...THEIRS);
        t.intercept = ({ url }) => (url.endsWith("/files") && looks++ === 0 ? { status: 404 } : undefined);
      },
    ],
    [
      "the inverse is declared",
      { tools: { create_project: { undo: { tool: "delete_project", args: { id: { $from: "$result.id" } } } } } },
      (t) => t.objects.set(...THEIRS),
    ],
  ])("asks a person about a child collection if %s", async (_, options, act) => {
    const t = await setUp(options);
    const project = await t.call("create_project", {});
    act?.(t);
    expect([(await t.undo(project)).error.code, t.sent("DELETE")]).toEqual(["CONFIRMATION_REQUIRED", 0]);
  });

  test.each([
    ["messages", { messages: [{ id: "m1" }] }, "CONFIRMATION_REQUIRED"],
    ["links", { data: { links: { items: [{ id: "l1" }] } } }, "CONFIRMATION_REQUIRED"],
    ["variables", { variables: { REGION: "north" } }, "CONFIRMATION_REQUIRED"],
    ["files", { files: { "a.txt": { size: 3 } } }, "CONFIRMATION_REQUIRED"],
    ["files", { files: [], sort: ["name"], messages: ["ok"] }, undefined],
  ])("finds the items of %s in %j", async (name, reply, code) => {
    const children = resource(`/projects/{project}/${name}`, "child", { parents: ["project"] });
    const t = await setUp({ paths: { ...projects, ...children } });
    const project = await t.call("create_project", {});
    t.intercept = ({ url }) => (url.endsWith(`/${name}`) ? { json: reply } : undefined);
    expect((await t.undo(project)).error?.code).toBe(code);
  });

  test.each([
    ["members", ["u1"], undefined],
    ["members", ["u1", "u2"], "CONFIRMATION_REQUIRED"],
    ["files", ["u1"], "CONFIRMATION_REQUIRED"],
  ])("asks nobody about the object's owner, and about all else among its %s %j", async (name, ids, code) => {
    const children = resource(`/projects/{project}/${name}`, "child", { parents: ["project"] });
    const t = await setUp({ paths: { ...projects, ...children } });
    t.intercept = (request, answer) => {
      if (request.method !== "POST") return undefined;
      for (const id of ids) t.objects.set(`/projects/o1/${name}/${id}`, { id });
      return answer({ ...request, body: JSON.stringify({ owner: { id: "u1" } }) });
    };
    expect((await t.undo(await t.call("create_project", {}))).error?.code).toBe(code);
  });

  test("asks nobody about a collection that is turned off", async () => {
    const t = await setUp();
    const project = await t.call("create_project", {});
    t.intercept = ({ url }) =>
      url.endsWith("/files") ? { status: 403, json: { message: "Files are disabled" } } : undefined;
    expect((await t.undo(project)).data.state).toBe("undone");
  });

  const BUILD = [op("create_project"), op("create_file", { project: { $from: "$prev.id" } })];

  test("takes a batch's own children without asking, and touches nothing if it has others'", async () => {
    const t = await setUp();
    expect([(await t.undo(await t.gateway.batch({ ops: BUILD }))).ok, t.objects.size]).toEqual([true, 0]);
    const batch = await t.gateway.batch({ ops: BUILD });
    await t.call("create_file", { project: "o3" }, other);
    expect([(await t.undo(batch)).error.code, t.objects.size]).toEqual(["UNDO_CONFLICT", 3]);
  });

  test("stops a failed batch's rollback at what others added, until a person allows it", async () => {
    const t = await setUp();
    t.intercept = ({ body }) => void (body.includes("bad") && t.objects.set(...THEIRS));
    const { error } = await t.gateway.batch({ ops: [...BUILD, FAILING] });
    expect([error.safe_to_retry, error.ops.map(({ state }) => state)]).toEqual([
      false,
      ["undo_conflict", "undone", "rejected"],
    ]);
    expect([(await t.undo(error)).error.code, t.objects.size]).toEqual(["CONFIRMATION_REQUIRED", 2]);
    expect([(await t.undo(error, yes)).ok, t.objects.size]).toEqual([true, 0]);
  });
});

describe("a field that somebody clears while an update is in flight", () => {
  /** Runs `meddle` just before the API handles the update of `name`, or just after. */
  async function race({ meddle, tool = "edit_project", fields = {}, isAfter = false }) {
    const part = { parameters: inPath("id"), delete: { operationId: "unassign" } };
    const t = await setUp({ paths: { ...PATHS, "/projects/{id}/assignee": part } });
    const project = { id: "p", name: "old", assignee: "ann", ...fields };
    t.objects.set("/projects/p", project);
    t.intercept = async (request, answer) => {
      if (!request.body.includes('"new"')) return answer(request);
      const early = isAfter && structuredClone(answer(request));
      await meddle(t, project);
      return early || answer(request);
    };
    const undone = await t.undo(await t.call(tool, { id: "p", name: "new" }));
    return { project, undone };
  }
  const byCaller = (assignee) => (t) => t.call("edit_project", { id: "p", assignee }, other);
  const unassign = (t, project) => {
    t.intercept = ({ method }) =>
      method === "DELETE" ? { json: Object.assign(project, { assignee: "" }) } : undefined;
    return t.call("unassign", { id: "p" }, { ...other, ...yes });
  };
  const directly = (assignee) => (_, project) => Object.assign(project, { assignee });

  test.each([
    ["by another caller", null, { meddle: byCaller(null) }],
    ["by another caller, to empty text", "", { meddle: byCaller("") }],
    ["by another caller, during a PUT", null, { meddle: byCaller(null), tool: "put_project" }],
    ["by another caller, at the field's own address", "", { meddle: unassign }],
    ["directly", null, { meddle: directly(null) }],
    ["directly, while other fields are spared", "", { meddle: directly(""), fields: { note: "kept" } }],
    ["directly, just after the update", "", { meddle: directly(""), isAfter: true }],
  ])("stays cleared if that was done %s", async (_, assignee, options) => {
    const { project, undone } = await race(options);
    expect([undone.ok, project.name, project.assignee]).toEqual([true, "old", assignee]);
  });

  test("is named, with its old value, if it may have been the update's doing", async () => {
    const { undone } = await race({ meddle: directly(null) });
    expect(undone.warnings).toEqual([expect.stringMatching(/^assignee .*"ann"/)]);
  });
});

describe("a delete that takes time", () => {
  const slowly = (t, status, fields) => {
    t.intercept = ({ method, url }) =>
      method === "DELETE" ? { status, json: Object.assign(t.objects.get(url), fields) } : undefined;
  };

  test.each([
    ["202", 202, {}],
    ["Terminating", 200, { status: { phase: "Terminating" } }],
  ])("is reported as under way after %s, and as undone once it has finished", async (_, status, fields) => {
    const t = await setUp();
    const create = () => t.call("create_project", {}, {}, "k");
    const project = await create();
    slowly(t, status, fields);
    expect(await t.undo(project)).toMatchObject({ ok: true, data: { state: "undoing" } });
    expect((await create()).error).toMatchObject({ code: "IDEMPOTENCY_KEY_STALE", safe_to_retry: false });
    expect((await t.undo(project)).data.state).toBe("undoing");
    t.objects.clear();
    expect([(await t.undo(project)).data.state, await t.stateOf(project), t.sent("DELETE")]).toEqual([
      "undone",
      "undone",
      1,
    ]);
  });

  test("is the same in a batch", async () => {
    const t = await setUp();
    const batch = await t.gateway.batch({ ops: [op("create_project")] });
    slowly(t, 202, {});
    expect((await t.undo(batch)).data.state).toBe("undoing");
    t.objects.clear();
    expect([(await t.undo(batch)).data.state, t.sent("DELETE")]).toEqual(["undone", 1]);
  });
});

describe("an object that is not found", () => {
  const hide = (t, times) => {
    let left = times;
    t.intercept = ({ method }) => (method === "GET" && left-- > 0 ? { status: 404 } : undefined);
  };
  const call = (t) => t.call("create_project", {}, {}, "k");
  const batch = (t) => t.gateway.batch({ ops: [op("create_project")], idempotency_key: "k" });

  test("once is looked for again", async () => {
    const t = await setUp();
    const project = await call(t);
    hide(t, 1);
    expect((await call(t)).replayed).toBe(true);
    hide(t, 1);
    expect([(await t.undo(project)).data.state, t.objects.size]).toEqual(["undone", 0]);
  });

  test.each([
    ["once, before the check", [0], "old"],
    ["once, before the request is made", [1], "old"],
    ["just when the request is to be made", [1, 2], "new"],
  ])("%s costs a replaced object none of its fields", async (_, hidden, name) => {
    const t = await setUp();
    t.objects.set("/projects/p", { id: "p", name: "old", note: "kept" });
    const written = await t.call("put_project", { id: "p", name: "new", note: "kept" });
    let reads = 0;
    t.intercept = ({ method, url, body }) => {
      if (method === "PUT") t.objects.set(url, { id: "p", ...JSON.parse(body) });
      return method === "GET" && hidden.includes(reads++) ? { status: 404 } : undefined;
    };
    expect((await t.undo(written)).ok).toBe(name === "old");
    expect(t.objects.get("/projects/p")).toEqual({ id: "p", name, note: "kept" });
    expect((await t.undo(written)).data.state).toBe("undone");
  });

  test.each([
    ["a call", call],
    ["a batch", batch],
  ])("for a while leaves %s standing, to be replayed and undone later", async (_, write) => {
    const t = await setUp();
    const written = await write(t);
    hide(t, Number.POSITIVE_INFINITY);
    const { error } = await write(t);
    expect(error).toMatchObject({ safe_to_retry: false, next_step: expect.stringMatching(/^Do not repeat it/) });
    expect([(await t.undo(written)).data.state, await t.stateOf(written)]).toEqual(["not_found", "succeeded"]);
    hide(t, 0);
    expect([(await write(t)).replayed, (await t.undo(written)).data.state]).toEqual([true, "undone"]);
    expect([t.objects.size, t.sent("POST")]).toEqual([0, 1]);
  });

  test("by a rollback, as a job that has run is not, does not make the batch safe to send again", async () => {
    const t = await setUp();
    t.intercept = ({ body }) => void (body.includes("bad") && t.objects.clear());
    const { error } = await t.gateway.batch({ ops: [op("create_project"), FAILING] });
    expect(error).toMatchObject({ safe_to_retry: false, next_step: expect.stringMatching(/^Do not send it again/) });
  });
});
