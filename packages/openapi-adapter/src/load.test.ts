import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { loadSchemaFile, readDocument } from "@toolrail/schema-core";
import { sourceContract } from "@toolrail/schema-core/contract";
import { tempFolder } from "@toolrail/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openApiAdapter } from "./adapter.ts";
import { isOpenApi, openApiSource } from "./index.ts";
import { documentOf, json, load, messagesOf, ref, toolOf } from "./test-utils.ts";

const PETS = `openapi: 3.0
info: { title: Pet store }
servers: [{ url: "https://api.test" }]
paths:
  /pets/{id}:
    delete: { operationId: pets/remove, summary: Remove a pet, tags: [pets], deprecated: true }
`;

const loadText = (text) => openApiSource.load(join(tempFolder({ "My Pets.yaml": text }), "My Pets.yaml"));

describe("the source contract", () => {
  const setUp = async () => ({ source: openApiSource, file: join(tempFolder({ "pets.yaml": PETS }), "pets.yaml") });
  for (const [name, check] of Object.entries(sourceContract(setUp))) test(name, check);
});

test.each([
  [{ swagger: 2 }, true],
  [{ openapi: 3.1 }, true],
  [{ openapi: "3.0.0-rc2" }, true],
  [{ namespace: "a", openapi: "3.1.yaml" }, false],
  [{ namespace: "a" }, false],
  [null, false],
])("isOpenApi(%j) is %s", (value, expected) => {
  expect(isOpenApi(value)).toBe(expected);
});

test("a bare document is a namespace named after its file", async () => {
  expect(await loadText(PETS)).toEqual({
    namespace: "my-pets",
    description: "Pet store",
    files: [],
    problems: [],
    tools: [
      {
        name: "my-pets_pets_remove",
        namespace: "my-pets",
        description: "Remove a pet",
        effect: "destructive",
        tags: ["pets"],
        deprecated: true,
        input: {
          type: "object",
          properties: { id: { type: "string" } },
          required: ["id"],
          additionalProperties: false,
        },
        binding: {
          kind: "http",
          method: "DELETE",
          base_url: "https://api.test",
          path: "/pets/{id}",
          parameters: [{ argument: "id", name: "id", in: "path" }],
          auth: [],
          timeout_seconds: 30,
        },
      },
    ],
  });
});

test("a schema file takes its tools through the importer", async () => {
  const folder = tempFolder({
    "pets.yaml": PETS,
    "shop.yaml": "namespace: shop\nopenapi: pets.yaml\ntimeout_seconds: 5",
  });
  const { tools } = await loadSchemaFile(await readDocument(join(folder, "shop.yaml")), [openApiAdapter]);
  expect(tools).toMatchObject([{ name: "shop_pets_remove", binding: { timeout_seconds: 5 } }]);
});

test("a bad operation is reported with its line, and the rest import", async () => {
  const loaded = await loadText(`${PETS}    get: 7\n    put: { parameters: [{ required: true }] }\n`);
  expect(loaded.tools).toHaveLength(1);
  expect(loaded.problems).toMatchObject([
    { severity: "error", line: 7, message: "paths./pets/{id}.get was skipped: it must be a mapping" },
    { severity: "error", line: 8, message: "PUT /pets/{id} was skipped: a parameter has no name" },
  ]);
});

test.each([
  ["info: {}\nopenapi: 4.0.0", 2, "openapi must be a version that can be read: 2.0, 3.0, 3.1 or 3.2"],
  ["swagger: 1.2", 1, "swagger must be a version that can be read: 2.0, 3.0, 3.1 or 3.2"],
  ["openapi: 3.1.0\npaths: [a]", 2, "paths must be a mapping of paths to operations"],
  ["- a", undefined, "is not an OpenAPI document: it has no openapi or swagger version"],
])("%j is refused with its cause", async (text, line, message) => {
  const { namespace, problems } = await loadText(text);
  expect([namespace, problems[0].line, problems[0].message]).toEqual([undefined, line, message]);
});

test("a document of webhooks says why it has no tools", async () => {
  expect(messagesOf(await load({ openapi: "3.1.0", webhooks: { born: { post: {} } } }))).toEqual([
    expect.stringContaining("only webhooks"),
  ]);
});

test("long and repeated ids get a hash that does not depend on their order", async () => {
  const entries = [
    ["/a", { get: { operationId: "x".repeat(80) } }],
    ["/b", { get: { operationId: "same" } }],
    ["/c", { get: { operationId: "same" } }],
    ["/pets/{pet_id}/toys", { get: {} }],
  ];
  const namesOf = async (list) => (await load({ paths: Object.fromEntries(list) })).tools.map(({ name }) => name);
  const names = await namesOf(entries);
  const hashed = expect.stringMatching(/^pets_same_[0-9a-f]{8}$/);
  expect(names).toEqual([expect.stringMatching(/^pets_x{50}_[0-9a-f]{8}$/), hashed, hashed, "pets_getPetsByPetIdToys"]);
  expect(await namesOf(entries.toReversed())).toEqual(names.toReversed());
});

test.each([
  [{ summary: "Add\na pet", description: "Really." }, "Add a pet", "Really."],
  [{ summary: "Add", description: "Add" }, "Add", undefined],
  [{ description: "<p>Adds one, e.g. a cat. It is free.</p>" }, "Adds one, e.g. a cat.", "It is free."],
  [{}, "POST /pets", undefined],
  [{ summary: "Add", description: "x".repeat(5000) }, "Add", `${"x".repeat(1999)}…`],
])("an operation's text is one line and the rest (%#)", async (operation, description, details) => {
  const tool = await toolOf(operation);
  expect([tool.description, tool.details]).toEqual([description, details]);
});

test("any value in any place of a document gives plain tools or a problem that names its cause", async () => {
  const sample = documentOf({
    security: [{ key: [] }],
    paths: {
      "/a/{id}": {
        post: {
          tags: ["t"],
          parameters: [{ name: "id", in: "path", schema: { enum: ["a"] } }],
          requestBody: json(ref("A")),
          responses: { 200: json(ref("A")) },
        },
      },
    },
    components: {
      securitySchemes: { key: { type: "apiKey", in: "header", name: "K" } },
      schemas: {
        A: {
          required: ["a"],
          allOf: [
            {
              properties: {
                a: { type: "array", items: ref("A"), default: [] },
                b: { oneOf: [ref("A"), { minimum: 1 }] },
              },
            },
          ],
        },
      },
    },
  });
  const placesIn = (value) =>
    typeof value === "object"
      ? Object.keys(value).flatMap((key) => [[key], ...placesIn(value[key]).map((rest) => [key, ...rest])])
      : [];
  const places = placesIn(sample).filter((place) => place.length > 1 || !["openapi", "paths"].includes(place[0]));
  const property = fc.asyncProperty(fc.constantFrom(...places), fc.jsonValue({ maxDepth: 2 }), async (place, value) => {
    const changed = structuredClone(sample);
    place.slice(0, -1).reduce((parent, key) => parent[key], changed)[place.at(-1)] = value;
    const loaded = await load(changed);
    expect(JSON.parse(JSON.stringify(loaded.tools))).toStrictEqual(loaded.tools);
    expect(messagesOf(loaded).join()).not.toMatch(/Cannot |is not a function|not iterable/);
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

describe("@readme/oas-examples", () => {
  const folder = dirname(createRequire(import.meta.url).resolve("@readme/oas-examples/package.json"));
  const names = readdirSync(folder, { recursive: true }).filter((name) => /^[23].*\.(json|yaml)$/.test(name));

  test("is all here", () => expect(names.length).toBeGreaterThan(100));

  test.each(names)("%s imports", async (name) => {
    const file = join(folder, name);
    const loaded = await openApiSource.load(file);
    expect(loaded.problems.filter(({ severity }) => severity === "error")).toEqual([]);
    if (loaded.tools.length === 0) return expect(messagesOf(loaded)).toEqual([expect.stringContaining("has no tools")]);
    const contract = sourceContract(async () => ({ source: { load: async () => loaded }, file }));
    await contract["makes plain data, the same each time"]();
    await contract["gives each tool an object of arguments whose references resolve"]();
  });
});
