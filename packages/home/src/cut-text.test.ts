import { join } from "node:path";
import { parseDocument } from "@toolrail/schema-core";
import { tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { openHome } from "./index.ts";

test.each([
  ["goal: Fix issue #123 first", [1]],
  ["a: 1\ngoal: Fix issue # 123 first", [2]],
  ["description: Sort by # of stars", [1]],
  ["- Post in #general\n- text: Hi #all", [1, 2]],
  ["channel: #general\nnext: 1", [1]],
  ["goal: Fix the\n  issue #123", [2]],
  ['goal: "Fix issue #123" #quoted', []],
  ["goal: |\n  Fix issue #123", []],
  ["goal: Fix the tests # and nothing else", []],
  ["run: npm test    # 2 minutes", []],
  ["goal: Port it to C# and see a.html#top", []],
  ["#note\nport: 80 #default\nlimits: #caps\n  turns: 1", []],
])("%j has cut text on the lines %j", async (text, lines) => {
  const { warnings = [] } = await parseDocument(text, "a.yaml");
  expect(warnings.map(({ line }) => line)).toEqual(lines);
});

const SCHEMA = `namespace: n
base_url: http://127.0.0.1:1
tools:
  get:
    description: Reads issue #1 only
    method: GET
    path: /
`;
const DOCUMENT = `openapi: 3.1.0
servers: [{ url: "http://127.0.0.1:1" }]
paths:
  /:
    get:
      summary: Reads issue #1 only
`;
const cutAt = (file, line) => ({ file: expect.stringContaining(file), line, message: expect.stringContaining('" #"') });

test("add, check and doctor warn of cut text in schema files, documents and settings", async () => {
  const own = tempFolder({ "n.yaml": SCHEMA, "api.yaml": DOCUMENT });
  const home = openHome({ folder: tempFolder({ "config.yaml": "catalog_folders: #more\n" }), env: {} });
  onTestFinished(home.close);
  expect((await home.add(join(own, "n.yaml"))).data.problems).toMatchObject([cutAt("n.yaml", 5)]);
  expect((await home.check()).data.problems).toMatchObject([cutAt("config.yaml", 1), cutAt("n.yaml", 5)]);
  expect((await home.add(join(own, "api.yaml"))).data.problems).toMatchObject([cutAt("api.yaml", 6)]);
  expect((await home.doctor()).data.find(({ check }) => check === "config")).toMatchObject({
    status: "warning",
    message: expect.stringContaining("config.yaml:1"),
  });
});
