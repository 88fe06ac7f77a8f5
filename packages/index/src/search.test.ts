import { basename } from "node:path";
import { effectOf } from "@toolrail/schema-core";
import { memoryCatalog } from "@toolrail/search";
import { tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { openIndex } from "./index.ts";

const http = (id, endpoint, description, { properties = {}, ...rest } = {}) => {
  const [method, path] = endpoint.split(" ");
  const required = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  const input = { required, properties: { ...Object.fromEntries(required.map((name) => [name, {}])), ...properties } };
  return { id, description, effect: effectOf(method), input, binding: { kind: "http", method, path }, ...rest };
};
const other = (id, description, properties = {}) => ({
  id,
  description,
  effect: "destructive",
  input: { properties, required: Object.keys(properties) },
  binding: { kind: "function" },
});

const CATALOG = {
  library: [
    http("op1", "GET /books/{book_id}", "Get a book"),
    http("op2", "GET /books", "List books"),
    http("op3", "POST /books", "Create a book"),
    http("op4", "DELETE /books/{book_id}", "Delete a book"),
    http("findBooks", "GET /search/books", "Search the books"),
    http("cover", "GET /books/{book_id}/cover", "Get a book's cover, as the book's publisher gave it"),
    http("loans", "GET /books/{book_id}/loans", "List a book's loans"),
    http("allLoans", "GET /branches/{branch}/loans", "List a branch's loans"),
    http("loan", "GET /books/{book_id}/loans/{number}", "Get a loan"),
    http("editLoan", "PATCH /books/{book_id}/loans/{number}", "Update a loan", {
      properties: { state: { enum: ["open", "closed"] } },
    }),
    http("hook", "POST /webhooks", "Create a webhook", { aliases: ["ring the bell"] }),
    http("organization", "GET /organization", "Get the organization"),
    http("aOldHours", "GET /v1/hours", "Get the opening hours", { deprecated: true }),
    http("bNewHours", "GET /v2/hours", "Get the opening hours"),
    ...Array.from({ length: 150 }, (_, n) => http(`part${n}`, `GET /books/{book_id}/part${n}`, "Get a book's part")),
  ],
  rail: [
    other("station_codes", "Gives the codes of a town's stations"),
    other("timetable", "Departures of trains", { from: { description: "A code, from station_codes" } }),
    other("list_trips", "List saved trips"),
    other("delete_trip", "Delete a saved trip", { trip_id: {} }),
    other("tianqi", "查询城市的天气预报"),
    other("act", "Act on a carriage", { body: { anyOf: [{ properties: { type: { enum: ["uncouple", "wash"] } } }] } }),
    other("carriage", "Get a carriage"),
    other("route", "Save a route", { stops: { type: "array", items: { properties: { platform: {} } } } }),
    other(
      "editFare",
      "Edit a fare. If a date is given, only its day counts, and the hour is ignored for every ticket.",
    ),
    other("editFareNote", "Edit a fare note"),
    other("menu", "Today's menu in the café"),
  ],
};

function load(namespace) {
  const tools = CATALOG[namespace].map(({ id, ...tool }) => ({ ...tool, namespace, name: `${namespace}_${id}` }));
  return { namespace, tools, problems: [], files: [] };
}

function openFiles(namespaces, inMemory?) {
  const catalog = tempFolder(Object.fromEntries(namespaces.map((name) => [`${name}.json`, "{}"])));
  const source = { load: async (file) => load(basename(file, ".json")) };
  const index = openIndex({ cacheFolder: tempFolder(), folders: () => [catalog], source, inMemory });
  onTestFinished(index.close);
  return index;
}

/** Runs each search on files, in memory, and on a mix of the two, and checks that all give the same matches. */
function setUp() {
  const index = openFiles(["library", "rail"]);
  const others = [
    memoryCatalog([load("library"), load("rail")]),
    openFiles(["library"], memoryCatalog([load("rail")])),
  ];
  return async (query, given) => {
    const options = { limit: 5, ...given };
    const matches = await index.search(query, options);
    for (const other of others) expect(await other.search(query, options)).toEqual(matches);
    return matches;
  };
}

test("tools in memory are listed as they would be from files", async () => {
  const read = async (catalog) => [
    await catalog.names(),
    await catalog.names("rail"),
    await catalog.list({ after: "library_part98", limit: 4, accept: (name) => name !== "rail_menu" }),
    (await catalog.namespaces()).map(({ name, tools }) => [name, tools]),
    await catalog.lookup("rail_menu"),
    await catalog.lookup("rail_absent"),
    await catalog.problems(),
  ];
  const expected = await read(openFiles(["library", "rail"]));
  expect(await read(memoryCatalog([load("rail"), load("library")]))).toEqual(expected);
  expect(await read(openFiles(["rail"], memoryCatalog([load("library")])))).toEqual(expected);
});

test("a namespace in memory hides a file's, and the file is reported", async () => {
  const tool = { ...load("rail").tools.at(-1), description: "Book a table" };
  const index = openFiles(["rail"], memoryCatalog([{ tools: [tool] }]));
  expect(await index.names()).toEqual(["rail_menu"]);
  expect(await index.lookup("rail_timetable")).toBeUndefined();
  expect(await index.search("trains café", { limit: 5 })).toEqual([]);
  expect(await index.search("book a table", { limit: 5 })).toMatchObject([{ tool }]);
  expect(await index.problems()).toMatchObject([{ severity: "error", file: expect.stringContaining("rail.json") }]);
  expect(() => memoryCatalog([{ tools: [tool, tool] }])).toThrow("Two tools are named rail_menu");
});

const namesOf = (matches) => matches.map(({ tool }) => tool.name);

test.each([
  ["the plain operation, ahead of longer ones", "get a book", "library_op1"],
  ["a list, from a plural", "show the books", "library_op2"],
  ["a write, from an everyday verb", "please make a new book", "library_op3"],
  ["a delete, from an idiom", "get rid of that book", "library_op4"],
  ["an update, from an enum value", "close a loan", "library_editLoan"],
  ["an action that is a nested argument's value", "wash a carriage", "rail_act"],
  ["a field in a list of objects", "platform", "rail_route"],
  ["a word without its prefix", "reroute", "rail_route"],
  ["the tool of the API that is named", "delete a rail book", "rail_delete_trip"],
  ["the plain operation, despite its long description", "edit a fare", "rail_editFare"],
  ["an abbreviation", "my org", "library_organization"],
  ["a British spelling", "our organisation", "library_organization"],
  ["a typing mistake", "departrues", "rail_timetable"],
  ["a word written as two", "web hook", "library_hook"],
  ["the current tool, ahead of a deprecated one", "opening hours", "library_bNewHours"],
  ["a tool with no method, by its verb", "erase the trip", "rail_delete_trip"],
  ["a script without spaces", "明天的天气怎么样", "rail_tianqi"],
  ["a word without its accent", "CAFE", "rail_menu"],
  ["an alias", "ring a bell", "library_hook"],
  ["a tool's own name", "library_part77", "library_part77"],
])("finds %s", async (_, query, name) => {
  const [first] = await setUp()(query);
  expect(first.tool.name).toBe(name);
});

test("a hit names the tools that supply its identifiers", async () => {
  const search = setUp();
  const needsOf = async (query) => (await search(query))[0].needs;
  expect(await needsOf("update a loan")).toEqual({
    book_id: ["library_findBooks", "library_op2"],
    number: ["library_loans"],
  });
  expect(await needsOf("delete a trip")).toEqual({ trip_id: ["rail_list_trips"] });
  expect(await needsOf("departures")).toEqual({ from: ["rail_station_codes"] });
  expect(await needsOf("list books")).toBeUndefined();
});

test("a request that gives a name, not an id, gets the supplier after the hit", async () => {
  const matches = await setUp()("show the cover of Middlemarch");
  expect(namesOf(matches).slice(0, 2)).toEqual(["library_cover", "library_findBooks"]);
  const scores = matches.map(({ score }) => score);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
});

test("a tool that is not accepted is neither a hit nor a supplier", async () => {
  const search = setUp();
  const accept = (name) => name !== "library_findBooks";
  const matches = await search("show the cover of Middlemarch", { accept });
  expect(namesOf(matches).slice(0, 2)).toEqual(["library_cover", "library_op2"]);
  expect(JSON.stringify(matches)).not.toContain("findBooks");
  expect(namesOf(await search("library_findBooks", { accept }))).not.toContain("library_findBooks");
});

test("an accepted tool is found behind any number of better ones that are not", async () => {
  const matches = await setUp()("get a book's part", { accept: (name) => name === "library_editLoan" });
  expect(namesOf(matches)).toEqual(["library_editLoan"]);
});

test("a namespace bounds the search, even for a tool's own name", async () => {
  const search = setUp();
  expect(namesOf(await search("library_op1", { namespace: "rail" }))).toEqual([]);
  expect(await search("list books", { namespace: "absent" })).toEqual([]);
});

test("a weak match says which words it misses, and names and values are not held against it", async () => {
  const search = setUp();
  expect((await search("book a hotel room"))[0].missed).toEqual(["hotel", "room"]);
  expect((await search('delete book 9780141439549, "Silas Marner" by George Eliot'))[0].missed).toBeUndefined();
});

test("a plain request is not weak, even in a catalog of one tool", async () => {
  const [match] = await memoryCatalog([{ tools: load("library").tools.slice(1, 2) }]).search("list books", {
    limit: 5,
  });
  expect(match.missed).toBeUndefined();
});

test("a model's nearest tools are ranked with the rest, if they are accepted", async () => {
  const search = setUp();
  const similarity = { nearest: ["rail_menu"], of: (name) => (name === "rail_menu" ? 0.7 : 0.1) };
  expect(namesOf(await search("what food is on trains", { similarity })).slice(0, 2)).toEqual([
    "rail_menu",
    "rail_timetable",
  ]);
  for (const among of [{ namespace: "library" }, { accept: (name) => name !== "rail_menu" }]) {
    expect(namesOf(await search("what food is on trains", { similarity, ...among }))).not.toContain("rail_menu");
  }
});
