import { createHash, randomBytes } from "node:crypto";
import { readdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { MASK } from "@toolrail/schema-core";
import { serve, tempFolder } from "@toolrail/testing";
import { askA2a, homeWith } from "@toolrail/testing/home";
import { describe, expect, test } from "vitest";
import { createGateway } from "./index.ts";

const TOKEN = "a-long-secret-token";
const BYTES = randomBytes(300_000);
const text = { type: "string" };
const binary = { ...text, format: "binary" };
const post = (operationId, type, schema) => ({
  post: { operationId, requestBody: { content: { [type]: { schema } } } },
});
const photo = { schema: { properties: { image: { ...text, format: "uri" }, title: text } } };
const paths = {
  "/either": {
    post: {
      operationId: "either",
      requestBody: { content: { "application/json": photo, "multipart/form-data": photo } },
    },
  },
  "/raw": post("raw", "application/octet-stream", binary),
  "/form": post("form", "multipart/form-data", { properties: { file: binary, title: text } }),
  "/json": post("json", "application/json", {
    properties: {
      note: text,
      count: { type: "integer" },
      blob: { ...text, format: "byte" },
      content: { ...text, description: "must be base64 encoded" },
      spec: { type: "object" },
    },
  }),
  "/get": { get: { operationId: "get", parameters: [{ name: "page", in: "query", schema: { type: "integer" } }] } },
};

async function setUp(handler?, settings = (folder) => ({ files: { folders: [folder] } })) {
  const api = await serve(handler);
  const folder = realpathSync(tempFolder({ "a.txt": "café\r\n", "spec.json": '\uFEFF{"a":1}' }));
  writeFileSync(join(folder, "a.bin"), BYTES);
  const file = {
    namespace: "api",
    openapi: ".documents/api.json",
    base_url: api.url,
    auth: { type: "bearer", env: "T" },
  };
  const home = homeWith({
    "catalog/.documents/api.json": { openapi: "3.0.3", paths },
    "catalog/api.json": file,
    ".env": `T=${TOKEN}`,
  });
  writeFileSync(home.paths.config, JSON.stringify(settings(folder, home.paths.root)));
  const call = (name, args, more = {}, context = {}) =>
    home.gateway.call({ tool: `api_${name}`, args, ...more }, context);
  return { home, folder, call, requests: api.requests, read: (name) => readFileSync(join(folder, name)) };
}

describe("$file and $base64", () => {
  test("a file is a whole body or a part, and the ledger keeps only its hash", async () => {
    const { call, requests, home } = await setUp();
    await call("raw", { body: { $file: "a.bin" } });
    await call("form", { file: { $file: "a.bin", content_type: "image/png" }, title: { $file: "a.txt" } });
    const [raw, { bytes, headers }] = requests;
    expect([raw.bytes.equals(BYTES), raw.headers["content-length"]]).toEqual([true, "300000"]);
    const form = await new Response(bytes, { headers }).formData();
    expect(form.get("file")).toMatchObject({ name: "a.bin", type: "image/png" });
    expect(Buffer.from(await form.get("file").arrayBuffer()).equals(BYTES)).toBe(true);
    expect(form.get("title")).toBe("café\r\n");
    const history = JSON.stringify(await home.gateway.operator.history({}));
    expect(history).toContain(createHash("sha256").update(BYTES).digest("hex"));
    expect(history.length).toBeLessThan(3000);
  });

  test("a body that may be JSON or a form is a form only when it has a file", async () => {
    const { call, requests } = await setUp();
    await call("either", { image: { $file: "a.bin" }, title: "Dawn" });
    await call("either", { image: "https://example.com/a.png", title: { $file: "a.txt" } });
    const [{ bytes, headers }, plain] = requests;
    const form = await new Response(bytes, { headers }).formData();
    expect([form.get("image").name, form.get("title")]).toEqual(["a.bin", "Dawn"]);
    expect(Buffer.from(await form.get("image").arrayBuffer()).equals(BYTES)).toBe(true);
    expect(JSON.parse(plain.body)).toEqual({ image: "https://example.com/a.png", title: "café\r\n" });
  });

  test("a field gets text, base64 or JSON, as it needs", async () => {
    const { call, requests } = await setUp();
    const $file = "a.txt";
    await call("json", { note: { $file }, blob: { $file }, content: { $base64: "é" }, spec: { $file: "spec.json" } });
    expect(JSON.parse(requests[0].body)).toEqual({
      note: "café\r\n",
      blob: "Y2Fmw6kNCg==",
      content: "w6k=",
      spec: { a: 1 },
    });
    expect((await call("json", { note: { $file: "a.bin" } })).error.message).toContain("not UTF-8");
    expect((await call("json", { note: { $file: "none" } })).error.message).toContain("does not exist");
    const { error } = await call("json", { blob: { $file: "a.bin" }, count: "7" });
    expect([error.path, JSON.stringify(error).length < 1000]).toEqual(["count", true]);
  });

  test("a key is bound to the file's content", async () => {
    const { call, folder, requests } = await setUp();
    const upload = () => call("raw", { body: { $file: "a.bin" } }, { idempotency_key: "k" });
    await upload();
    expect((await upload()).replayed).toBe(true);
    writeFileSync(join(folder, "a.bin"), "other");
    expect((await upload()).error.code).toBe("IDEMPOTENCY_KEY_MISMATCH");
    expect(requests).toHaveLength(1);
  });

  test("a file that changes after a person allowed it never arrives", async () => {
    const { call, folder, requests } = await setUp(undefined, (folder) => ({
      files: { folders: folder },
      policy: { confirm: "api" },
    }));
    const confirm = async () => writeFileSync(join(folder, "a.bin"), randomBytes(BYTES.length)) ?? true;
    const { error } = await call("raw", { body: { $file: "a.bin" } }, {}, { confirm });
    expect(error).toMatchObject({ message: expect.stringContaining("changed"), safe_to_retry: true });
    expect(requests).toEqual([]);
  });

  test("a batch sends files, but never one that a reply names", async () => {
    const { home, requests } = await setUp(() => ({ json: { spec: { $file: "a.txt" } } }));
    const ops = [
      { tool: "api_raw", args: { body: { $file: "a.bin" } } },
      { tool: "api_raw", args: { body: { $file: "a.txt" } } },
      { tool: "api_json", args: { spec: { $from: "$prev.spec" } } },
    ];
    expect(await home.gateway.batch({ ops, allow_irreversible: true })).toMatchObject({ ok: true });
    expect(requests.map(({ bytes }) => bytes.length)).toEqual([BYTES.length, 7, '{"spec":{"$file":"a.txt"}}'.length]);
  });
});

test("a script sends the files that it names, but passes a reply's $file on as data", async () => {
  const { home, requests } = await setUp(() => ({ json: { spec: { $file: "spec.json" } } }));
  await home.gateway.run({ code: 'await call("api_json", await call("api_get"))' });
  await home.gateway.run({ code: 'await call("api_json", { spec: { $file: "spec.json" } })' });
  expect(requests.slice(1).map(({ body }) => body)).toEqual(['{"spec":{"$file":"spec.json"}}', '{"spec":{"a":1}}']);
});

describe("what a caller can reach", () => {
  const tryBoth = (call, path) =>
    Promise.all([call("raw", { body: { $file: path } }), call("get", {}, { save_to: path })]).then((results) =>
      results.map(({ error }) => error?.message),
    );

  test("nothing by default, unless the entry point says that it is a person", async () => {
    const { call, folder, home } = await setUp(undefined, () => ({}));
    const $file = join(folder, "a.txt");
    for (const message of await tryBoth(call, $file)) expect(message).toContain("no folder is open");
    expect((await call("raw", { body: { $file } }, {}, { allowAnyFile: true })).ok).toBe(true);
    const code = `await call("api_raw", ${JSON.stringify({ body: { $file } })})`;
    expect(JSON.stringify(await home.gateway.run({ code }, { allowAnyFile: true }))).toContain("no folder is open");
  });

  test("no path or link leads out of the folders, or into the home", async () => {
    const { call, folder, home, requests } = await setUp(undefined, (folder, root) => ({
      files: { folders: [folder, root] },
    }));
    const outside = tempFolder({ "b.txt": "b" });
    symlinkSync(outside, join(folder, "out"));
    symlinkSync(home.paths.env, join(folder, "env"));
    symlinkSync(join(outside, "new"), join(folder, "dangling"));
    for (const path of [
      join(outside, "b.txt"),
      "../b.txt",
      "out/b.txt",
      "out/x/y",
      "env",
      home.paths.env,
      `${folder}-2/a`,
    ])
      for (const message of await tryBoth(call, path)) expect(message).toContain("outside the folders");
    for (const path of ["dangling", "dangling/x"]) expect(await tryBoth(call, path)).not.toContain(undefined);
    expect([requests, readdirSync(outside)]).toEqual([[], ["b.txt"]]);
  });
});

describe("save_to", () => {
  test("a reply beyond the size limit is saved whole and decompressed", async () => {
    const large = Buffer.alloc(17 * 2 ** 20, BYTES.subarray(0, 999));
    const headers = { "content-type": "application/zip", "content-encoding": "gzip" };
    const { call, read, folder } = await setUp(() => ({ headers, body: gzipSync(large) }));
    expect((await call("get")).error.next_step).toContain("save_to");
    const sha256 = createHash("sha256").update(large).digest("hex");
    const data = { saved_to: join(folder, "new/a.zip"), bytes: large.length, sha256, media_type: "application/zip" };
    expect(await call("get", {}, { save_to: "new/a.zip" })).toEqual({ ok: true, status: 200, data });
    expect(read("new/a.zip").equals(large)).toBe(true);
  });

  test("overwriting needs a person", async () => {
    const { call, read } = await setUp(() => ({ body: "new" }));
    expect((await call("get", {}, { save_to: "a.txt" })).error.code).toBe("CONFIRMATION_REQUIRED");
    expect(String(read("a.txt"))).toBe("café\r\n");
    await call("get", {}, { save_to: "a.txt" }, { confirm: async ({ warnings }) => /overwrites/.test(warnings) });
    expect(String(read("a.txt"))).toBe("new");
  });

  const cut = (_, response) =>
    void response.writeHead(200, { "content-length": 99 }).write("part", () => response.destroy());
  test.each([
    ["an error", () => ({ status: 404, body: "no" })],
    ["a failure with a 200", () => ({ json: { ok: false, error: "no_access" } })],
    ["a cut connection", cut],
  ])("%s leaves no file", async (_, handler) => {
    const { call, folder } = await setUp(handler);
    expect((await call("get", {}, { save_to: "b" })).error.code).toBe("UPSTREAM_ERROR");
    expect(readdirSync(folder).sort()).toEqual(["a.bin", "a.txt", "spec.json"]);
  });

  test("a retry replaces what had arrived, and a credential is masked", async () => {
    const { call, read, requests } = await setUp((...both) =>
      requests.length === 1 ? cut(...both) : { body: `<${TOKEN}>` },
    );
    expect((await call("get", {}, { save_to: "b" })).warnings).toEqual([expect.stringContaining("credential")]);
    expect(String(read("b"))).toBe(`<${"*".repeat(TOKEN.length)}>`);
  });

  function saveFrom(execute) {
    const input = { type: "object", properties: {} };
    const tool = { name: "x_make", namespace: "x", description: "", effect: "write", input, binding: { kind: "x" } };
    const catalog = { lookup: async () => tool, problems: async () => [] };
    const gateway = createGateway({ catalog, executors: { x: { execute } } });
    return gateway.call({ tool: tool.name, save_to: join(tempFolder(), "b") }, { allowAnyFile: true });
  }

  test("a file that was masked says so, whichever executor made it", async () => {
    const { warnings } = await saveFrom(async () => ({ ok: true, status: 200, data: `<${MASK}>` }));
    expect(warnings).toEqual([expect.stringContaining("differs")]);
  });

  test("a write whose executor throws has an unknown outcome", async () => {
    expect((await saveFrom(() => Promise.reject(new Error("broken")))).error.code).toBe("OUTCOME_UNKNOWN");
  });

  test("one page of a list says so", async () => {
    const { call, read } = await setUp(() => ({ json: [{ id: 1 }], headers: { link: '</get?page=2>; rel="next"' } }));
    expect((await call("get", {}, { save_to: "b" })).warnings).toEqual([expect.stringContaining("first page")]);
    expect(String(read("b"))).toBe('[{"id":1}]');
  });
});

test("an A2A call sends a file, waits and saves", async () => {
  const { home, read } = await setUp(({ bytes }) => ({ body: bytes }));
  const data = { skill: "call", tool: "api_raw", args: { body: { $file: "a.bin" } }, save_to: "b", wait_seconds: 1 };
  const message = { messageId: "m", role: "ROLE_USER", parts: [{ data }] };
  expect(JSON.stringify(await askA2a(home, "SendMessage", { message }))).toContain("saved_to");
  expect(read("b").equals(BYTES)).toBe(true);
});
