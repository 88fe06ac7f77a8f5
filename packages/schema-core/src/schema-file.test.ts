import { join } from "node:path";
import { tempFolder } from "@toolrail/testing";
import { describe, expect, test } from "vitest";
import { sourceContract } from "./contract.ts";
import { documentSource, loadSchemaFile } from "./index.ts";

const SHOP = `namespace: shop
base_url: http://127.0.0.1:4010
auth: { type: bearer, env: SHOP_TOKEN }
tools:
  getOrder:
    description: Fetch one order
    method: GET
    path: /orders/{id}
    params:
      id: { type: string }
      expand: { type: boolean, default: false }
    examples: [{ id: "1" }]
  createOrder:
    description: Order one item
    method: POST
    path: /orders
    params:
      item: { type: string }
      X-Trace: { type: string, in: header }
    required: [item]
`;

const source = documentSource(loadSchemaFile);
const fileOf = (content, name = "shop.yaml") => join(tempFolder({ [name]: content }), name);
const load = (content, name) => source.load(fileOf(content, name));

describe("the source contract", () => {
  const contract = sourceContract(async () => ({ source, file: fileOf(SHOP) }));
  for (const [name, check] of Object.entries(contract)) test(name, check);
});

test("parameters go where the method and the path imply", async () => {
  const [get, create] = (await load(SHOP)).tools;
  expect(get).toMatchObject({
    name: "shop_getOrder",
    effect: "read",
    requires: ["SHOP_TOKEN"],
    defaults: { expand: false },
  });
  expect(get.input.required).toEqual(["id"]);
  expect(get.binding.parameters.map((parameter) => parameter.in)).toEqual(["path", "query"]);
  expect(create.binding).toMatchObject({
    parameters: [{ name: "X-Trace", in: "header" }],
    body: { media_type: "application/json" },
  });
});

test.each([
  ["a byte order mark and CRLF", `\uFEFF${SHOP.replaceAll("\n", "\r\n")}`],
  [
    "other letter cases",
    SHOP.replace("GET", "get")
      .replace("bearer", "Bearer")
      .replace("type: string", "type: String")
      .replace("header", "Header"),
  ],
])("a file with %s gives the same tools", async (_, text) => {
  expect((await load(text)).tools).toEqual((await load(SHOP)).tools);
});

test.each([
  ["base_url:", "base_ulr:", 2, "base_ulr is not a known key; did you mean base_url?"],
  ["namespace: shop", "namespace: Shop", 1, "namespace must be up to 32 lower-case"],
  ["env: SHOP_TOKEN", "env: sk-live-123", 3, "auth.env must be the name of a variable"],
  ["  createOrder:", "  getOrder:", 13, "has the key getOrder twice"],
  ["    method: POST", "\tmethod: POST", 15, "is indented with a tab"],
])("%s written as %s costs the file, and is named with its line", async (from, to, line, message) => {
  const { tools, problems } = await load(SHOP.replace(from, to));
  expect(tools).toEqual([]);
  expect(problems).toMatchObject([{ severity: "error", line, message: expect.stringContaining(message) }]);
  expect(problems[0].message).not.toContain("sk-live");
});

test.each([
  ["method: GET", "method: FETCH", 7, "tools.getOrder.method must be one of"],
  ["/orders/{id}", "/orders/{order}", 8, "names {order}, which is not in params"],
  ["id: { type: string }", "id: { typ: string }", 10, "unknown keyword typ; did you mean type?"],
  ["id: { type: string }", "id: { required: true }", 10, "lists its required params beside params"],
  ['id: "1"', "id: 1", 12, "is not a valid call: id must be a string"],
])("%s written as %s costs only its own tool", async (from, to, line, message) => {
  const { tools, problems } = await load(SHOP.replace(from, to));
  expect(tools.map(({ name }) => name)).toEqual(["shop_createOrder"]);
  expect(problems).toMatchObject([{ line, message: expect.stringContaining(message) }]);
});

const aliasBomb = Array.from({ length: 12 }, (_, n) => `a${n}: &a${n} [${Array(9).fill(n ? `*a${n - 1}` : "x")}]`).join(
  "\n",
);

test.each([
  [
    "shop.json",
    '{\n"namespace": "shop"\n"tools": {}}',
    { line: 3, message: expect.stringContaining("not valid JSON") },
  ],
  ["shop.yaml", Buffer.from(`\uFEFF${SHOP}`, "utf16le"), { message: expect.stringContaining("not UTF-8") }],
  ["shop.yaml", "", { message: expect.stringContaining("must be a mapping") }],
  ["shop.yaml", aliasBomb, { message: expect.stringMatching(/alias/) }],
  ["shop.yaml", "a: &a [*a]", { message: expect.stringContaining("nests") }],
  ["shop.json", `${"[".repeat(1000)}${"]".repeat(1000)}`, { message: expect.stringContaining("nests") }],
])("an unusable %s (%#) is refused with its cause", async (name, content, problem) => {
  expect((await load(content, name)).problems).toMatchObject([problem]);
});
