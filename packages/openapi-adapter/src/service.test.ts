import { describe, expect, test } from "vitest";
import { inspectOpenApi, titleOf } from "./index.ts";
import { documentOf, load, messagesOf, toolOf } from "./test-utils.ts";

const servers = (...urls) => urls.map((url) => ({ url }));
const paths = { "/a": { get: {} } };
const inspect = (parts, documentUrl?) =>
  inspectOpenApi(documentOf({ paths, ...parts }), { namespace: "my-pets", documentUrl });
const basesOf = ({ tools }) => tools.map(({ binding }) => binding.base_url);

const layered = {
  servers: servers("https://api.test/v1/"),
  paths: {
    "/a": { get: {} },
    "/b": { servers: servers("https://api.test/v2"), get: {}, put: { servers: servers("https://upload.test/v3") } },
  },
};
const regional = {
  paths,
  servers: [
    {
      url: "https://{region}.api.test/{version}",
      variables: { region: { default: "eu" }, version: { default: "v1" } },
    },
  ],
};

describe("servers", () => {
  test("the operation's wins over the path's over the document's, and base_url over all", async () => {
    expect(basesOf(await load(layered))).toEqual([
      "https://api.test/v1",
      "https://api.test/v2",
      "https://upload.test/v3",
    ]);
    expect(new Set(basesOf(await load(layered, { base_url: "http://mine.test/x" })))).toEqual(
      new Set(["http://mine.test/x"]),
    );
  });

  test("a relative server is read against where the document came from", async () => {
    const service = { refresh_from: "http://docs.test:81/specs/api.json" };
    expect(basesOf(await load({ paths, servers: servers("/api/v1") }, service))).toEqual([
      "http://docs.test:81/api/v1",
    ]);
    expect(basesOf(await load({ paths, servers: servers("v1") }, service))).toEqual(["http://docs.test:81/specs/v1"]);
  });

  test.each([[[]], [servers("/v1")], [servers("https://api.test@evil.test")], [servers("file:///etc")]])(
    "with the servers %j tools are disabled until base_url is set",
    async (list) => {
      const { binding, disabled } = await toolOf({}, { servers: list });
      expect([binding.base_url, disabled.next_step]).toEqual(["", expect.stringContaining("base_url")]);
      expect(inspect({ servers: list }).origins).toEqual([]);
    },
  );

  test.each(["wss://live.test", "https://api.test@evil.test"])(
    "an operation on %s is not sent elsewhere",
    async (url) => {
      const { binding, disabled } = await toolOf({ servers: servers(url) });
      expect([binding.base_url, disabled.reason]).toEqual(["", "the document's server is not a plain http(s) URL"]);
    },
  );

  test("variables are pinned as templates, and the service's values win", async () => {
    const { origins, server_variables } = inspect(regional);
    expect([origins, server_variables]).toEqual([["https://{region}.api.test"], { region: "eu" }]);
    const loaded = await load(regional, { origins, server_variables: { region: "us" } });
    expect([basesOf(loaded), loaded.problems]).toEqual([["https://us.api.test/v1"], []]);
  });

  test("a variable without a value disables the tools and is named", async () => {
    const parts = { servers: servers("https://{tenant}.api.test") };
    const { origins, notes } = inspect(parts);
    expect(notes).toEqual([expect.stringContaining("tenant")]);
    expect((await toolOf({}, parts, { origins })).disabled.reason).toBe("the server variable tenant has no value");
    expect((await toolOf({}, parts, { origins, server_variables: { tenant: "a" } })).binding.base_url).toBe(
      "https://a.api.test",
    );
  });

  test("servers that give one variable two defaults each keep their own", async () => {
    const at = (host) => [{ url: "https://{host}", variables: { host: { default: host } } }];
    const parts = { servers: at("a.test"), paths: { "/a": { get: {}, put: { servers: at("b.test") } } } };
    const { origins, server_variables } = inspect(parts);
    expect(basesOf(await load(parts, { origins, server_variables }))).toEqual(["https://a.test", "https://b.test"]);
  });

  test.each([
    [layered, undefined, ["https://api.test", "https://upload.test"]],
    [{ servers: servers("http://api.test", "https://API.test:443/v1") }, undefined, ["https://api.test"]],
    [{ servers: [] }, "http://docs.test/a.json", ["http://docs.test"]],
    [{ swagger: "2.0", schemes: ["https", "http"] }, "http://docs.test:3000/a.json", ["http://docs.test:3000"]],
    [{ swagger: "2.0", host: "api.test" }, "http://docs.test/a.json", ["http://api.test"]],
    [
      {
        servers: [],
        paths: {
          "/a": { get: { servers: servers("https://a.test") } },
          "/b": { servers: servers("https://b.test"), get: {}, put: {} },
        },
      },
      undefined,
      ["https://b.test", "https://a.test"],
    ],
  ])("the origins of %j from %s", (parts, documentUrl, origins) => {
    expect(inspect(parts, documentUrl).origins).toEqual(origins);
  });
});

describe("pinned origins", () => {
  test("a moved main server is moved back, and another origin is disabled, each with one warning", async () => {
    const loaded = await load(layered, { origins: ["https://pinned.test"] });
    expect(basesOf(loaded)).toEqual(["https://pinned.test/v1", "https://pinned.test/v2", ""]);
    expect(loaded.tools[2].disabled).toEqual({
      reason: "the server https://upload.test is not in origins",
      next_step: "If you trust it, add it to origins in the schema file.",
    });
    expect(loaded.problems.map(({ severity }) => severity)).toEqual(["warning", "warning"]);
  });

  test.each([
    [servers("https://evil.test//evil.test")],
    [servers("//evil.test")],
    [[{ url: "https://{region}.api.test", variables: { region: { default: "evil.test/" } } }]],
    [[{ url: "https://eu.api.test{x}", variables: { x: { default: ".evil.test" } } }]],
  ])("the servers %j cannot leave the pin", async (list) => {
    const service = { origins: ["https://{region}.api.test"], server_variables: { region: "eu" } };
    const { binding } = await toolOf({}, { servers: list }, service);
    expect(new URL(binding.base_url + binding.path).origin).toBe("https://eu.api.test");
  });

  test("a pin's variable is never filled in by the document", async () => {
    expect(basesOf(await load(regional, { origins: ["https://{region}.api.test"] }))).toEqual([""]);
  });

  test("a listed server on the pin is chosen, with its own prefix", async () => {
    const loaded = await load(
      { paths, servers: servers("https://live.test/v1", "https://stage.test/beta") },
      { origins: ["https://stage.test"] },
    );
    expect([basesOf(loaded), loaded.problems]).toEqual([["https://stage.test/beta"], []]);
  });
});

const key = (place, name, description?) => ({ type: "apiKey", in: place, name, description });
const bearer = { type: "http", scheme: "Bearer" };
const secured = (securitySchemes, security?) => ({ components: { securitySchemes }, security });
const anyOf = (schemes) =>
  secured(
    schemes,
    Object.keys(schemes).map((name) => ({ [name]: [] })),
  );

describe("derived auth", () => {
  const TOKEN = "TOOLRAIL_MY_PETS_TOKEN";
  const API_KEY = "TOOLRAIL_MY_PETS_API_KEY";
  const client = { client_id_env: "TOOLRAIL_MY_PETS_CLIENT_ID", client_secret_env: "TOOLRAIL_MY_PETS_CLIENT_SECRET" };

  test.each([
    [bearer, { type: "bearer", env: TOKEN }],
    [{ type: "openIdConnect" }, { type: "bearer", env: TOKEN }],
    [
      { type: "oauth2", flows: { implicit: {} } },
      { type: "bearer", env: TOKEN },
    ],
    [
      { type: "oauth2", flows: { clientCredentials: { tokenUrl: "/token" } } },
      { type: "oauth2", token_url: "https://api.test/token", ...client },
    ],
    [
      { type: "oauth2", flow: "application", tokenUrl: "https://id.test/t" },
      { type: "oauth2", token_url: "https://id.test/t", ...client },
    ],
    [{ type: "basic" }, { type: "basic", username_env: "TOOLRAIL_MY_PETS_USERNAME", env: "TOOLRAIL_MY_PETS_PASSWORD" }],
    [key("header", "X-Key"), { type: "header", name: "X-Key", env: API_KEY }],
    [key("query", "key"), { type: "query", name: "key", env: API_KEY }],
    [key("cookie", "sid"), { type: "cookie", name: "sid", env: API_KEY }],
    [key("header", "Authorization", "A JWT"), { type: "bearer", env: TOKEN }],
    [
      key("header", "Authorization", "Prefix it with 'Key '"),
      { type: "header", name: "Authorization", prefix: "Key ", env: TOKEN },
    ],
  ])("%j becomes %j", (scheme, entry) => {
    expect(inspect(anyOf({ GITHUB_TOKEN: scheme })).auth).toEqual([{ ...entry, scheme: "GITHUB_TOKEN" }]);
  });

  test("of many alternatives, the one that carries a token best is chosen", () => {
    const Token = key("header", "Authorization", 'Keys are prepended with "token" and a space.');
    const schemes = { Query: key("query", "t"), Basic: { type: "basic" }, Sudo: key("header", "Sudo"), Token };
    expect(inspect(anyOf(schemes)).auth).toEqual([
      { type: "header", name: "Authorization", prefix: "token ", env: TOKEN, scheme: "Token" },
    ]);
  });

  test("schemes that are needed together each get a variable, unless they fill the same header", () => {
    const schemes = { a: key("header", "A"), b: key("query", "b"), c: bearer, d: { type: "oauth2" }, unused: bearer };
    const { auth } = inspect(secured(schemes, [{ a: [], b: [], c: [], d: [] }]));
    expect(auth.map(({ env }) => env)).toEqual([API_KEY, `${API_KEY}_2`, TOKEN, TOKEN]);
  });

  test("notes say where a secret goes, and which scheme cannot be sent", () => {
    const oauth = { type: "oauth2", flows: { clientCredentials: { tokenUrl: "https://id.test/t" } } };
    const operations = { get: { security: [{ oauth: ["read"] }] }, put: { security: [{ tls: [] }] } };
    const { auth, notes } = inspect({ ...secured({ oauth, tls: { type: "mutualTLS" } }), paths: { "/a": operations } });
    expect(auth).toMatchObject([{ scopes: ["read"] }]);
    expect(notes).toEqual([expect.stringContaining("tls"), expect.stringContaining("https://id.test/t")]);
  });

  test("a note says when only a parameter asks for Authorization", () => {
    const parameters = [{ name: "authorization", in: "header" }];
    expect(inspect({ paths: { "/a": { get: { parameters } } } }).notes).toEqual([expect.stringContaining("set auth")]);
  });

  test("the title is one line", () => {
    expect([titleOf({ info: { title: " Pet\nStore " } }), titleOf(null)]).toEqual(["Pet Store", ""]);
  });
});

describe("a tool's auth", () => {
  const general = { type: "bearer", env: "ANY" };
  const a = { type: "header", name: "A", env: "A", scheme: "a" };
  const b = { type: "query", name: "b", env: "B", scheme: "b" };

  test.each([
    [[general], undefined, [general], ["ANY"]],
    [[general], [{ a: [] }], [general], ["ANY"]],
    [[general], [], [general], undefined],
    [[a], [], [], undefined],
    [[general], [{}, { a: [] }], [general], undefined],
    [[a, b], undefined, [a], undefined],
    [[a, b], [{ c: [] }, { b: [] }, { a: [] }], [b], ["B"]],
    [
      [a, b],
      [
        { a: [], c: [] },
        { a: [], b: [] },
      ],
      [a, b],
      ["A", "B"],
    ],
    [[a, b], [{}, { b: [] }], [b], undefined],
  ])("with the entries %j and the security %j", async (auth, security, sent, requires) => {
    const tool = await toolOf({ security }, {}, { auth });
    expect([tool.binding.auth, tool.requires]).toEqual([sent, requires]);
  });

  test("a public operation beside others is sent no credential", async () => {
    const { tools } = await load({ paths: { "/a": { get: { security: [] }, put: {} } } }, { auth: [general] });
    expect(tools.map(({ binding }) => binding.auth)).toEqual([[], [general]]);
  });

  test("where no entry fits nothing is sent, with one warning", async () => {
    const loaded = await load({ security: [{ c: [] }], paths: { "/a": { get: {}, put: {} } } }, { auth: [a] });
    expect(loaded.tools.map(({ binding }) => binding.auth)).toEqual([[], []]);
    expect(messagesOf(loaded)).toEqual(["auth has no entry for c, so some requests go without credentials"]);
  });

  test("a bare document's variables are named after its file", async () => {
    expect((await toolOf({}, anyOf({ bearer }))).requires).toEqual(["TOOLRAIL_PETS_TOKEN"]);
  });
});
