import fc from "fast-check";
import { expect, test } from "vitest";
import { invalidArguments, isPlaceholder } from "./index.ts";

const STATES = ["open", "closed"];
const FIELDS = {
  title: [{ type: "string" }, (value) => typeof value === "string"],
  count: [{ type: "integer" }, Number.isInteger],
  state: [{ enum: STATES }, (value) => STATES.includes(value)],
  is_draft: [{ type: "boolean" }, (value) => typeof value === "boolean"],
};
const properties = Object.fromEntries(Object.entries(FIELDS).map(([name, [schema]]) => [name, schema]));
const schema = { type: "object", properties, required: ["title"], additionalProperties: false };
const isGood = (name, value) => Object.hasOwn(FIELDS, name) && FIELDS[name][1](value);
const validate = (args) =>
  [...new Set(["title", ...Object.keys(args)])]
    .filter((name) => !isGood(name, args[name]))
    .map((name) => ({ path: [name], message: "is wrong" }));

const name = fc.constantFrom(
  ...Object.keys(FIELDS),
  "Title",
  "cuont",
  "isDraft",
  "body",
  "colour",
  "__proto__",
  "constructor",
);
const scalar = fc.constantFrom("text", "7", 7, 1.5, "Open", "closed", "TRUE", false, null, "");
const args = fc.dictionary(
  name,
  fc.oneof(scalar, fc.array(scalar, { maxLength: 2 }), fc.dictionary(name, scalar, { maxKeys: 2 })),
);

test("a corrected example is valid but for placeholders, keeps what was good, and accounts for all that was sent", () => {
  const property = fc.property(args, (sent) => {
    const before = JSON.stringify(sent);
    const { error } = invalidArguments({ args: sent, schema, validate }) ?? {};
    expect([JSON.stringify(sent), error === undefined]).toEqual([before, validate(sent).length === 0]);
    if (!error) return;

    const { corrected_example: example } = error;
    expect(validate(example).filter(({ path: [field] }) => !isPlaceholder(example[field]))).toEqual([]);
    for (const [field, value] of Object.entries(sent)) if (isGood(field, value)) expect(example[field]).toBe(value);
    expect(Object.keys(example).length).toBeGreaterThanOrEqual(Object.keys(sent).length);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
