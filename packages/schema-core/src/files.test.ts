import fc from "fast-check";
import { dump } from "js-yaml";
import * as v from "valibot";
import { expect, test } from "vitest";
import { parseArguments } from "./entries/files.ts";
import { checkFormat, parseDocument } from "./index.ts";

const read = async (text, file = "a.yaml") => checkFormat(v.unknown(), await parseDocument(text, file));

test.each([
  ["comments and trailing commas", "a.json", '// ours\n{"a": ["//,]", 1,], /* b */ }', { a: ["//,]", 1] }],
  ["JSON with comments, under another name", "a.yaml", '{\n  "a": 1 // one\n}', { a: 1 }],
  ["a bracket closed under its key", "a.yaml", "a: [\n  1,\n]\nb: |\n  {\n  }\n", { a: [1], b: "{\n}\n" }],
  ["a bracket closed after a comment that ends in a sign", "a.yaml", "a: [\n  1, # x >\n]", { a: [1] }],
  ["a block that starts with a bracket", "a.yaml", "b: [\n]\nc: |\n  ] x\n  y\n", { b: [], c: "] x\ny\n" }],
  ["prose on the next line", "a.yaml", "description:\n  Note:\u00a0all", { description: "Note:\u00a0all" }],
  ["prose after a wide space", "a.yaml", '"summary": # ours\n  \u3000All', { summary: "\u3000All" }],
  ["control characters in text", "a.yaml", 'a: x\u0080y\nb: "\u0001"', { a: "x\u0080y", b: "\u0001" }],
  ["a last ---", "a.yaml", "---\na: 1\n---\n", { a: 1 }],
  ["a merge key", "a.yaml", "a: &a { x: 1, y: 1 }\nb: { <<: *a, y: 2 }", { a: { x: 1, y: 1 }, b: { x: 1, y: 2 } }],
  ["dates", "a.yaml", "a: 2030-01-31\nb: !!timestamp 2030-01-31", { a: "2030-01-31", b: "2030-01-31" }],
  ["big integers", "a.yaml", "[+9007199254740993, 0x20000000000001]", ["9007199254740993", "9007199254740993"]],
  ["odd spaces and quotes within text", "a.yaml", "a: “x” or\u00a0y\nb: '“z”'", { a: "“x” or\u00a0y", b: "“z”" }],
  ["a description in curly quotes", "a.yaml", "description: “Pets”", { description: "“Pets”" }],
  ["a no-break space in a block of text", "a.yaml", "a: |\n  \u00a0x\n", { a: "\u00a0x\n" }],
])("a file with %s is read", async (_, file, text, value) => {
  expect(await read(text, file)).toEqual(value);
});

test.each([
  ["a.yaml", "a:\n\u00a0\u00a0b: 1", "2: has a no-break"],
  ["a.yaml", "a:\n  b:\u00a01", "2: has a no-break"],
  ["a.yaml", "a: 1\nb:\u00a02\nc: 3", "2: has a no-break"],
  ["a.yaml", "a:\n  -\u00a0x", "2: has a no-break"],
  ["a.yaml", "a: 1\nb: x\u00a0", "2: has a no-break"],
  ["a.yaml", "description:\n\u00a0\u00a0b: 1", "2: has a no-break"],
  ["a.yaml", "a:\n\tb: 1", "2: is indented with a tab"],
  ["a.yaml", "a: 1\nb: “1”", "2: has curly quotes"],
  ["a.yaml", "a: 1\nb: “x: y”", "2: has curly quotes"],
  ["a.yaml", "```yaml\na: 1\n```", "1: has a Markdown fence"],
  ["a.yaml", "Here it is:\n```yaml\na: 1\n```", "2: has a Markdown fence"],
  ["a.yaml", "a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> new", "2: has the marks of a merge conflict"],
  ["a.yaml", "a: 1\nb: Note: this", "2: is not valid YAML: a colon is out of place"],
  ["a.yaml", "a: 1\nb: {{name}}", "2: has a list or a mapping as a key"],
  ["a.yaml", 'a: "C:\\docs"', "1: has a backslash"],
  ["a.yaml", 'a: 1\n"a": 2', "2: has the key a twice"],
  ["a.yaml", "a: 1\n---\nb: 2", " holds more than one YAML document"],
  ["a.json", '```json\n{"a": 1}\n```', "1: has a Markdown fence"],
  ["a.json", '{"a": 1,\n"a": 2}', "2: has the key a twice"],
  ["a.json", "{\n“a”: 1}", "2: has curly quotes"],
  ["a.json", '{\n\u00a0"a": 1}', "2: has a no-break"],
  ["a.json", "{\n'a': 1}", "2: is not valid JSON: text needs double quotes"],
  ["a.json", '{"a": [1,\n2', "2: is not valid JSON: Array item or end of array ']' expected but reached end of input"],
])("%s with %j is refused with its cause", async (file, text, message) => {
  await expect(read(text, file)).rejects.toThrow(`${file}:${message}`);
});

test("typed arguments may have a comment or a trailing comma, and another typo is named", () => {
  expect(parseArguments('{"id": 9007199254740993, /* ours */}')).toEqual({ id: 9007199254740993n });
  expect(() => parseArguments("{“id”: 1}")).toThrow("the text has curly quotes");
  expect(() => parseArguments("{id: 1}")).toThrow("Quoted object key expected but got 'i'");
  expect(() => parseArguments('{\n"a": 1\n"b": 2}')).toThrow(/Comma .* \(line 3\)/);
});

const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.string(), fc.integer(), fc.boolean(), fc.constantFrom("}\n]\n", "a\n\n b", "no", "1e3", "“x”")),
    fc.array(tie("data"), { maxLength: 3 }),
    fc.dictionary(fc.string(), tie("data"), { maxKeys: 3, noNullPrototype: true }),
  ),
}));

test("any data is the same as JSON and as YAML, and the key after it is found on its line", async () => {
  const property = fc.asyncProperty(data, async (first) => {
    const value = { first, last: [{ marker: 1 }] };
    const texts = [JSON.stringify(value, null, 1), dump(value), `${dump({ first })}last: [\n  { marker: 1 }\n]`];
    for (const text of texts) {
      const document = await parseDocument(text, "a");
      expect(document.value).toEqual(value);
      expect(text.split("\n")[(await document.lineOf(["last", 0, "marker", "absent"])) - 1]).toContain("marker");
    }
  });
  await fc.assert(property, { seed: 1 });
});

test("odd spaces in valid YAML are only a doubt", async () => {
  expect(await parseDocument("properties:\n  \u200bid: 1", "a.yaml")).toMatchObject({
    value: { properties: { "\u200bid": 1 } },
    doubt: { line: 2 },
  });
});

test("fixing a bracket changes no text", async () => {
  const text = fc.string({ unit: fc.constantFrom("]", "}", "\n", "\n", " ", "a", " |", "\u2028"), maxLength: 12 });
  const forms = fc.constantFrom("|", ">", "|+ # note", "|2-", '"');
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(forms, text), { minLength: 1, maxLength: 3 }), async (scalars) => {
      const written = scalars.map(([form, each]) => `${form}\n${each}${form === '"' ? form : ""}`);
      const file = (indent) =>
        written.map((each, at) => `a${at}: [\n${indent}]\nb${at}: ${each.replaceAll("\n", "\n  ")}\n`).join("");
      const valid = await read(file(" ")).catch(() => fc.pre(false));
      expect(await read(file(""))).toEqual(valid);
    }),
    { seed: 1, numRuns: 200 },
  );
});
