import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { findIssues } from "./entries/calls.ts";
import { checkArguments } from "./index.ts";

const list = { type: "array", uniqueItems: true };
const objects = (length) => Array.from({ length }, (_, id) => ({ id, kind: "a" }));
const check = (schema, items, $defs = {}) =>
  checkArguments({ input: { type: "object", properties: { items: schema }, $defs } }, { items });

test("60,000 different objects pass", () => {
  expect(check(list, objects(60_000)).ok).toBe(true);
});

test.each([
  ["directly", list],
  ["in a union", { anyOf: [list, { type: "null" }] }],
  ["by reference", { $ref: "#/$defs/list" }],
])("a repeat at the end of a long list is found %s, whatever the order of its keys", (_, schema) => {
  const { error } = check(schema, [...objects(500), { kind: "a", id: 499 }], { list });
  expect(error).toMatchObject({ path: "items", message: expect.stringContaining("must not repeat an item") });
});

test("a long list may repeat items where its own schema allows that", () => {
  const schema = { properties: { unique: list, free: { type: "array" } } };
  expect(findIssues(schema, { unique: objects(100), free: Array(100).fill(1) })).toEqual([]);
});

test("short and long lists get the verdict of comparing every pair", () => {
  const item = fc.constantFrom(
    "",
    "1",
    "null",
    "[]",
    null,
    true,
    [],
    [[]],
    ["1"],
    [1],
    ["a,b"],
    ["a", "b"],
    { a: 1 },
    { a: "1" },
  );
  const agrees = (items, padding) => {
    const repeats = items.some((a, at) => items.slice(0, at).some((b) => isDeepStrictEqual(a, b)));
    return findIssues(list, [...objects(padding), ...items]).length === Number(repeats);
  };
  fc.assert(fc.property(fc.array(item, { maxLength: 6 }), fc.constantFrom(0, 60, 100), agrees), { seed: 1 });
});
