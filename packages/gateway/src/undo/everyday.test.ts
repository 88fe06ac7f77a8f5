// Each class of derived inverse, on small APIs that are shaped unlike the real services in everyday.service.test.ts.

import { serve, tempFolder } from "@toolrail/testing";
import { openHome } from "@toolrail/testing/home";
import { describe, expect, onTestFinished, test } from "vitest";

const [text, integer, record] = [{ type: "string" }, { type: "integer" }, { type: "object" }];
const list = (items) => ({ type: "array", items });
const body = (properties, required?) => ({
  requestBody: { content: { "application/json": { schema: { type: "object", properties, required } } } },
});

/** An API from routes such as `"POST /a/{id} name": [operation, handler]`. A handler gets the body and the path's values. */
async function setUp(routes, tools = {}) {
  const paths = {};
  const handlers = Object.entries(routes).map(([route, [operation, handle]]) => {
    const [method, path, operationId] = route.split(" ");
    const parameters = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
      name,
      in: "path",
      required: true,
      schema: text,
    }));
    paths[path] = { ...paths[path], parameters, [method.toLowerCase()]: { operationId, ...operation } };
    return { pattern: new RegExp(`^${method} ${path.replace(/\{\w+\}/g, "([^/?]+)")}(?:\\?(.*))?$`), handle };
  });
  const { url } = await serve((request) => {
    const line = `${request.method} ${request.url}`;
    const { pattern, handle } = handlers.find((each) => each.pattern.test(line));
    const json = handle(JSON.parse(request.body || "{}"), ...pattern.exec(line).slice(1));
    return typeof json === "number" ? { status: json } : json === undefined ? { status: 404 } : { json };
  });
  const folder = tempFolder({
    "catalog/.t.json": { openapi: "3.1.0", paths },
    "catalog/t.json": { namespace: "t", openapi: ".t.json", base_url: url, tools },
  });
  const { gateway, close } = openHome({ folder, env: {} });
  onTestFinished(close);
  return {
    gateway,
    call: (tool, args, caller?) => gateway.call({ tool: `t_${tool}`, args }, { caller, confirm: async () => true }),
    undo: async ({ write_id }) => {
      const result = await gateway.undo(write_id);
      return result.ok ? result.data.state : result.error.code;
    },
  };
}

describe("a list's members", () => {
  async function withSongs(tools?) {
    const songs = new Set([1]);
    const change = (how, ids) => {
      for (const id of ids) songs[how](Number(id));
      return 204;
    };
    const ids = body({ song_ids: list(integer) });
    const routes = {
      "GET /mixes/{mix}/songs songs": [{}, () => ({ results: [...songs].map((id) => ({ id, title: `Song ${id}` })) })],
      "POST /mixes/{mix}/songs add": [ids, ({ song_ids }) => change("add", song_ids)],
      "PUT /mixes/{mix}/songs set": [ids, ({ song_ids }) => change("delete", [...songs]) && change("add", song_ids)],
      "DELETE /mixes/{mix}/songs/{songId} remove": [{}, (_, __, id) => change("delete", [id])],
    };
    return { ...(await setUp(routes, tools)), songs };
  }

  test("undo of an add keeps the members that were there, and those that others added", async () => {
    const { call, undo, songs } = await withSongs();
    const added = await call("add", { mix: "m", song_ids: [1, 2, 3] });
    songs.add(4);
    expect(await undo(added)).toBe("undone");
    expect([...songs]).toEqual([1, 4]);
  });

  test("a member that another caller has added too is not removed", async () => {
    const { call, undo, songs } = await withSongs();
    const added = await call("add", { mix: "m", song_ids: [2] });
    await call("add", { mix: "m", song_ids: [2] }, "other");
    expect(await undo(added)).toBe("UNDO_CONFLICT");
    expect([...songs]).toEqual([1, 2]);
  });

  test("a removed member is added again", async () => {
    const { call, undo, songs } = await withSongs();
    expect(await undo(await call("remove", { mix: "m", songId: "1" }))).toBe("undone");
    expect([...songs]).toEqual([1]);
  });

  const inverse = { tool: "set", args: { mix: { $from: "$args.mix" }, song_ids: { $from: "$before.results[].id" } } };
  test.each([
    ["derived", {}],
    ["declared", { set: { undo: inverse } }],
  ])("a replaced list is put back by a %s inverse, unless somebody has changed it", async (_, tools) => {
    const { call, undo, songs } = await withSongs(tools);
    const replaced = await call("set", { mix: "m", song_ids: [] });
    songs.add(9);
    expect(await undo(replaced)).toBe("UNDO_CONFLICT");
    songs.delete(9);
    expect(await undo(replaced)).toBe("undone");
    expect([...songs]).toEqual([1]);
  });
});

test.each([
  ["takes null", (id) => (id === null ? null : { id })],
  ["ignores null, and takes 0", (id, old) => (id === null ? old : id === 0 ? null : { id })],
  ["refuses null, and takes 0", (id) => (id === null ? undefined : id === 0 ? null : { id })],
])("a link that was null is cleared in an API that %s", async (_, toSprint) => {
  const card = { id: "c", sprint: null };
  const edit = ({ sprint: id }) => {
    const sprint = toSprint(id, card.sprint);
    return sprint === undefined ? 422 : Object.assign(card, { sprint });
  };
  const { call, undo } = await setUp({
    "GET /cards/{id} get": [{}, () => card],
    "PATCH /cards/{id} edit": [body({ sprint: integer }), edit],
  });
  expect(await undo(await call("edit", { id: "c", sprint: 7 }))).toBe("undone");
  expect(card.sprint).toBeNull();
});

test("deleting an object is not undone by making an empty one of the same name", async () => {
  const bins = new Set(["a"]);
  const { call } = await setUp({
    "GET /bins list": [{}, () => [...bins]],
    "PUT /bins/{name} make": [{}, (_, name) => bins.add(name) && 204],
    "DELETE /bins/{name} drop": [{}, (_, name) => bins.delete(name) && 204],
  });
  expect(await call("drop", { name: "a" })).toMatchObject({ ok: true, undoable: false });
});

test("a create that answers 200 is undone only if its object is shown to be new", async () => {
  const rooms = new Map([["old", { id: "old", topic: "old" }]]);
  const { call, undo } = await setUp({
    "GET /rooms list": [{}, () => [...rooms.values()]],
    "POST /rooms open": [body({ topic: text }), ({ topic }) => rooms.set(topic, { id: topic, topic }).get(topic)],
    "GET /rooms/{id} get": [{}, (_, id) => rooms.get(id)],
    "DELETE /rooms/{id} close": [{}, (_, id) => rooms.delete(id) && 204],
  });
  expect(await call("open", { topic: "old" })).toMatchObject({ undoable: false });
  expect(await undo(await call("open", { topic: "new" }))).toBe("undone");
  expect([...rooms.keys()]).toEqual(["old"]);
});

test("a POST that upserts is undone by restoring or by deleting, with the version that each needs", async () => {
  const flags = new Map([["old", { value: "a", version: 1 }]]);
  const save = ({ value, version }, key) => {
    if (version !== flags.get(key)?.version) return 409;
    return flags.set(key, { value, version: (version ?? 0) + 1 }).get(key);
  };
  const withVersion = { parameters: [{ name: "version", in: "query", required: true, schema: integer }] };
  const { call, undo } = await setUp({
    "GET /flags/{key} get": [{}, (_, key) => flags.get(key)],
    "POST /flags/{key} save": [body({ value: text, version: integer }), save],
    "DELETE /flags/{key} remove": [
      withVersion,
      (_, key, query) => (query === "version=1" ? flags.delete(key) && 204 : 409),
    ],
  });
  expect(await undo(await call("save", { key: "old", value: "b", version: 1 }))).toBe("undone");
  expect(await undo(await call("save", { key: "new", value: "b" }))).toBe("undone");
  expect([...flags]).toEqual([["old", { value: "a", version: 3 }]]);
});

test("a POST that adds to a value has no inverse", async () => {
  const meter = { id: "m", units: 10 };
  const { call } = await setUp({
    "GET /meters/{id} get": [{}, () => meter],
    "POST /meters/{id} record": [
      body({ units: integer }),
      ({ units }) => Object.assign(meter, { units: meter.units + units }),
    ],
  });
  expect(await call("record", { id: "m", units: 5 })).toMatchObject({ ok: true, undoable: false });
});

describe("an object that is named in its metadata", () => {
  async function withBoards() {
    const boards = new Map();
    const merge = ({ spec }, name) => {
      const merged = Object.entries({ ...boards.get(name).spec, ...spec }).filter(([, value]) => value !== null);
      return Object.assign(boards.get(name), { spec: Object.fromEntries(merged) });
    };
    const named = { type: "object", properties: { metadata: { type: "object", properties: { name: text } } } };
    const create = {
      ...body({ metadata: record, spec: record }),
      responses: { 200: { content: { "application/json": { schema: named } } } },
    };
    const api = await setUp({
      "GET /boards list": [{}, () => ({ items: [...boards.values()] })],
      "POST /boards create": [
        create,
        (board) => boards.set(board.metadata.name, { ...board, status: { seen: 0 } }).get(board.metadata.name),
      ],
      "GET /boards/{name} get": [{}, (_, name) => boards.get(name)],
      "PATCH /boards/{name} edit": [body({ spec: record }), merge],
      "DELETE /boards/{name} remove": [{}, (_, name) => boards.delete(name) && 204],
    });
    const created = await api.call("create", { metadata: { name: "b" }, spec: { rows: 1, theme: "dark" } });
    return { ...api, boards, created };
  }

  test("is not deleted if its content has changed, but is if only its status has", async () => {
    const { undo, boards, created } = await withBoards();
    boards.get("b").spec.rows = 2;
    expect(await undo(created)).toBe("UNDO_CONFLICT");
    Object.assign(boards.get("b"), { spec: { rows: 1, theme: "dark" }, status: { seen: 5 } });
    expect(await undo(created)).toBe("undone");
    expect(boards.size).toBe(0);
  });

  test("has only the nested values restored that the write changed", async () => {
    const { call, undo, boards } = await withBoards();
    const edited = await call("edit", { name: "b", spec: { rows: 2, title: "New" } });
    boards.get("b").spec.theme = "light";
    expect(await undo(edited)).toBe("undone");
    expect(boards.get("b").spec).toEqual({ rows: 1, theme: "light" });
  });
});

describe.each(["data", "note"])("an object in the envelope %s", (name) => {
  async function withNotes(types = ["application/json"]) {
    const notes = new Map();
    const schema = { type: "object", properties: { [name]: record, readers: list(text) } };
    const content = Object.fromEntries(types.map((type) => [type, { schema }]));
    const operation = { requestBody: { content }, responses: { 200: { content } } };
    const show = (id) => notes.get(id) && { [name]: notes.get(id), readers: [] };
    const save = (sent, id = "n") => {
      const old = notes.get(id);
      const fields = Object.entries({ ...old, ...sent[name], id, version: (old?.version ?? 0) + 1 });
      notes.set(id, Object.fromEntries(fields.filter(([, value]) => value !== null)));
      return show(id);
    };
    const api = await setUp({
      "GET /notes list": [{}, () => [...notes.values()]],
      "POST /notes create": [operation, (sent) => save(sent)],
      "GET /notes/{id} get": [{}, (_, id) => show(id)],
      "PATCH /notes/{id} edit": [operation, save],
      "DELETE /notes/{id} remove": [{}, (_, id) => notes.delete(id) && 204],
    });
    const created = await api.call("create", { [name]: { title: "a", place: { x: 1, y: 2 } } });
    return { ...api, notes, created };
  }

  test("is deleted by the undo of its create", async () => {
    const { undo, notes, created } = await withNotes();
    expect(await undo(created)).toBe("undone");
    expect(notes.size).toBe(0);
  });

  test("has the changed fields restored, and keeps somebody else's", async () => {
    const { call, undo, notes } = await withNotes();
    const edited = await call("edit", { id: "n", [name]: { title: "b", colour: "red" } });
    notes.get("n").size = 3;
    expect(await undo(edited)).toBe("undone");
    expect(notes.get("n")).toEqual({ id: "n", version: 3, title: "a", place: { x: 1, y: 2 }, size: 3 });
  });

  test("gets back the nested values that plain JSON replaced, though undo sends a merge patch", async () => {
    const { call, undo, notes } = await withNotes(["application/json", "application/merge-patch+json"]);
    expect(await undo(await call("edit", { id: "n", [name]: { place: { x: 5 } } }))).toBe("undone");
    expect(notes.get("n").place).toEqual({ x: 1, y: 2 });
  });

  test("is not undoable if the write also sent a field beside the envelope", async () => {
    const { call } = await withNotes();
    expect(await call("edit", { id: "n", [name]: { title: "b" }, readers: ["ann"] })).toMatchObject({
      undoable: false,
    });
  });
});

test("an update is restored in its envelope, although a read has none", async () => {
  const post = { id: "p", title: "a" };
  const { call, undo } = await setUp({
    "GET /posts/{id} get": [{}, () => post],
    "PATCH /posts/{id} edit": [body({ post: record }), (sent) => Object.assign(post, sent.post)],
  });
  expect(await undo(await call("edit", { id: "p", post: { title: "b" } }))).toBe("undone");
  expect(post.title).toBe("a");
});

test("the undo of a PUT keeps a field that somebody has since added to a free-form object", async () => {
  const page = { data: { id: "p", title: "a" } };
  const { call, undo } = await setUp({
    "GET /pages/{id} get": [{}, () => page],
    "PUT /pages/{id} put": [body({ data: record }), ({ data }) => Object.assign(page, { data: { id: "p", ...data } })],
  });
  const replaced = await call("put", { id: "p", data: { title: "b" } });
  page.data.owner = "ann";
  expect(await undo(replaced)).toBe("undone");
  expect(page.data).toEqual({ id: "p", title: "a", owner: "ann" });
});

describe("the undo of a create, when other objects may refer to it", () => {
  async function withBeds(plantRoutes, key = "id") {
    const beds = new Map();
    const plants = [{ id: 1, name: "Leek", bed: "/beds/9", bed_id: 9 }];
    const { call, undo } = await setUp({
      "POST /beds addBed": [
        body({ slug: text }),
        () => {
          const bed = { id: 7, slug: "north", created_at: new Date().toISOString() };
          beds.set(String(bed[key]), bed);
          return bed;
        },
      ],
      [`GET /beds/{${key}} getBed`]: [{}, (_, id) => beds.get(id)],
      [`DELETE /beds/{${key}} deleteBed`]: [{}, (_, id) => beds.delete(id) && 204],
      ...plantRoutes(plants),
    });
    return { call, undo, beds, plants };
  }
  const addPlant = (fields) => ({ "POST /plants addPlant": [body(fields), () => ({ id: 2 })] });
  const query = (name, schema) => ({ name, in: "query", schema });

  test.each([
    [
      "a list with no filter, and links",
      (plants) => ({ ...addPlant({ bed: text }), "GET /plants plants": [{}, () => plants] }),
    ],
    [
      "a list that is a POST, and has pages",
      (plants) => ({
        ...addPlant({ bed_id: integer }),
        "POST /plants/filter readPlants": [
          body({ offset: integer }),
          ({ offset = 0 }) => plants.slice(offset, offset + 1),
        ],
      }),
    ],
    [
      "a filter that takes ids, where the path takes a name",
      (plants) => ({
        ...addPlant({}),
        "GET /plants plants": [
          { parameters: [query("beds", list(integer))] },
          (_, search) => plants.filter(({ bed_id }) => search === `beds=${bed_id}`),
        ],
      }),
      "slug",
    ],
  ])("asks only while one does, in %s", async (_, routes, key?) => {
    const { call, undo, beds, plants } = await withBeds(routes, key);
    plants.push({ id: 2, name: "Kale", bed: "https://garden.example/beds/77/", bed_id: 77 });
    expect(await undo(await call("addBed", {}))).toBe("undone");
    const made = await call("addBed", {});
    plants.push({ id: 3, name: "Pea", bed: "https://garden.example/beds/7/", bed_id: 7 });
    expect([await undo(made), beds.size]).toEqual(["CONFIRMATION_REQUIRED", 1]);
  });

  test("is refused if another caller's write has its URL", async () => {
    const { call, undo, beds } = await withBeds(() => addPlant({ place: text }));
    const made = await call("addBed", {});
    await call("addPlant", { place: "https://garden.example/beds/7/" }, "other");
    expect([await undo(made), beds.size]).toEqual(["UNDO_CONFLICT", 1]);
  });
});

test.each([
  [0, "undone"],
  [3000, "CONFIRMATION_REQUIRED"],
])("a create that may have found its object, which was made %i ms earlier, ends as %s", async (age, state) => {
  let tag;
  const { call, undo } = await setUp({
    "POST /tags add": [
      body({ name: text }),
      ({ name }) => {
        tag = { id: 1, name, created: new Date(Date.now() - age).toISOString() };
        return tag;
      },
    ],
    "GET /tags/{id} get": [{}, () => tag],
    "DELETE /tags/{id} remove": [
      {},
      () => {
        tag = undefined;
        return 204;
      },
    ],
  });
  expect(await undo(await call("add", { name: "red" }))).toBe(state);
  expect(tag === undefined).toBe(state === "undone");
});

test("a create whose reply has only a URL is undone", async () => {
  const notes = new Map();
  const content = { "application/json": { schema: { properties: { url: text, title: text } } } };
  const { call, undo } = await setUp({
    "POST /notes add": [
      { ...body({ title: text }), responses: { 200: { content } } },
      (sent) => notes.set("5", { url: "https://notes.example/notes/5/", ...sent }).get("5"),
    ],
    "GET /notes list": [{}, () => [...notes.values()]],
    "GET /notes/{id} get": [{}, (_, id) => notes.get(id)],
    "DELETE /notes/{id} remove": [{}, (_, id) => notes.delete(id) && 204],
  });
  expect([await undo(await call("add", { title: "a" })), notes.size]).toEqual(["undone", 0]);
});

test("an update whose reply gives null for the content is undone", async () => {
  const page = { name: "p", content: "a" };
  const { call, undo } = await setUp({
    "GET /pages/{name} get": [{}, () => page],
    "PUT /pages/{name} put": [body({ content: text }), (sent) => ({ ...Object.assign(page, sent), content: null })],
  });
  expect([await undo(await call("put", { name: "p", content: "b" })), page.content]).toEqual(["undone", "a"]);
});

test("a POST that acts on a list's member is not taken for adding it", async () => {
  const { call } = await setUp({
    "GET /pages/{page}/drafts drafts": [{}, () => [{ id: "d" }]],
    "POST /pages/{page}/drafts/{id} use": [{}, () => 204],
    "DELETE /pages/{page}/drafts/{id} remove": [{}, () => 204],
  });
  expect(await call("use", { page: "p", id: "d" })).toMatchObject({ ok: true, undoable: false });
});
