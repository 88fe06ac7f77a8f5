import { expect, test } from "vitest";
import { checkArguments, parseDocument } from "./index.ts";

const objectOf = (properties, required = []) => ({ type: "object", properties, required, additionalProperties: false });
const errorFor = (args, ...schema) => checkArguments({ input: objectOf(...schema) }, args).error;
const text = { type: "string" };
const open = { $fill: expect.any(String) };

test.each([
  ["inactive", ["active", "archived"]],
  ["unsubscribe", ["subscribe", "pause"]],
  ["-created", ["created", "updated"]],
  ["2030-01-31T09:00:00", ["2030-01-31T09:00:00Z", "2030-01-31T10:00:00Z"]],
  ["no", Array.from({ length: 12 }, (_, index) => `option_${index}`)],
])("the value %s is left to the caller, with the options", (state, options) => {
  const error = errorFor({ state }, { state: { type: "string", enum: options } });
  expect(error.corrected_example).toEqual({ state: { $fill: options.join("|") } });
  expect(error.next_step).toContain("$fill");
});

test.each([
  ["1503435956.002760", { type: "number" }],
  [1503435956.00276, text],
  ["000000000002760", { type: "integer" }],
  ["02134", { type: "integer" }],
  ["01/02/2030 09:00", { type: "string", format: "date-time" }],
  ["bug,docs", { type: "array", items: text }],
  [null, text],
  [null, { type: "array" }],
])("%j is not converted to %j", (value, schema) => {
  expect(errorFor({ value }, { value: schema }).corrected_example).toEqual({ value: open });
});

test.each([
  ["exclude", "a", { include: text }],
  ["version", 1, { path: text }],
  ["archived", true, { exclude_archived: { type: "boolean" } }],
  ["status_not", "a", { status: text }],
  ["created_before", "a", { created: text }],
  ["id", "a", { parent_id: text }, ["parent_id"]],
  ["name", "a", { new_name: text }, ["new_name"]],
  ["id", "a", { assignee_id: text }],
  ["except", { status: "a" }, { status: text }],
  ["status", "a", { exclude: objectOf({ status: text }) }],
])("the unknown argument %s is neither renamed, moved nor left out", (name, value, properties, required = []) => {
  const error = errorFor({ [name]: value }, properties, required);
  expect(error.message).toBe(`${name} is not a known argument`);
  expect(error.corrected_example).toEqual(Object.fromEntries([name, ...required].map((each) => [each, open])));
  expect(error.corrected_example[name].$fill).toContain(Object.keys(properties)[0]);
  expect(errorFor(error.corrected_example, properties, required)).toMatchObject({ code: "INVALID_ARGUMENT" });
});

test.each([
  [{ number: "7" }, { issue_number: { type: "integer" } }, { issue_number: 7 }],
  [{ email: "e" }, { author: objectOf({ email: text }, ["email"]) }, { author: { email: "e" } }],
  [{ title: "t" }, { body: objectOf({ title: text }) }, { body: { title: "t" } }],
  [{ label: "bug" }, { labels: { type: "array", items: text } }, { labels: ["bug"] }],
  [{ price: "0.5" }, { price: { type: "number" } }, { price: 0.5 }],
  [{}, { kind: { const: "card" }, agree: { const: true } }, { kind: "card", agree: open }],
])("%j is corrected", (args, properties, corrected) => {
  expect(errorFor(args, properties, Object.keys(properties)).corrected_example).toEqual(corrected);
});

test("a number with a leading zero in YAML keeps it", async () => {
  const { value } = await parseDocument("{ zip: 02134, none: 0, half: 0.5, mode: 0o17 }", "call.yaml");
  expect(value).toEqual({ zip: "02134", none: 0, half: 0.5, mode: 15 });
});
