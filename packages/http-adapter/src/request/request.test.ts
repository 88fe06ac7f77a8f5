import { serve } from "@toolrail/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { call, executorWith, toolAt } from "../test-utils.ts";

/** What a server receives from one call. */
async function received(binding, args) {
  const api = await serve();
  expect(await call(toolAt(api.url, binding), args)).toMatchObject({ ok: true });
  return api.requests[0];
}

async function expectRefused(binding, args, path) {
  const api = await serve();
  const outcome = await call(toolAt(api.url, binding), args);
  expect(outcome).toMatchObject({ delivery: "not_sent", error: { code: "INVALID_ARGUMENT", path } });
  expect(api.requests).toEqual([]);
}

const color = (place, how = {}) => ({
  path: place === "path" ? "/items/{color}" : "/items",
  parameters: [{ argument: "color", name: "color", in: place, ...how }],
});
const values = ["blue", ["blue", "black"], { R: 100, G: 200 }];
const each = (binding, pick) =>
  Promise.all(values.map(async (value) => pick(await received(binding, { color: value }))));

describe("styles", () => {
  test.each([
    [{}, "blue", "blue,black", "R,100,G,200"],
    [{ explode: true }, "blue", "blue,black", "R=100,G=200"],
    [{ style: "label" }, ".blue", ".blue,black", ".R,100,G,200"],
    [{ style: "label", explode: true }, ".blue", ".blue.black", ".R=100.G=200"],
    [{ style: "matrix" }, ";color=blue", ";color=blue,black", ";color=R,100,G,200"],
    [{ style: "matrix", explode: true }, ";color=blue", ";color=blue;color=black", ";R=100;G=200"],
    [{ style: "pipeDelimited" }, "blue", "blue%7Cblack", "R%7C100%7CG%7C200"],
  ])("in a path: %j", async (how, ...expected) => {
    expect(await each(color("path", how), ({ url }) => url.slice("/items/".length))).toEqual(expected);
  });

  test.each([
    [{}, "color=blue", "color=blue&color=black", "R=100&G=200"],
    [{ explode: false }, "color=blue", "color=blue,black", "color=R,100,G,200"],
    [{ style: "spaceDelimited" }, "color=blue", "color=blue%20black", "color=R%20100%20G%20200"],
    [{ style: "pipeDelimited" }, "color=blue", "color=blue%7Cblack", "color=R%7C100%7CG%7C200"],
    [{ style: "tabDelimited" }, "color=blue", "color=blue%09black", "color=R%09100%09G%09200"],
    [
      { style: "deepObject" },
      "color=blue",
      "color%5B0%5D=blue&color%5B1%5D=black",
      "color%5BR%5D=100&color%5BG%5D=200",
    ],
    [
      { media_type: "application/json" },
      "color=%22blue%22",
      "color=%5B%22blue%22%2C%22black%22%5D",
      "color=%7B%22R%22%3A100%2C%22G%22%3A200%7D",
    ],
  ])("in a query: %j", async (how, ...expected) => {
    expect(await each(color("query", how), ({ url }) => url.slice("/items?".length))).toEqual(expected);
  });

  test.each([
    ["header", {}, "blue", "blue,black", "R,100,G,200"],
    ["header", { explode: true }, "blue", "blue,black", "R=100,G=200"],
    ["cookie", {}, "color=blue", "color=blue; color=black", "R=100; G=200"],
    ["cookie", { explode: false }, "color=blue", "color=blue,black", "color=R,100,G,200"],
  ])("in a %s: %j", async (place, how, ...expected) => {
    expect(await each(color(place, how), ({ headers }) => headers.color ?? headers.cookie)).toEqual(expected);
  });

  test("deepObject nests objects and lists", async () => {
    const { url } = await received(color("query", { style: "deepObject" }), {
      color: { a: [{ b: 1 }], c: { d: "x&y" } },
    });
    expect(url).toBe("/items?color%5Ba%5D%5B0%5D%5Bb%5D=1&color%5Bc%5D%5Bd%5D=x%26y");
  });

  test.each([
    [undefined, { a: [1, 2], b: "x y" }, "a=1&a=2&b=x%20y"],
    [undefined, "a=1&b=#2", "a=1&b=%232"],
    ["application/json", { a: 1 }, "%7B%22a%22%3A1%7D"],
  ])("a whole query as %s", async (media_type, value, query) => {
    expect((await received(color("querystring", { media_type }), { color: value })).url).toBe(`/items?${query}`);
  });

  test.each([
    [9007199254740993n, "?color=9007199254740993"],
    [1.5e21, "?color=1500000000000000000000"],
    [-1.25e-7, "?color=-0.000000125"],
    [false, "?color=false"],
    ["", "?color="],
    [null, ""],
    [[], ""],
  ])("writes %s in a query as %s", async (value, query) => {
    expect((await received(color("query"), { color: value })).url).toBe(`/items${query}`);
  });
});

describe("the URL", () => {
  test.each([
    ["/v1/", "/items", "/v1/items?color=red"],
    ["/v1?api-version=3", "/items?kind=all", "/v1/items?api-version=3&kind=all&color=red"],
    ["", "/?Action=List#Group", "/?Action=List&color=red"],
    ["", "/items?color={color}&flag", "/items?flag&color=red"],
    ["", "/items?color=blue", "/items?color=red"],
    ["", "//items/", "//items/?color=red"],
  ])("joins the base %j and the path %j", async (base, path, expected) => {
    const api = await serve();
    await call(toolAt(api.url + base, { ...color("query"), path }), { color: "red" });
    expect(api.requests[0].url).toBe(expected);
  });

  test("escapes each path value", async () => {
    const { url } = await received(color("path"), { color: ["../a?b#c", "é,%2e\\"] });
    expect(url).toBe("/items/..%2Fa%3Fb%23c,%C3%A9%2C%252e%5C");
  });

  test.each([[undefined], [null], [""], [[]], [[""]], ["."], [".."], [[".."]]])("refuses the path value %j", (value) =>
    expectRefused(color("path"), { color: value }, "color"),
  );

  test("refuses a dot segment however it comes about", async () => {
    await expectRefused(color("path", { style: "label" }), { color: "." }, "color");
    await expectRefused({ ...color("path"), path: "/items/.{color}" }, { color: "." }, "color");
    for (const value of ["a/../b", "%2E%2e", "a//b"]) {
      await expectRefused(color("path", { allow_reserved: true }), { color: value }, "color");
    }
  });

  test("allow_reserved adds no parameter and no fragment", async () => {
    const how = { allow_reserved: true };
    const value = "a/b:c%20d%?e&f=1#g+";
    expect((await received(color("query", how), { color: value })).url).toBe(
      "/items?color=a/b:c%20d%25?e%26f%3D1%23g%2B",
    );
    expect((await received(color("path", how), { color: value })).url).toBe("/items/a/b:c%20d%25%3Fe&f=1%23g+");
  });

  test("an object's keys cannot change a fixed query", () =>
    expectRefused({ ...color("query"), path: "/api?action=list" }, { color: { Action: "delete" } }, "color"));

  test("an argument named like a method of every object is absent when left out", async () => {
    expect((await received({ parameters: [{ argument: "constructor", name: "c", in: "query" }] }, {})).url).toBe(
      "/items",
    );
  });
});

describe("headers and cookies", () => {
  test.each([
    ["header", {}, "a\r\nX-Admin: 1"],
    ["header", {}, ["a", "b\0"]],
    ["cookie", {}, "a\nb"],
    ["cookie", {}, { "a\n": 1 }],
    ["cookie", { style: "cookie" }, "a; admin=1"],
  ])("refuses what would end a %s %j: %j", (place, how, value) =>
    expectRefused(color(place, how), { color: value }, "color"),
  );

  test("a cookie's value stays one value", async () => {
    expect((await received(color("cookie"), { color: "a; b=1" })).headers.cookie).toBe("color=a%3B%20b%3D1");
    expect((await received(color("cookie", { style: "cookie" }), { color: "a%/=" })).headers.cookie).toBe("color=a%/=");
  });

  test("a header beyond ASCII is UTF-8", async () => {
    const { headers } = await received(color("header"), { color: "é 青" });
    expect(Buffer.from(headers.color, "latin1").toString()).toBe("é 青");
  });

  test("no argument frames the request, or replaces a header that the binding fixes", async () => {
    const parameters = ["Host", "Content-Length", "X-Tenant"].map((name) => ({ argument: name, name, in: "header" }));
    const binding = { method: "POST", parameters, headers: { "x-tenant": "ours" } };
    const { headers } = await received(binding, { Host: "other", "Content-Length": 9, "X-Tenant": "theirs" });
    expect(headers).toMatchObject({ host: expect.stringMatching(/^127/), "content-length": "0", "x-tenant": "ours" });
  });
});

describe("bodies", () => {
  const post = (media_type, body = {}) => ({ method: "POST", body: { media_type, ...body } });

  test("JSON keeps null, every digit, and each field's own name", async () => {
    const binding = { ...post("application/json", { renamed: { body_color: "color" } }), ...color("query") };
    const request = await received(binding, { color: "a", body_color: null, id: 9007199254740993n, gone: undefined });
    expect(request).toMatchObject({ url: "/items?color=a", body: '{"color":null,"id":9007199254740993}' });
  });

  test.each([
    ["application/json-patch+json", [{ op: "remove" }], '[{"op":"remove"}]'],
    ["application/vnd.api+json; version=2", null, "null"],
    ["application/json", "text", '"text"'],
    ["text/csv", "a,é\r\n", "a,é\r\n"],
    ["application/x-ndjson", [{ a: 1 }, { b: 2 }], '{"a":1}\n{"b":2}\n'],
  ])("a whole body goes with exactly the type %s", async (type, body, text) => {
    const request = await received(post(type, { argument: "body" }), { body });
    expect([request.headers["content-type"], request.body]).toEqual([type, text]);
  });

  test("a range of types is never sent as the type", async () => {
    expect((await received(post("*/*"), { a: 1 })).headers["content-type"]).toBe("application/json");
  });

  test.each(["DELETE", "GET"])("%s carries a declared body", async (method) => {
    expect(await received({ ...post("application/json"), method }, { ids: [1] })).toMatchObject({
      method,
      body: '{"ids":[1]}',
    });
  });

  test("with no fields, only a required body is sent", async () => {
    expect((await received(post("application/json", { required: true }), {})).body).toBe("{}");
    expect((await received(post("application/json"), {})).headers["content-type"]).toBeUndefined();
  });

  test("a form follows each field's encoding", async () => {
    const encoding = { meta: { style: "deepObject" }, ids: { explode: false } };
    const args = { name: "a b&c", tags: [1, 2], ids: [1, 2], meta: { k: "v", none: [] }, note: null, json: { a: 1 } };
    expect((await received(post("application/x-www-form-urlencoded", { encoding }), args)).body).toBe(
      "name=a%20b%26c&tags=1&tags=2&ids=1,2&meta%5Bk%5D=v&meta%5Bnone%5D=&note=&json=%7B%22a%22%3A1%7D",
    );
  });

  const upload = post("multipart/form-data", {
    encoding: { files: { file: true, media_type: "image/png, image/gif" } },
  });

  test("multipart carries fields and files", async () => {
    const files = [
      { filename: 'a"\r\n.txt', text: "hi", content_type: "text/plain" },
      { filename: "b.png", base64: "//4A" },
    ];
    const { headers, bytes } = await received(upload, { tags: ["x", 2], meta: { a: 1 }, files });
    const [, boundary] = /^multipart\/form-data; boundary=(.+)$/.exec(headers["content-type"]);
    const start = "--B\r\nContent-Disposition: form-data; name=";
    expect(bytes.toString("latin1").replaceAll(boundary, "B")).toBe(
      [
        `${start}"tags"\r\n\r\nx`,
        `${start}"tags"\r\n\r\n2`,
        `${start}"meta"\r\nContent-Type: application/json\r\n\r\n{"a":1}`,
        `${start}"files"; filename="a%22%0D%0A.txt"\r\nContent-Type: text/plain\r\n\r\nhi`,
        `${start}"files"; filename="b.png"\r\nContent-Type: image/png\r\n\r\n\xff\xfe\x00`,
        "--B--\r\n",
      ].join("\r\n"),
    );
  });

  test.each([
    ["./notes.txt", "files"],
    [{ filename: "./notes.txt" }, "files"],
    [{ text: "a", base64: "YQ==" }, "files"],
    [[{ base64: "not base64!" }], "files[0].base64"],
    [{ text: "a", content_type: "a\r\nb: c" }, "files.content_type"],
  ])("refuses the file %j", (files, path) => expectRefused(upload, { files }, path));

  test("bytes are given as base64", async () => {
    const binding = post("application/octet-stream", { argument: "body", binary: true });
    expect([...(await received(binding, { body: "//4A\r\n_w==" })).bytes]).toEqual([255, 254, 0, 255]);
    for (const body of ["abcde", "YQ==YQ==", "data:,a", 5]) await expectRefused(binding, { body }, "body");
  });
});

test("any text comes back from the path, the query and a form as it went in", async () => {
  const text = fc.oneof(
    fc.string({ unit: "grapheme", minLength: 1 }),
    fc.string({ unit: fc.constantFrom(..."%2eE./\\?#&=+;,| []\r\n"), minLength: 1 }),
  );
  const parameters = [
    { argument: "id", name: "id", in: "path" },
    { argument: "list", name: "list", in: "query", explode: false },
    { argument: "map", name: "map", in: "query" },
    { argument: "raw", name: "raw", in: "query", allow_reserved: true },
  ];
  const body = { media_type: "application/x-www-form-urlencoded" };
  const tool = toolAt("http://127.0.0.1/v1", { method: "POST", path: "/items/{id}/parts", parameters, body });
  const executor = executorWith();
  const property = fc.asyncProperty(text, fc.array(text, { minLength: 1 }), text, async (id, list, word) => {
    fc.pre(id !== "." && id !== "..");
    const args = { id, list, map: { [`k${word}`]: word }, raw: word, field: list };
    const { request } = await executor.preview(tool, args);
    const url = new URL(request.url);
    expect(url.pathname.split("/").map(decodeURIComponent)).toEqual(["", "v1", "items", id, "parts"]);
    expect(/list=([^&]*)/.exec(url.search)[1].split(",").map(decodeURIComponent)).toEqual(list);
    expect([...url.searchParams.keys(), url.hash]).toEqual(["list", `k${word}`, "raw", ""]);
    expect(url.searchParams.get(`k${word}`)).toBe(word);
    expect(new URLSearchParams(request.body).getAll("field")).toEqual(list);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
