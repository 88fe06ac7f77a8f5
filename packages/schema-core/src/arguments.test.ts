import { isPlaceholder, valueAt } from "@toolrail/error-shape";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findIssues } from "./entries/calls.ts";
import { nameArguments } from "./entries/catalog.ts";
import { parseArguments } from "./entries/files.ts";
import { checkArguments, exampleFor, nameTools } from "./index.ts";

const toolOf = (properties, required = [], rest = {}) => ({
  input: { type: "object", properties, required, additionalProperties: false, ...rest },
});
const issues = toolOf(
  {
    owner: { type: "string" },
    issue_number: { type: "integer", minimum: 1 },
    state: { type: "string", enum: ["open", "closed", "all"] },
    labels: { type: "array", items: { type: "string" } },
    draft: { type: "boolean" },
    author: {
      type: "object",
      properties: { email: { type: "string" } },
      required: ["email"],
      additionalProperties: false,
    },
  },
  ["owner"],
);

test("a typo in a listed value gets the whole error shape", () => {
  expect(checkArguments(issues, { owner: "acme", state: "opne" })).toEqual({
    ok: false,
    error: {
      code: "INVALID_ARGUMENT",
      message: "state must be open, closed or all",
      path: "state",
      received: "opne",
      expected: "one of valid_options",
      valid_options: ["open", "closed", "all"],
      corrected_example: { owner: "acme", state: "open" },
      safe_to_retry: true,
      next_step: "Call again with corrected_example.",
    },
  });
});

describe("corrected_example", () => {
  test.each([
    ["renames a misspelt argument", { onwer: "a" }, { owner: "a" }],
    ["shortens the name of a required argument", { owner_name: "a" }, { owner: "a" }],
    [
      "converts without losing anything",
      { owner: 5, draft: "true", labels: "bug" },
      { owner: "5", draft: true, labels: ["bug"] },
    ],
    ["unwraps fields sent in a body", { body: { owner: "a", draft: true } }, { owner: "a", draft: true }],
    [
      "invents no missing value",
      { author: {} },
      { owner: { $fill: "string" }, author: { email: { $fill: "string" } } },
    ],
    ["clamps nothing", { owner: "a", issue_number: 0 }, { owner: "a", issue_number: { $fill: "integer, at least 1" } }],
    ["guesses no far option", { owner: "a", state: "banana" }, { owner: "a", state: { $fill: "open|closed|all" } }],
  ])("%s", (_, args, corrected) => expect(checkArguments(issues, args).error.corrected_example).toEqual(corrected));

  test("is valid apart from placeholders, and keeps good values, for any arguments", () => {
    const key = fc.constantFrom(...Object.keys(issues.input.properties).slice(1), "stat", "email", "x", "__proto__");
    const property = fc.property(fc.dictionary(key, fc.jsonValue({ maxDepth: 2 })), (others) => {
      const result = checkArguments(issues, { ...others, owner: "kept" });
      if (result.ok) return;
      expect(result.error.corrected_example.owner).toBe("kept");
      const left = findIssues(issues.input, result.error.corrected_example, isPlaceholder);
      const isOpen = ({ path, keys }) =>
        keys && isPlaceholder(valueAt(result.error.corrected_example, [...path, ...keys]));
      expect(left.filter((issue) => !isOpen(issue))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

test("a placeholder is refused, even where any value would do", () => {
  const { error } = checkArguments(toolOf({ meta: { type: "object" } }), { meta: { a: { $fill: "x" } } });
  expect(error).toMatchObject({ path: "meta.a", message: "meta.a is still a placeholder" });
});

test("JSON text is parsed only where a string is not allowed", () => {
  const tool = toolOf({ filter: { type: "object" }, either: { type: ["string", "object"] } });
  expect(checkArguments(tool, '{"filter":"{\\"a\\":1}","either":"{}"}').args).toEqual({
    filter: { a: 1 },
    either: "{}",
  });
});

test("big integers keep every digit, and rounded ones are refused", () => {
  const tool = toolOf({ id: { type: "integer" }, ref: { type: "string" }, mass: { type: "number" } });
  const digits = "9007199254740993";
  expect(checkArguments(tool, { id: digits, ref: digits, mass: 1e30 }).args).toEqual({
    id: BigInt(digits),
    ref: digits,
    mass: 1e30,
  });
  expect(checkArguments(tool, { id: Number(digits) }).error).toMatchObject({
    message: "id is too large for a JSON number; send it as a string",
    corrected_example: { id: { $fill: "integer" } },
  });
});

test.each(["1e400", "1234567890123456.78", "12345678901234567.89"])(
  "the argument %s is refused, not changed",
  (number) => {
    const tool = toolOf({ amount: { type: ["number", "null"] }, meta: { type: "object" } });
    for (const parse of [parseArguments, JSON.parse, String]) {
      expect(checkArguments(tool, parse(`{"amount": ${number}}`)).error).toMatchObject({ path: "amount" });
      expect(checkArguments(tool, parse(`{"meta": {"a": [${number}]}}`)).error.message).toMatch(
        /^meta.a.0.* (cannot be sent exactly|is too large)/,
      );
    }
    expect(checkArguments(tool, { amount: number }).ok).toBe(false);
  },
);

test("defaults fill in only what is absent", () => {
  const tool = { ...toolOf({ a: { type: ["integer", "null"] }, b: { type: "integer" } }), defaults: { a: 1, b: 2 } };
  expect(checkArguments(tool, { a: null }).args).toEqual({ a: null, b: 2 });
});

test("a union is enforced, and its error is named in the branch that was meant", () => {
  const branch = (kind, field) => ({
    type: "object",
    properties: { kind: { const: kind }, [field]: { type: "string" } },
    required: ["kind", field],
  });
  const tool = toolOf({ body: { oneOf: [{ $ref: "#/$defs/Card" }, branch("bank", "iban")] } }, ["body"], {
    $defs: { Card: branch("card", "pan") },
  });
  expect(checkArguments(tool, { body: { kind: "card", pan: "1" } }).ok).toBe(true);
  expect(checkArguments(tool, { body: { kind: "bank" } }).error.message).toBe("body.iban is required");
  expect(checkArguments(tool, { body: 5 }).error.message).toBe("body must be an object");
});

test("arguments that nest too deeply are refused", () => {
  const deep = JSON.parse(`${'{"a":'.repeat(5000)}1${"}".repeat(5000)}`);
  expect(checkArguments(toolOf({ a: {} }), deep).error.message).toContain("nest");
});

test("errors that are too many to correct still name the first", () => {
  const options = Array.from({ length: 5000 }, (_, index) => `option${index.toString(26)}`);
  const tool = toolOf({ list: { type: "array", items: { enum: options } } });
  expect(checkArguments(tool, { list: Array(5000).fill("optionzzz") }).error).toMatchObject({ path: "list[0]" });
});

test("an example stays small, however many fields are required within one another", () => {
  const required = Array.from({ length: 100 }, (_, index) => `f${index}`);
  const wide = { $ref: "#/$defs/Wide" };
  const input = { properties: { wide }, required: ["wide"], $defs: { Wide: { required, additionalProperties: wide } } };
  expect(JSON.stringify(exampleFor({ input })).length).toBeLessThan(10_000);
});

test("a pattern in another dialect and a loose format are left to the server", () => {
  const tool = toolOf({ a: { type: "string", pattern: "(?i)x\\z" }, b: { type: "string", format: "uri" } });
  expect(checkArguments(tool, { a: "y", b: "" }).ok).toBe(true);
});

test("an example takes the document's samples, unless they break its own schema", () => {
  const tool = toolOf(
    { a: { type: "string", examples: ["x"] }, b: { type: "integer", examples: ["one"] }, c: { type: "string" } },
    ["a", "b"],
  );
  expect(exampleFor(tool)).toEqual({ a: "x", b: { $fill: "integer" } });
});

describe("names", () => {
  test("are safe, short and distinct, whatever the order of the tools", () => {
    const tools = ["repos/get", "repos_get", "x".repeat(80), `${"x".repeat(80)}y`].map((id) => ({ id, identity: id }));
    const names = nameTools("gh", tools);
    expect(names[1]).toBe("gh_repos_get");
    expect(new Set(names).size).toBe(4);
    for (const name of names) expect(name).toMatch(/^gh_[\w-]{1,61}$/);
    expect(nameTools("gh", tools.toReversed())).toEqual(names.toReversed());
  });

  test("of arguments get safe aliases, and a body field gives way", () => {
    const inputs = [
      ["id", "body"],
      ["id", "path"],
      ["Date<", "query"],
      ["Date>", "query"],
      ["a[b]", "query"],
      ["$top", "query"],
    ];
    expect(nameArguments(inputs.map(([name, place]) => ({ name, in: place })))).toEqual([
      "body_id",
      "id",
      "Date_lt",
      "Date_gt",
      "a_b",
      "top",
    ]);
  });
});
