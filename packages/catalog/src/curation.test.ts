import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve, tempFolder } from "@toolrail/testing";
import { openHome } from "@toolrail/testing/home";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const TEAM = "team-s3cret";
const text = { type: "string" };
const body = (properties) => ({ content: { "application/json": { schema: { type: "object", properties } } } });
const query = (name, schema = text) => ({ name, in: "query", schema });
const inPath = (name) => ({ name, in: "path", required: true, schema: text });
const FIELDS = { title: text, state: text, payer: text };
const DOCUMENT = {
  openapi: "3.0.3",
  paths: {
    "/{team}/notes": {
      parameters: [inPath("team")],
      get: {
        operationId: "notes/list",
        parameters: [
          query("owner"),
          query("cursor"),
          query("size", { type: "integer" }),
          query("where", { type: "object" }),
        ],
      },
      post: { operationId: "create", requestBody: body(FIELDS), responses: { 201: body({ id: text }) } },
    },
    "/{team}/notes/{id}": {
      parameters: [inPath("team"), inPath("id")],
      get: { operationId: "get" },
      patch: { operationId: "edit", requestBody: body(FIELDS) },
      delete: { operationId: "delete", tags: ["Admin"] },
    },
    "/audit": { get: { operationId: "audit", tags: ["Admin"] } },
  },
};

/** Notes that are listed one to a page. `intercept` may answer in their place. */
async function setUp(curation, config = {}) {
  const notes = new Map(["1", "2"].map((id) => [id, { id, title: `note ${id}`, state: "open", payer: "nobody" }]));
  const api = { notes, intercept: undefined };
  const answer = ({ method, url, body }) => {
    const { pathname, searchParams } = new URL(url, "http://notes");
    const [, team, , id] = pathname.split("/");
    const store = (note) => notes.set(note.id, note).get(note.id);
    if (method === "POST") return { status: 201, json: store({ ...JSON.parse(body), id: `${notes.size + 1}`, team }) };
    const at = searchParams.get("cursor") ?? "1";
    if (!id) return { json: { items: [notes.get(at)], next_cursor: at === "1" ? "2" : null } };
    if (!notes.has(id)) return { status: 404, json: { message: `no such note in ${team}` } };
    if (method === "DELETE") return notes.delete(id) && { status: 204 };
    return { json: store({ ...notes.get(id), ...(body && JSON.parse(body)) }) };
  };
  const { url, requests } = await serve((request) => (api.intercept ?? answer)(request, answer));
  const schema = (more) => JSON.stringify({ namespace: "n", openapi: ".n.json", base_url: url, ...more });
  const folder = tempFolder({ "catalog/.n.json": DOCUMENT, "catalog/n.json": schema(curation), "config.yaml": config });
  const env = { TEAM };
  const open = () => {
    const home = openHome({ folder, env });
    onTestFinished(home.close);
    return home;
  };
  const home = open();
  const { gateway } = home;
  return Object.assign(api, {
    ...{ home, gateway, folder, env, requests, open },
    call: (tool, args, more, context) => gateway.call({ tool: `n_${tool}`, args, ...more }, context),
    names: async () => (await gateway.list({})).data.map(({ name }) => name.slice(2)),
    problems: async () => {
      const checked = await home.check();
      return (checked.data ?? checked.error).problems.map(({ severity, message }) => `${severity}: ${message}`);
    },
    recurate: (more) => writeFileSync(join(folder, "catalog/n.json"), schema(more)),
  });
}
const team = { team: { $env: "TEAM" } };

describe("include and exclude", () => {
  test.each([
    [{ include: ["notes/list", "n_get"] }, ["get", "notes_list"]],
    [{ include: "*E*", exclude: { method: ["delete", "POST"] } }, ["edit", "get", "notes_list"]],
    [{ include: [{ tag: "admin" }] }, ["audit", "delete"]],
    [{ include: [{ tag: "admin", method: "GET" }] }, ["audit"]],
    [{ include: ["read", "edit"], tools: { get: { name: "read" }, edit: { name: "change" } } }, ["change", "read"]],
  ])("%j", async (curation, expected) => {
    const { names, problems } = await setUp(curation);
    expect(await names()).toEqual(expected);
    expect(await problems()).toEqual([]);
  });

  test("a pattern that matches nothing is reported", async () => {
    const { problems } = await setUp({
      exclude: ["delte", { tag: ["admin", "billing"] }, { tag: "admin", method: "post" }],
    });
    expect(await problems()).toEqual([
      "warning: exclude.0 has the name delte, which matches no tool; did you mean delete?",
      "warning: exclude.1 has the tag billing, which matches no tool",
      "warning: exclude.2 matches no tool: none has all that it asks for",
    ]);
  });

  test("an excluded tool is unknown to a caller, and still serves undo", async () => {
    const { gateway, call, notes } = await setUp({ include: ["create"] });
    const args = { team: "a", id: "1" };
    for (const result of [await call("delete", args), await gateway.describe("n_get")]) {
      expect(result.error).toMatchObject({ code: "UNKNOWN_TOOL" });
      expect(result.error.valid_options ?? []).not.toContain("n_delete");
    }
    expect((await gateway.batch({ ops: [{ tool: "n_delete", args }] })).error.code).toBe("UNKNOWN_TOOL");
    expect((await gateway.namespaces()).data).toMatchObject([{ tools: 1 }]);
    const { write_id } = await call("create", { team: "a", title: "x" });
    expect((await gateway.undo(write_id, { policy: { deny: ["n_delete"] } })).error.code).toBe("TOOL_DISABLED");
    expect((await gateway.undo(write_id)).ok).toBe(true);
    expect(notes.size).toBe(2);
  });
});

describe("renaming and rewording", () => {
  test("search and describe show the new words, and the old name is gone", async () => {
    const { gateway, call, requests } = await setUp({
      tools: {
        get: {
          name: "readNote",
          description: "Read a note",
          aliases: ["fetch memo"],
          params: { team: { default: "home" }, id: { description: "From a list" } },
          examples: [{ id: "2" }],
        },
      },
    });
    expect((await gateway.search({ query: "memo" })).data).toMatchObject([
      { name: "n_readNote", example: { id: "2" } },
    ]);
    expect((await gateway.describe("n_readNote")).data).toMatchObject({
      required: ["id"],
      properties: { id: { type: "string", description: "From a list" } },
    });
    expect((await call("get", { id: "1" })).error.code).toBe("UNKNOWN_TOOL");
    await call("readNote", { id: "1" });
    expect(requests).toMatchObject([{ url: "/home/notes/1" }]);
  });

  test("inverses follow a rename, even one made after the write", async () => {
    const { gateway, call, recurate, notes } = await setUp({});
    const earlier = await call("create", { team: "a", title: "x" });
    const undo = { tool: "drop", args: { team: { $from: "$args.team" }, id: { $from: "$args.id" } } };
    recurate({ tools: { create: { name: "add" }, get: { name: "read" }, delete: { name: "drop" }, edit: { undo } } });
    const derived = await call("add", { team: "a", title: "y" });
    const declared = await call("edit", { team: "a", id: "1", title: "z" });
    for (const { write_id } of [declared, derived, earlier])
      expect(await gateway.undo(write_id)).toMatchObject({ ok: true });
    expect([...notes.keys()]).toEqual(["2"]);
  });

  test.each([
    [{ name: "edit" }, "name is edit, which another tool has or had"],
    [{ name: "x".repeat(63) }, "over 64 characters"],
    [{ hide: ["id"] }, "names id, which is required; give it a value with pin"],
    [{ pin: { taem: "a" } }, "did you mean team?"],
    [{ pin: { team: 7 } }, "team must be"],
    [{ pin: { team: "$TEAM_NAME" } }, "must be a plain value, or only { $env: NAME }"],
    [{ pin: { team: { $env: "sk-live-1" } } }, "must be the name of a variable"],
    [{ pin: { team: "a" }, examples: [{ team: "a", id: "1" }] }, "team is not a known argument"],
    [{ select: "[" }, "is not valid JMESPath"],
    [{ effect: "write", cache_seconds: 5 }, "is only for reads"],
  ])("the entry %j withholds its tool", async (get, message) => {
    const { names, problems } = await setUp({ tools: { get } });
    expect(await problems()).toEqual([expect.stringContaining(message)]);
    expect(await names()).toEqual(["audit", "create", "delete", "edit", "notes_list"]);
  });
});

describe("pinned and hidden arguments", () => {
  test("are sent, and are in nothing that the caller sees", async () => {
    const { gateway, call, requests } = await setUp({
      tools: { create: { pin: { ...team, payer: "card_7" }, hide: ["state"] } },
    });
    const shown = [
      await gateway.search({ query: "create" }).then(({ data }) => data.find(({ name }) => name === "n_create")),
      await gateway.describe("n_create"),
      await call("create", { titel: 1 }),
      await call("create", { title: "x" }, { dry_run: true }),
      await gateway.batch({ ops: [{ tool: "n_create", args: { title: "x" } }], dry_run: true }),
    ];
    expect(JSON.stringify(shown)).not.toMatch(/team|payer|card_7|state/);
    expect(shown[3].data).toMatchObject({ url: expect.stringContaining("/[masked]/notes"), body: { title: "x" } });

    for (const name of ["team", "payer", "Payer", "state"]) {
      expect((await call("create", { title: "x", [name]: "mine" })).error).toMatchObject({
        message: `${name} is not a known argument`,
      });
    }
    expect(requests).toEqual([]);
    expect((await call("create", { title: "x" })).data.team).toBe("[masked]");
    expect(requests[0]).toMatchObject({ url: `/${TEAM}/notes`, body: '{"payer":"card_7","title":"x"}' });
  });

  test("a variable is needed, converted and checked", async () => {
    const { call, env, requests } = await setUp({ tools: { notes_list: { pin: { size: { $env: "SIZE" } } } } });
    const list = () => call("notes_list", { team: "a" });
    expect((await list()).error.message).toBe("n_notes_list is disabled: missing SIZE");
    env.SIZE = "many";
    expect((await list()).error.message).toBe("SIZE is not what n_notes_list takes");
    env.SIZE = "5";
    expect((await list()).ok).toBe(true);
    expect(requests).toMatchObject([{ url: "/a/notes?size=5" }]);
  });

  test("a pin that cannot be sent is a person's to mend", async () => {
    const { call } = await setUp({ tools: { get: { pin: { team: ".." } } } });
    const { error } = await call("get", { id: "1" });
    expect(error.code).toBe("INVALID_CONFIG");
    expect(JSON.stringify(error)).not.toContain("team");
  });

  test("an object in the query cannot set one", async () => {
    const { call, requests } = await setUp({ tools: { notes_list: { pin: { owner: "me" }, hide: "size" } } });
    for (const where of [{ owner: "you" }, { size: 9 }]) {
      expect((await call("notes_list", { team: "a", where })).error).toMatchObject({ path: "where" });
    }
    expect(requests).toEqual([]);
  });

  test("paging moves a hidden cursor, and keeps a pin that a link masks", async () => {
    const api = await setUp({ tools: { notes_list: { pin: { team: "a", owner: { $env: "TEAM" } }, hide: "cursor" } } });
    const second = async () => (await api.gateway.next((await api.call("notes_list")).next)).data.items[0].id;
    expect(await second()).toBe("2");
    api.intercept = (request, answer) => ({
      ...answer(request),
      headers: { link: `<?owner=${TEAM}&cursor=2>; rel=next` },
    });
    expect(await second()).toBe("2");
    expect(api.requests.map(({ url }) => url.split("?")[1])).toEqual(
      ["", "&cursor=2", "", "&cursor=2"].map((rest) => `owner=${TEAM}${rest}`),
    );
  });

  test("undo reaches the write's own object, whatever the other tools pin", async () => {
    const { gateway, call, requests } = await setUp({
      tools: { create: { pin: team }, get: { pin: { team: "other" } } },
    });
    expect((await gateway.undo((await call("create", { title: "x" })).write_id)).ok).toBe(true);
    expect(requests.filter(({ url }) => !url.startsWith(`/${TEAM}/`))).toEqual([]);
    expect(requests.map(({ method }) => method)).toContain("DELETE");
  });

  test("undo sets back a field that a pin changed", async () => {
    const { gateway, call, notes } = await setUp({
      tools: { edit: { name: "close", pin: { ...team, state: "closed", payer: { $env: "TEAM" } } } },
    });
    const first = await call("close", { id: "1" });
    const second = await call("close", { id: "1", title: "new" });
    expect(notes.get("1")).toMatchObject({ state: "closed", payer: TEAM, title: "new" });
    for (const { write_id } of [second, first]) expect(await gateway.undo(write_id)).toMatchObject({ ok: true });
    expect(notes.get("1")).toEqual({ id: "1", title: "note 1", state: "open", payer: "nobody" });
  });

  test("another value of the variable neither replays a key nor undoes", async () => {
    const { gateway, call, env } = await setUp({ tools: { create: { pin: team } } });
    const create = () => call("create", { title: "x" }, { idempotency_key: "k" });
    const { write_id } = await create();
    env.TEAM = "another-team";
    expect((await create()).error.code).toBe("IDEMPOTENCY_KEY_MISMATCH");
    expect((await gateway.undo(write_id)).error.code).toBe("NOT_UNDOABLE");
  });

  test("a variable's value is in no result and no file", async () => {
    const pinned = { pin: team };
    const { gateway, call, folder } = await setUp({
      tools: { create: pinned, edit: pinned, delete: pinned, get: { cache_seconds: 60 } },
    });
    const results = [
      await call("create", { title: "x" }),
      await call("get", { team: "a", id: "3" }),
      await call("edit", { id: "9", title: "y" }),
      await call("delete", { id: "3" }),
      await gateway.operator.pending({}),
      await gateway.operator.history({}),
    ];
    const files = ["data", "cache"].flatMap((name) =>
      readdirSync(join(folder, name), { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name)),
    );
    expect(results[2].error.upstream).toEqual({ message: "no such note in [masked]" });
    expect(JSON.stringify(results) + files.map((file) => readFileSync(file, "latin1"))).not.toContain(TEAM);
  });
});

test("a default select applies to every page and to a batch, unless the call has its own", async () => {
  const { gateway, call } = await setUp({ tools: { notes_list: { pin: { team: "a" }, select: "items[].id" } } });
  const first = await call("notes_list");
  expect([first.data, (await gateway.next(first.next)).data]).toEqual([["1"], ["2"]]);
  expect((await call("notes_list", {}, { select: "next_cursor" })).data).toBe("2");
  const ops = [{ tool: "n_notes_list" }, { tool: "n_get", args: { team: "a", id: { $from: "$prev[0]" } } }];
  expect((await gateway.batch({ ops })).data).toMatchObject([{ data: ["1"] }, { data: { id: "1" } }]);
});

describe("the read cache", () => {
  const CACHED = { auth: { type: "bearer", env: "TEAM" }, tools: { get: { cache_seconds: 60 } } };
  const note = { team: "a", id: "1" };

  test("serves one caller, credential and arguments, across processes, and says so", async () => {
    const { call, open, env, requests } = await setUp(CACHED);
    const first = await call("get", note);
    expect(first.cached).toBeUndefined();
    const again = await open().gateway.read({ tool: "n_get", args: note, select: "title" });
    expect(again).toMatchObject({ data: "note 1", cached: true, age_seconds: expect.any(Number) });
    expect(requests).toHaveLength(1);

    await call("get", { ...note, id: "2" });
    await call("get", note, {}, { caller: "other" });
    await call("get", note, {}, { pretest: true });
    env.TEAM = "another-token";
    await call("get", note);
    expect(requests).toHaveLength(5);
  });

  test("holds no failure, and nothing past its time", async () => {
    const { call, notes } = await setUp(CACHED);
    await call("get", { ...note, id: "3" });
    notes.set("3", { id: "3" });
    expect(await call("get", { ...note, id: "3" })).toEqual({ ok: true, status: 200, data: { id: "3" } });
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 61_000 });
    onTestFinished(() => vi.useRealTimers());
    expect((await call("get", { ...note, id: "3" })).cached).toBeUndefined();
  });

  test("is dropped by anybody's write or undo, and undo does not read from it", async () => {
    const { gateway, call, notes } = await setUp(CACHED);
    const title = async () => (await call("get", note)).data.title;
    await title();
    const edit = await call("edit", { ...note, title: "new" }, {}, { caller: "other" });
    expect(await title()).toBe("new");
    notes.get("1").title = "theirs";
    expect((await gateway.undo(edit.write_id, { caller: "other" })).error.code).toBe("UNDO_CONFLICT");
    notes.get("1").title = "new";
    await gateway.undo(edit.write_id, { caller: "other" });
    expect(await title()).toBe("note 1");
  });

  test("does not keep a read that a write overtook", async () => {
    const api = await setUp(CACHED);
    api.intercept = async (request, answer) => {
      const old = answer(request);
      api.intercept = undefined;
      await api.call("edit", { ...note, title: "new" });
      return old;
    };
    expect((await api.call("get", note)).data.title).toBe("note 1");
    expect((await api.call("get", note)).data.title).toBe("new");
  });
});
