import { join } from "node:path";
import { parseDocument } from "@toolrail/schema-core";
import { tempFolder } from "@toolrail/testing";
import { documentWith, homeWith, names } from "@toolrail/testing/home";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Document, parseDocument as parseYaml } from "yaml";
import { yamlText } from "./yaml-text.ts";

test("what is written as YAML reads back the same, and with no doubt", async () => {
  const words = ["<<", "---", ": ", " #", "- ", "null", "0x", "0o", "0b", ".inf", "\ud800", "long ".repeat(9)];
  const unit = fc.constantFrom(..."a1e._+~ \n\r\t“”„‘’'\"\\]{|*\u00a0\u200b\u3000\ufeff\u2028\u0085\0\uffff", ...words);
  const text = fc.string({ unit, maxLength: 5 });
  const scalar = fc.oneof(text, text, fc.constantFrom(1e20, -1e21, 0.1, 1e-7, null, true));
  const mappingOf = (value) => fc.dictionary(text, value, { maxKeys: 3, noNullPrototype: true });
  await fc.assert(
    fc.asyncProperty(mappingOf(fc.oneof(scalar, fc.array(mappingOf(scalar), { maxLength: 2 }))), async (value) => {
      const read = await parseDocument(yamlText(new Document(value)), "a.yaml");
      expect([read.value, read.doubt]).toEqual([value, undefined]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a person's YAML keeps its form, and the digits of its numbers", async () => {
  const own = "a: &a\n  b: |\n    “x”\nc:\n  <<: *a # ours\n";
  expect(yamlText(parseYaml(`${own}d: 9007199254740993.5\n`))).toBe(`${own}d: "9007199254740993.5"\n`);
});

test("a JSON schema file with curly quotes works once it is added", async () => {
  const find = { description: "Find", method: "GET", path: "/", params: { text: { type: "string" } } };
  const tools = { find: { ...find, examples: [{ text: "“exact phrase”" }] } };
  const folder = tempFolder({ "own.json": { namespace: "own", base_url: "http://127.0.0.1:1", tools } });
  const home = homeWith();
  expect((await home.add(join(folder, "own.json"))).ok).toBe(true);
  expect(await names(home)).toEqual(["own_find"]);
});

test("an OpenAPI document in YAML is added whatever spaces it holds", async () => {
  const head = Object.entries(documentWith({ servers: [{ url: "http://127.0.0.1:1" }] }));
  const text = `${head.map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`).join("")}x-a:\n  \u200bid: 1\n`;
  const home = homeWith();
  await home.add(join(tempFolder({ "api.yaml": text }), "api.yaml"), { namespace: "api" });
  expect(await names(home)).toEqual(["api_a"]);
});
