import { plainSchema } from "@toolrail/gateway";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toInput } from "./schemas.ts";

const TYPES = ["object", "array", "string", "number", "integer", "boolean"];
const name = fc.constantFrom("a", "b", "__proto__", "a/b");
const { schema } = fc.letrec((tie) => {
  const child = fc.oneof({ maxDepth: 2, withCrossShrink: true }, fc.constantFrom({}, true), tie("schema"));
  const keywords = {
    type: fc.oneof(fc.constantFrom(...TYPES), fc.subarray([...TYPES, "null"])),
    $ref: fc.constantFrom("#", "#/definitions/a", "#/definitions/a~1b", "#/properties/b", "#/%", "other.json"),
    definitions: fc.dictionary(name, child, { maxKeys: 2 }),
    properties: fc.dictionary(name, child, { maxKeys: 2 }),
    items: fc.oneof(child, fc.array(child, { maxLength: 2 })),
    anyOf: fc.array(child, { maxLength: 2 }),
    enum: fc.subarray(["x", "", 1, null]),
    required: fc.oneof(fc.uniqueArray(name), fc.boolean()),
    nullable: fc.boolean(),
  };
  return { schema: fc.record(keywords, { requiredKeys: [] }) };
});

function faultsIn({ type, description: _, enum: options = [], properties = {}, required = [], items, ...rest }) {
  return [
    ...Object.keys(rest),
    ...(TYPES.includes(type) && (type === "array") === Boolean(items) ? [] : ["type"]),
    ...options.filter((option) => typeof option !== "string" || !option),
    ...required.filter((each) => !Object.hasOwn(properties, each)),
    ...[...Object.values(properties), ...(items ? [items] : [])].flatMap(faultsIn),
  ];
}

test("any server's schema refers only to itself once read, and is listed in the keywords that all providers take", () => {
  const property = fc.property(schema, (given) => {
    const input = toInput(given);
    const references = [...JSON.stringify(input).matchAll(/"\$ref":"(.*?)"/g)].map(([, reference]) => reference);
    expect(references.filter((each) => !input.$defs?.[each.replace("#/$defs/", "")])).toEqual([]);
    expect(faultsIn(plainSchema(input))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("a wide schema that refers to itself is not multiplied out", () => {
  const properties = Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`f${index}`, { $ref: "#" }]));
  expect(plainSchema({ type: "object", properties }).properties.f4999).toEqual({ type: "object" });
});
