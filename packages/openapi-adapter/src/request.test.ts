import { checkArguments } from "@toolrail/schema-core";
import { describe, expect, test } from "vitest";
import { json, load, messagesOf, ref, toolOf, toolTaking } from "./test-utils.ts";

const text = { type: "string" };
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const query = (name, more = {}) => ({ name, in: "query", schema: text, ...more });
const accepts = (tool, args) => checkArguments(tool, args).ok;
const sending = (content, parts = {}) => toolOf({ requestBody: { content } }, parts);

describe("parameters", () => {
  test("a tool without arguments still has its property map", async () => {
    expect((await toolOf({})).input).toEqual({
      type: "object",
      properties: {},
      required: [],
      additionalProperties: false,
    });
  });

  test("a name that providers refuse gets an alias, and keeps its spelling on the wire", async () => {
    const { binding } = await toolOf({ parameters: [query("Date<"), query("page[size]")] });
    expect(binding.parameters).toEqual([
      { argument: "Date_lt", name: "Date<", in: "query" },
      { argument: "page_size", name: "page[size]", in: "query" },
    ]);
  });

  test("an operation's parameters replace its path's, with their styles", async () => {
    const own = [
      query("a", { style: "deepObject", explode: true, allowReserved: true }),
      { name: "b", in: "cookie", style: "matrix", schema: text },
      { name: "c", in: "Header", ...json({ type: "object" }) },
    ];
    const { tools } = await load({ paths: { "/pets": { parameters: [query("a")], get: { parameters: own } } } });
    expect(tools[0].binding.parameters).toEqual([
      { argument: "a", name: "a", in: "query", style: "deepObject", explode: true, allow_reserved: true },
      { argument: "b", name: "b", in: "cookie" },
      { argument: "c", name: "c", in: "header", media_type: "application/json" },
    ]);
  });

  test("credentials, fixed headers and the transport's headers are not arguments", async () => {
    const headers = ["Accept", "content-type", "Authorization", "Host", "Content-Length", "X-Version", "X-Trace"];
    const parameters = [query("key"), ...headers.map((name) => ({ name, in: "header", required: true, schema: text }))];
    const service = { auth: [{ type: "query", name: "key", env: "KEY" }], headers: { "x-version": "2" } };
    const { input, binding } = await toolOf({ parameters }, {}, service);
    expect(Object.keys(input.properties)).toEqual(["X-Trace"]);
    expect(binding.headers).toEqual({ "x-version": "2" });
  });

  test.each([
    ["/pets/{id}", [], "/pets/{id}", ["path id"]],
    ["/pets", [{ name: "id", in: "path", required: true }], "/pets", []],
    ["/pets/:id", [{ name: "id", in: "path" }], "/pets/{id}", ["path id"]],
    ["/:pet-id.json", [{ name: "pet-id", in: "path" }], "/{pet-id}.json", ["path pet-id"]],
    ["/text/:analyze", [query("analyze")], "/text/:analyze", ["query analyze"]],
    ["/{run}:run", [{ name: "run", in: "path" }], "/{run}:run", ["path run"]],
    ["/#X-Amz-Target=List", [], "/", []],
    ["/{Bucket}?acl#x", [], "/{Bucket}?acl", ["path Bucket"]],
    ["/?Action=List", [query("Action"), query("b")], "/?Action=List", ["query b"]],
    ["/find?q={text}&v=1", [], "/find?v=1", ["query q"]],
    ["/find?q=id:{id}", [], "/find?q=id:{id}", ["path id"]],
    ["/find{?q}", [query("q")], "/find", ["query q"]],
    ["@evil.test/x", [], "/@evil.test/x", []],
    ["//evil.test/x", [], "/evil.test/x", []],
    ["/\t\\evil.test", [], "/evil.test", []],
  ])("the path %j", async (key, parameters, path, places) => {
    const [{ binding }] = (await load({ paths: { [key]: { get: { parameters } } } })).tools;
    expect([binding.path, binding.parameters.map((one) => `${one.in} ${one.name}`)]).toEqual([path, places]);
    expect(new URL(binding.base_url + binding.path).origin).toBe("https://api.test");
  });

  test("a placeholder that is not declared is a required string", async () => {
    const [{ input }] = (await load({ paths: { "/pets/{id}": { get: {} } } })).tools;
    expect(input).toMatchObject({ properties: { id: text }, required: ["id"] });
  });

  test("an unusable parameter costs its operation only if it is required", async () => {
    const operation = (required) => ({ parameters: [{ name: "a b", in: "header", required }] });
    const loaded = await load({ paths: { "/pets": { get: operation(false), put: operation(true) } } });
    expect(loaded.tools.map(({ name }) => name)).toEqual(["pets_getPets"]);
    expect(messagesOf(loaded)).toEqual([
      "GET /pets: the header a b has a name that HTTP forbids, and is left out",
      "PUT /pets was skipped: the header a b has a name that HTTP forbids",
    ]);
  });
});

describe("bodies", () => {
  test("allOf is merged, without its read-only fields", async () => {
    const Base = object(
      { id: { ...text, readOnly: true }, name: text },
      { required: ["name"], additionalProperties: false },
    );
    const extra = object({ age: { type: "integer" }, name: { maxLength: 9 } }, { required: ["id", "age"] });
    expect((await toolTaking({ allOf: [ref("Base"), extra] }, { Base })).input).toEqual({
      type: "object",
      properties: { name: { type: "string", maxLength: 9 }, age: { type: "integer" } },
      required: ["name", "age"],
      additionalProperties: false,
    });
  });

  test("a field that shares a parameter's name gets its own, and is mapped back", async () => {
    const requestBody = json(object({ id: { type: "integer" } }, { required: ["id"] }));
    const { input, binding } = await toolOf({ parameters: [query("id")], requestBody });
    expect(input).toMatchObject({ properties: { id: text, body_id: { type: "integer" } }, required: ["body_id"] });
    expect(binding.body).toEqual({ media_type: "application/json", renamed: { body_id: "id" } });
  });

  test.each([
    [
      { type: "array", items: text },
      { type: "array", items: text },
    ],
    [{ type: "integer" }, { type: "integer" }],
    [{ type: "object" }, { type: "object" }],
    [object({}, { additionalProperties: text }), { type: "object", additionalProperties: text }],
    [object({}), { type: "object" }],
  ])("%j is the one argument body", async (schema, body) => {
    const { input, binding } = await toolOf({ requestBody: { required: true, ...json(schema) } });
    expect(input).toEqual({ type: "object", properties: { body }, required: ["body"], additionalProperties: false });
    expect(binding.body).toEqual({ media_type: "application/json", required: true, argument: "body" });
  });

  test("a union stays under a plain root, and is enforced", async () => {
    const branches = ["a", "b"].map((name) => object({ [name]: text }, { required: [name] }));
    const tool = await toolTaking({ oneOf: branches });
    expect(tool.input.properties).toEqual({ body: { type: "object", oneOf: branches } });
    expect([{ a: "x" }, {}, { a: "x", b: "y" }].map((body) => accepts(tool, { body }))).toEqual([true, false, false]);
  });

  test("an object or null is flat", async () => {
    const tool = await toolTaking({ anyOf: [ref("Pet"), { type: "null" }] }, { Pet: object({ name: text }) });
    expect(tool.input.properties).toEqual({ name: text });
  });

  test.each([
    [{ additionalProperties: true }, true],
    [{ additionalProperties: {} }, true],
    [{ additionalProperties: text }, text],
    [{ discriminator: { propertyName: "a" } }, true],
  ])("declared fields with %j are flat and open", async (more, others) => {
    const { input } = await toolTaking(object({ a: text }, more));
    expect([input.properties, input.additionalProperties]).toEqual([{ a: text }, others]);
  });

  test("an optional body's fields are required only once one is given", async () => {
    const schema = object({ a: text, b: text }, { required: ["a"] });
    const tool = await toolOf({ requestBody: { required: false, ...json(schema) } });
    expect(tool.input).toMatchObject({ required: [], dependentRequired: { b: ["a"] } });
    expect([{}, { a: "x" }, { b: "x" }].map((args) => accepts(tool, args))).toEqual([true, true, false]);
  });

  test.each([
    [["application/xml", "application/a+json", "application/json"], "application/json"],
    [["multipart/form-data", "application/merge-patch+json"], "application/merge-patch+json"],
    [["multipart/form-data", "application/x-www-form-urlencoded"], "application/x-www-form-urlencoded"],
    [["image/png", "text/plain"], "text/plain"],
    [["*/*"], "application/json"],
    [["text/plain\r\nX-Evil: 1"], "application/json"],
  ])("of %j, %s is sent", async (types, sent) => {
    const tool = await sending(Object.fromEntries(types.map((type) => [type, { schema: object({ a: text }) }])));
    expect(tool.binding.body.media_type).toBe(sent);
  });

  test("XML is a string, and bytes are base64", async () => {
    const xml = await sending({ "application/xml": { schema: object({ a: text }) } });
    expect(xml.input.properties).toEqual({ body: { type: "string", contentMediaType: "application/xml" } });
    const image = await sending({ "image/png": {} });
    expect(image.input.properties.body).toMatchObject({ type: "string", contentEncoding: "base64" });
    expect(image.binding.body).toEqual({ media_type: "image/png", binary: true, argument: "body" });
  });

  test("a multipart body that is said to be bytes is one part called file", async () => {
    const { input, binding } = await sending({
      "multipart/form-data": { schema: { type: "string", format: "binary" } },
    });
    expect([input.required, binding.body.encoding]).toEqual([["file"], { file: { file: true } }]);
  });

  test("multipart files are objects with text or base64", async () => {
    const bytes = { type: "string", format: "binary" };
    const schema = object({ photo: bytes, extras: { type: "array", items: bytes }, meta: { type: "object" } });
    const encoding = { photo: { contentType: "image/png" }, meta: { contentType: "application/json" } };
    const tool = await sending({ "multipart/form-data": { schema, encoding } });
    expect(tool.binding.body.encoding).toEqual({
      photo: { media_type: "image/png", file: true },
      extras: { file: true },
      meta: { media_type: "application/json" },
    });
    expect(accepts(tool, { photo: { filename: "a", base64: "AA==" }, extras: [{ filename: "b", text: "" }] })).toBe(
      true,
    );
    for (const photo of ["bytes", { filename: "a" }, { text: "a", base64: "AA==" }])
      expect(accepts(tool, { photo })).toBe(false);
  });
});

describe("later versions", () => {
  test("3.1 marks a file by its media type", async () => {
    const schema = object({ a: { contentMediaType: "image/png" }, b: {}, c: { ...text, contentEncoding: "base64" } });
    const tool = await sending({ "multipart/form-data": { schema } }, { openapi: "3.1.0" });
    expect(tool.binding.body.encoding).toEqual({ a: { file: true }, b: { file: true } });
  });

  test("3.2 adds methods, the whole query, cookie style, shared media types and streams", async () => {
    const form = "application/x-www-form-urlencoded";
    const parameters = [
      { name: "all", in: "querystring", content: { [form]: { $ref: "#/components/mediaTypes/Filter" } } },
      { name: "s", in: "cookie", style: "cookie", schema: text },
    ];
    const requestBody = { content: { "application/jsonl": { itemSchema: { type: "integer" } } } };
    const { tools } = await load({
      openapi: "3.2.0",
      paths: { "/pets": { query: { parameters }, additionalOperations: { COPY: { requestBody } } } },
      components: { mediaTypes: { Filter: { schema: object({ a: text }) } } },
    });
    expect(tools.map(({ name, effect, binding }) => [name, effect, binding.method])).toEqual([
      ["pets_queryPets", "read", "QUERY"],
      ["pets_copyPets", "write", "COPY"],
    ]);
    expect(tools[0].input.properties.all).toEqual(object({ a: text }));
    expect(tools[0].binding.parameters).toEqual([
      { argument: "all", name: "all", in: "querystring", media_type: form },
      { argument: "s", name: "s", in: "cookie", style: "cookie" },
    ]);
    expect(tools[1].input.properties.body).toEqual({ type: "array", items: { type: "integer" } });
  });
});

describe("Swagger 2.0", () => {
  const swagger = { swagger: "2.0", host: "api.test", basePath: "/v2", schemes: ["http", "https"] };
  const list = (name, collectionFormat) => ({ name, in: "query", type: "array", items: text, collectionFormat });

  test("a body, its media types and its reply are carried over", async () => {
    const Pet = object({ name: { ...text, "x-nullable": true } }, { required: ["name"] });
    const schema = { $ref: "#/definitions/Pet" };
    const operation = { parameters: [{ name: "pet", in: "body", schema }], responses: { 201: { schema } } };
    const types = ["application/xml", "application/json"];
    const tool = await toolOf(operation, { ...swagger, consumes: types, produces: types, definitions: { Pet } });
    const converted = object({ name: { type: ["string", "null"] } }, { required: ["name"] });
    expect([tool.input, tool.output]).toEqual([{ ...converted, additionalProperties: false }, converted]);
    expect(tool.binding).toMatchObject({
      base_url: "https://api.test/v2",
      body: { media_type: "application/json" },
      accept: "application/json, application/xml;q=0.8",
    });
  });

  test("collection formats become styles", async () => {
    const parameters = [undefined, "multi", "ssv", "tsv", "pipes"].map((format, index) => list(`p${index}`, format));
    const { binding } = await toolOf({ parameters }, swagger);
    expect(binding.parameters.map(({ style, explode }) => [style, explode])).toEqual([
      [undefined, false],
      [undefined, true],
      ["spaceDelimited", false],
      ["tabDelimited", false],
      ["pipeDelimited", false],
    ]);
  });

  test("form data is a form, or multipart when it holds a file", async () => {
    const tags = { ...list("tags"), in: "formData", required: true };
    const form = await toolOf({ parameters: [tags] }, swagger);
    expect(form.input.required).toEqual(["tags"]);
    expect(form.binding.body).toEqual({
      media_type: "application/x-www-form-urlencoded",
      required: true,
      encoding: { tags: { explode: false } },
    });
    const upload = await toolOf({ parameters: [{ name: "photo", in: "formData", type: "file" }] }, swagger);
    expect(upload.binding.body).toEqual({ media_type: "multipart/form-data", encoding: { photo: { file: true } } });
  });

  test("what cannot be carried over is reported", async () => {
    const parameters = [
      list("a", "colons"),
      { name: "b", in: "body", schema: text },
      { name: "c", in: "formData", ...text },
    ];
    const loaded = await load({ ...swagger, paths: { "/pets": { post: { parameters } } } });
    expect(loaded.tools).toHaveLength(1);
    expect(messagesOf(loaded)).toEqual([
      "POST /pets: the collectionFormat colons of a is unknown, so its items are joined with commas",
      "POST /pets: a request has only one body, so these are not carried over: c",
    ]);
  });
});
