import { checkArguments, exampleFor } from "@toolrail/schema-core";
import { jsonBytes, outputMismatch } from "@toolrail/schema-core/calls";
import { describe, expect, test } from "vitest";
import { json, ref, toolOf, toolTaking } from "./test-utils.ts";

const text = { type: "string" };
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const accepts = (tool, args) => checkArguments(tool, args).ok;
const field = async (schema, schemas = {}) => (await toolTaking(object({ it: schema }), schemas)).input.properties.it;

describe("references", () => {
  test("a schema that refers to itself is kept as a definition", async () => {
    const tool = await toolTaking(ref("Node"), { Node: object({ name: text, parent: ref("Node") }) });
    expect(tool.input).toEqual({
      type: "object",
      properties: { name: text, parent: { type: "object", $ref: "#/$defs/Node" } },
      required: [],
      additionalProperties: false,
      $defs: { Node: object({ name: text, parent: { $ref: "#/$defs/Node" } }) },
    });
    expect(accepts(tool, { parent: { parent: { name: "a" } } })).toBe(true);
    expect(accepts(tool, { parent: { parent: { name: [] } } })).toBe(false);
  });

  test("definitions reached only through others are kept, scalars are inlined and the rest left out", async () => {
    const tool = await toolTaking(object({ owner: ref("a~1b c") }), {
      "a/b c": object({ home: ref("Address") }),
      Address: object({ zip: ref("Zip") }),
      Zip: { type: "string", maxLength: 5 },
      Unused: object({ x: text }),
    });
    expect(tool.input.$defs).toEqual({
      a_b_c: object({ home: { $ref: "#/$defs/Address" } }),
      Address: object({ zip: { type: "string", maxLength: 5 } }),
    });
  });

  test.each([
    ["references alone", { A: ref("B"), B: ref("A") }],
    ["allOf", { A: { allOf: [ref("B")] }, B: { allOf: [ref("A"), text] } }],
    ["unions", { A: { anyOf: [ref("B"), text] }, B: { oneOf: [ref("A"), { type: "integer" }] } }],
    ["not", { A: { not: ref("A") } }],
  ])("a cycle of %s ends, on import and on checking", async (_, schemas) => {
    expect(accepts(await toolTaking(object({ it: ref("A") }), schemas), { it: "x" })).toBe(true);
  });

  test("a map of properties may be a reference, even to the map that holds it", async () => {
    const tool = await toolTaking(
      { properties: ref("Fields") },
      { Fields: { a: text, b: { properties: ref("Fields") } } },
    );
    expect(tool.input.$defs).toEqual({ Fields: object({ a: text, b: { $ref: "#/$defs/Fields" } }) });
  });

  test("past the budget the farthest definitions are left open", async () => {
    const link = (index) => object({ next: ref(`S${index + 1}`), note: { ...text, description: "x".repeat(400) } });
    const schemas = Object.fromEntries(Array.from({ length: 400 }, (_, index) => [`S${index}`, link(index)]));
    const { $defs } = (await toolTaking(ref("S0"), { ...schemas, S400: text })).input;
    expect(jsonBytes($defs)).toBeLessThan(50 * 1024);
    expect($defs.S80.properties.next).toEqual({ $ref: "#/$defs/S81" });
    expect(Object.values($defs).at(-1)).toEqual({ type: "object" });
  });

  test("schemas that each hold the next one twice do not multiply", async () => {
    const pair = (index) => ({ allOf: [ref(`S${index}`), object({ x: text })] });
    const levels = Array.from({ length: 60 }, (_, index) => [
      `S${index}`,
      object({ a: pair(index + 1), b: pair(index + 1) }),
    ]);
    const schemas = { ...Object.fromEntries(levels), S60: object({ end: text }) };
    const tool = await toolOf(
      { requestBody: json(ref("S0")), responses: { 200: json(ref("S0")) } },
      { components: { schemas } },
    );
    expect(jsonBytes(tool)).toBeLessThan(30_000);
  });
});

describe("keywords", () => {
  test.each([
    [{ type: "string", nullable: true }, { type: ["string", "null"] }],
    [
      { type: "string", nullable: true, enum: ["a"] },
      { type: ["string", "null"], enum: ["a", null] },
    ],
    [{ anyOf: [{ type: "integer" }, { type: "null" }] }, { type: ["integer", "null"] }],
    [{ type: ["string", null] }, { type: ["string", "null"] }],
    [
      { type: "number", minimum: 0, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: false },
      { type: "number", exclusiveMinimum: 0, maximum: 9 },
    ],
    [
      { type: "integer", minimum: "1", maximum: "9223372036854775807" },
      { type: "integer", minimum: 1 },
    ],
    [
      { type: "integer", enum: [1, "9007199254740993"] },
      { type: "integer", description: "One of: 1, 9007199254740993." },
    ],
    [
      { type: "string", enum: [1, true], default: 1 },
      { type: "string", enum: ["1", "true"], default: "1" },
    ],
    [{ type: "String", minLength: -1, maxLength: "many", pattern: 3, required: true, enum: "a" }, text],
    [
      { type: "string", $id: "x", xml: {}, "x-a": 1, title: "T", description: " <p>A\n [b](https://c)</p> " },
      { type: "string", description: "A b" },
    ],
    [{ type: "string", example: "x".repeat(200) }, text],
    [{ type: "object", example: { $ref: "#/nowhere" } }, { type: "object" }],
    [{ items: [text, { type: "integer" }] }, { type: "array", prefixItems: [text, { type: "integer" }] }],
  ])("%j becomes %j", async (written, converted) => {
    expect(await field(written)).toEqual(converted);
  });

  test("null is allowed beside a reference without changing the definition", async () => {
    const schema = object({ a: { nullable: true, allOf: [ref("Pet")] }, b: ref("Pet") });
    const tool = await toolTaking(schema, { Pet: object({ name: text }) });
    expect(tool.input.properties.a).toEqual({
      type: ["object", "null"],
      anyOf: [{ $ref: "#/$defs/Pet" }, { type: "null" }],
    });
    expect([accepts(tool, { a: null }), accepts(tool, { b: null })]).toEqual([true, false]);
  });

  test("an integer beyond 2^53 in an enum can be sent exactly", async () => {
    const tool = await toolTaking(object({ id: { type: "integer", enum: ["9007199254740993"] } }));
    expect(checkArguments(tool, { id: "9007199254740993" })).toEqual({ ok: true, args: { id: 9007199254740993n } });
  });

  test("samples reach the example, and defaults are left to the server", async () => {
    const tool = await toolOf({
      parameters: [
        { name: "a", in: "query", required: true, schema: { type: "integer" }, example: "7" },
        { name: "b", in: "query", required: true, schema: text, examples: { one: { value: "x" } } },
        { name: "c", in: "query", schema: { type: "integer", default: 20 } },
      ],
      requestBody: json(object({ d: { ...text, example: "y" } }, { required: ["d"] })),
    });
    expect(exampleFor(tool)).toEqual({ a: 7, b: "x", d: "y" });
    expect([tool.defaults, tool.examples]).toEqual([undefined, undefined]);
  });
});

describe("unions", () => {
  test("children that inherit their parent's union can be checked", async () => {
    const child = (name) => ({ allOf: [ref("Pet"), object({ [name]: text }, { required: [name] })] });
    const Pet = object({ kind: text }, { oneOf: [ref("Cat"), ref("Dog")], discriminator: { propertyName: "kind" } });
    const tool = await toolTaking(ref("Pet"), { Pet, Cat: child("purr"), Dog: child("bark") });
    expect(tool.input.properties.body.anyOf).toEqual([{ $ref: "#/$defs/Cat" }, { $ref: "#/$defs/Dog" }]);
    expect([accepts(tool, { body: { purr: "x" } }), accepts(tool, { body: { kind: "x" } })]).toEqual([true, false]);
  });

  test("a oneOf whose branches overlap refuses no value that matches both", async () => {
    const tool = await toolTaking({ oneOf: [object({ a: text }), object({ b: text })] });
    expect(accepts(tool, { body: { a: "x" } })).toBe(true);
  });
});

describe("output", () => {
  const outputOf = async (responses, schemas = {}) => (await toolOf({ responses }, { components: { schemas } })).output;

  test("is an inlined outline of three levels", async () => {
    const Node = object(
      {
        state: { ...text, enum: ["on"], nullable: true, description: "d" },
        secret: { ...text, writeOnly: true },
        next: ref("Node"),
      },
      { required: ["state", "secret"], additionalProperties: false },
    );
    const level = (next) =>
      object({ state: { type: ["string", "null"], enum: ["on", null] }, next }, { required: ["state"] });
    expect(await outputOf({ 200: json({ type: "array", items: ref("Node") }), default: json(text) }, { Node })).toEqual(
      {
        type: "array",
        items: level(level(level({ type: "object" }))),
      },
    );
  });

  test("keeps a wide top level whole, and drops the levels under it", async () => {
    const wide = (schema) =>
      object(Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`f${index}`, schema])));
    expect(await outputOf({ 200: json(wide(ref("Wide"))) }, { Wide: wide(text) })).toEqual(wide({ type: "object" }));
  });

  test("matches every form of a union, and every success status", async () => {
    const card = object({ id: text, size: text }, { required: ["id", "size"] });
    const bank = object({ id: text, size: { type: "integer" } }, { required: ["id"] });
    const output = await outputOf({
      200: json({ oneOf: [card, bank] }),
      202: json({ type: "array", items: text }),
      204: {},
    });
    expect(output).toEqual({
      type: ["object", "array"],
      required: ["id"],
      properties: { id: text, size: {} },
      items: text,
    });
    for (const data of [{ id: "a", size: "b" }, { id: "a", size: 1 }, ["x"]])
      expect(outputMismatch(output, data)).toBeUndefined();
  });

  test("is left open where a reference is broken or endless, which costs no tool", async () => {
    const schemas = { List: { type: "array", items: ref("List") } };
    expect(await outputOf({ 200: json(object({ a: ref("Gone"), b: ref("List") })) }, schemas)).toEqual(
      object({ a: {}, b: { type: "array" } }),
    );
  });

  test.each([
    [["application/xml", "application/vnd.a+json"], "application/vnd.a+json, application/xml;q=0.8"],
    [["text/csv", "application/pdf"], "text/csv, application/pdf"],
    [["*/*"], undefined],
  ])("of %j is asked for as %s", async (types, accept) => {
    const content = Object.fromEntries(types.map((type) => [type, {}]));
    expect((await toolOf({ responses: { 200: { content }, 400: json(text) } })).binding.accept).toBe(accept);
  });
});
