import { checkArguments } from "@toolrail/schema-core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { json, load, messagesOf, ref, toolOf, toolTaking } from "./test-utils.ts";

const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 1, numRuns: 100 });
const taking = (schema) => ({ requestBody: json({ properties: { it: schema } }) });
const modern = (schemas) => ({ openapi: "3.1.0", components: { schemas } });

test("a pointer and an anchor find a schema under any name", () =>
  holds(fc.string({ unit: fc.constantFrom(..."~/01%2 #é{"), minLength: 1 }), async (name) => {
    const step = encodeURIComponent(name.replaceAll("~", "~0").replaceAll("/", "~1"));
    for (const reference of [ref(step), { $ref: "#it" }]) {
      const tool = await toolOf(taking(reference), modern({ [name]: { $anchor: "it", type: "boolean" } }));
      expect(tool.input.properties.it).toEqual({ type: "boolean" });
    }
  }));

test.each([
  ["an $id", { $ref: "https://schemas.test/pet" }, "boolean"],
  ["a place in an $id", { $ref: "https://schemas.test/pet#/$defs/age" }, "integer"],
  ["an $anchor in an $id", { $ref: "https://schemas.test/pet#age" }, "integer"],
  ["an $id beside its own", { $id: "https://schemas.test/owner", $ref: "pet" }, "boolean"],
  ["a place in its own $id", { $id: "urn:own", $ref: "#/$defs/a", $defs: { a: { type: "number" } } }, "number"],
  ["the document, from under an $id", { $id: "urn:own", ...ref("Pet") }, "boolean"],
])("a reference to %s is followed", async (_, schema, type) => {
  const Pet = { $id: "https://schemas.test/pet", type: "boolean", $defs: { age: { $anchor: "age", type: "integer" } } };
  expect((await toolOf(taking(schema), modern({ Pet }))).input.properties.it).toEqual({ type });
});

test.each([
  [{ $ref: "#absent" }, "names no $anchor"],
  [{ $dynamicRef: "#node" }, "has a $dynamicRef, which is not followed"],
  [ref("s300"), "more than 200 of $ref and allOf in a row"],
])("%j is reported", async (schema, message) => {
  const chain = Array.from({ length: 301 }, (_, index) => [`s${index}`, index ? ref(`s${index - 1}`) : {}]);
  const loaded = await load({ ...modern(Object.fromEntries(chain)), paths: { "/a": { post: taking(schema) } } });
  expect(messagesOf(loaded)).toEqual([expect.stringContaining(message)]);
});

test("fields that are spread over any tree of allOf and $ref are the tool's arguments", () => {
  const field = fc.record({ type: fc.constantFrom("string", "integer"), isRequired: fc.boolean() });
  const { tree } = fc.letrec((tie) => ({
    tree: fc.record({
      fields: fc.array(field, { minLength: 1, maxLength: 2 }),
      isShared: fc.boolean(),
      parts: fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie("tree"), { maxLength: 2 })),
    }),
  }));
  return holds(tree, async (root) => {
    const [all, shared] = [[], []];
    const write = ({ fields, isShared, parts }) => {
      const own = fields.map((each) => ({ ...each, name: `f${all.push(each) - 1}` }));
      const schema = {
        properties: Object.fromEntries(own.map(({ name, type }) => [name, { type }])),
        required: own.filter(({ isRequired }) => isRequired).map(({ name }) => name),
        allOf: parts.map(write),
      };
      return isShared ? ref(shared.push(schema) - 1) : schema;
    };
    const tool = await toolTaking(write(root), { ...shared });
    const args = Object.fromEntries(all.map(({ type }, index) => [`f${index}`, type === "string" ? "x" : 1]));
    expect(checkArguments(tool, args)).toEqual({ ok: true, args });
    for (const [index, { isRequired }] of all.entries()) {
      expect(tool.input.required.includes(`f${index}`)).toBe(isRequired);
      expect(tool.input.properties[`f${index}`]).toEqual({ type: all[index].type });
    }
  });
});
