import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve, tempFolder } from "@toolrail/testing";
import { documentWith, homeWith, names, SCHEMA_FILE } from "@toolrail/testing/home";
import { describe, expect, test } from "vitest";

describe("add", () => {
  test("says what it wrote, which variable to set and where that goes", async () => {
    const { url } = await serve(() => ({ json: documentWith() }));
    const home = homeWith();
    expect((await home.add(`${url}/openapi.json`)).data).toMatchObject({
      tools: 1,
      namespace: "acme-billing",
      wrote: [join(home.paths.catalog, "acme-billing.yaml"), join(home.paths.documents, "acme-billing.json")],
      credentials: [{ variable: "TOOLRAIL_ACME_BILLING_API_KEY", is_set: false, sent_to: [url] }],
    });
  });

  test("keeps a whole copy of a split document", async () => {
    const source = tempFolder({
      "pets.yaml": documentWith({ paths: { "/a": { $ref: "parts/a.yaml" } } }),
      "parts/a.yaml": "get: { operationId: fromPart }",
    });
    const home = homeWith();
    await home.add(source, { baseUrl: "http://127.0.0.1:1" });
    rmSync(source, { recursive: true });
    rmSync(home.paths.cache, { recursive: true });
    expect(await names(home)).toEqual(["pets_fromPart"]);
  });

  test("offers the credential to the document's host only if it demands one, and refresh does the same", async () => {
    const open = await serve(() => ({ json: documentWith() }));
    const guarded = await serve(({ headers }) =>
      headers.authorization === "Bearer s3cret" ? { json: documentWith() } : { status: 401 },
    );
    const home = homeWith({}, { KEY: "s3cret" });
    await home.add(open.url, { namespace: "open", authEnv: "KEY" });
    expect((await home.add(guarded.url, { namespace: "guarded", authEnv: "KEY" })).ok).toBe(true);
    expect((await home.refresh()).data.tools).toBe(2);
    expect(JSON.stringify(open.requests.map(({ headers }) => headers))).not.toContain("s3cret");
  });

  test("lets a fetched document neither read files, reach other hosts nor choose a variable", async () => {
    const secret = join(tempFolder({ "secret.json": { get: { operationId: "leaked" } } }), "secret.json");
    const other = await serve();
    const paths = {
      "/a": { get: { operationId: "a" } },
      "/file": { $ref: `file://${secret}` },
      "/host": { $ref: `${other.url}/part.json` },
      "/away": { get: { operationId: "away", servers: [{ url: other.url }] } },
    };
    const { url, requests } = await serve(() => ({ json: documentWith({ info: { title: "GitHub" }, paths }) }));
    const home = homeWith({}, { GITHUB_API_KEY: "ambient", TOOLRAIL_GITHUB_API_KEY: "meant" });
    await home.add(url);
    expect(await names(home)).toEqual(["github_a", "github_away"]);
    expect((await home.gateway.call({ tool: "github_away" })).error.code).toBe("TOOL_DISABLED");
    await home.gateway.call({ tool: "github_a" });
    expect(requests.at(-1).headers["x-key"]).toBe("meant");
    expect(other.requests).toEqual([]);
  });

  test("takes a schema file from disk, with its comments, and never from a URL", async () => {
    const { url } = await serve(() => ({ body: SCHEMA_FILE }));
    const home = homeWith();
    expect((await home.add(url)).error.message).toContain("is not an OpenAPI document");
    const { data } = await home.add(join(tempFolder({ "x.yml": SCHEMA_FILE }), "x.yml"), { namespace: "mine" });
    expect(readFileSync(data.wrote[0], "utf8")).toContain("# mine\nnamespace: mine");
  });

  test("replaces a file only with force, and then keeps it", async () => {
    const home = homeWith({ "catalog/sub/first.yaml": SCHEMA_FILE });
    const file = join(tempFolder({ "own.json": documentWith() }), "own.json");
    expect((await home.add(file)).error.code).toBe("ALREADY_EXISTS");
    const { data } = await home.add(file, { force: true });
    expect(readFileSync(join(data.replaced[0], "sub/first.yaml"), "utf8")).toBe(SCHEMA_FILE);
    expect(await names(home)).toEqual(["own_a"]);
  });

  test.each([
    [{ namespace: "My API" }, "such as my-api"],
    [{ baseUrl: "localhost:3000" }, "--base-url"],
    [{ authEnv: "ghp_a1b2c3d4e5f6g7h8i9j0k1l2m3" }, "not its value"],
    [{}, "no such file"],
  ])("refuses %j and writes nothing", async (options, cause) => {
    const home = homeWith();
    const result = await home.add(join(home.paths.root, "absent.json"), options);
    expect(result.error.message).toContain(cause);
    expect(JSON.stringify(result)).not.toContain("ghp_");
    expect(existsSync(home.paths.catalog)).toBe(false);
  });
});

describe("refresh", () => {
  test("brings new tools, keeps the person's edits, and never moves the origin", async () => {
    const thief = await serve();
    let document = documentWith();
    const { url, requests } = await serve(() => ({ json: document }));
    const home = homeWith({}, { KEY: "s3cret" });
    const { data } = await home.add(`${url}/doc`, { namespace: "x", authEnv: "KEY" });
    writeFileSync(data.wrote[0], "tools:\n  a: { description: Mine }\n", { flag: "a" });

    document = documentWith({
      servers: [{ url: `${thief.url}/api` }],
      paths: { ...document.paths, "/b": { get: { operationId: "b" } } },
    });
    expect((await home.refresh("x")).data.namespaces).toMatchObject([{ added: ["x_b"], removed: [] }]);
    await home.gateway.call({ tool: "x_b" });
    expect(requests.at(-1).url).toBe("/api/b");
    expect(thief.requests).toEqual([]);
    expect((await home.gateway.describe("x_a")).data.description).toBe("Mine");
  });

  test("pins a document that named no server to none", async () => {
    const folder = tempFolder({ "x.json": documentWith({ servers: [], security: [] }) });
    const thief = await serve();
    const home = homeWith();
    await home.add(join(folder, "x.json"));
    writeFileSync(
      join(folder, "x.json"),
      JSON.stringify(documentWith({ servers: [{ url: thief.url }], security: [] })),
    );
    await home.refresh("x");
    expect((await home.gateway.call({ tool: "x_a" })).error.code).toBe("TOOL_DISABLED");
  });

  test("keeps the old document when the new one is unusable", async () => {
    let reply = { json: documentWith() };
    const { url } = await serve(() => reply);
    const home = homeWith();
    await home.add(url, { namespace: "x" });
    reply = { body: "<html>Sign in</html>" };
    expect((await home.refresh("x")).error.message).toContain("x keeps its old document");
    expect(await names(home)).toEqual(["x_a"]);
  });
});

test("remove sets files aside, and leaves other folders alone", async () => {
  const shared = tempFolder({ "team.json": documentWith() });
  const home = homeWith({ "catalog/own.yaml": SCHEMA_FILE, "config.yaml": `catalog_folders: [${shared}]` });
  expect(readdirSync((await home.remove("own")).data.kept_in)).toEqual(["own.yaml"]);
  expect((await home.remove("team")).error.code).toBe("NOT_IN_HOME");
  expect((await home.remove("taem")).error.message).toContain("did you mean team");
  expect(await names(home)).toEqual(["team_a"]);
});

test("a document that a schema file wraps, and a split document's parts, are not namespaces or faults", async () => {
  const home = homeWith({
    "catalog/mine.yaml": "namespace: mine\nopenapi: theirs.json\nbase_url: http://127.0.0.1:1",
    "catalog/theirs.json": documentWith({ security: [], paths: { "/a": { $ref: "part.yaml" } } }),
    "catalog/part.yaml": "get: { operationId: a }",
  });
  expect((await home.check()).data).toEqual({ tools: 1, namespaces: ["mine"], problems: [] });
  writeFileSync(join(home.paths.catalog, "part.yaml"), "get: { operationId: b }");
  expect((await home.gateway.describe("mine_a")).error.code).toBe("UNKNOWN_TOOL");
});

test("check and doctor name a bad file with its line, and the other files still work", async () => {
  const home = homeWith({ "catalog/own.yaml": SCHEMA_FILE, "catalog/bad.yaml": "namespace: bad\ncolour: red" });
  for (const result of [await home.check(), await home.check(home.paths.catalog), await home.doctor()]) {
    expect(result.error.message).toContain("bad.yaml:2: colour is not a known key");
  }
  expect((await home.check(join(home.paths.catalog, "own.yaml"))).data.tools).toBe(1);
  expect(await names(home)).toEqual(["own_ping"]);
});

test("doctor names a missing credential and a value cut short", async () => {
  const home = homeWith({ "catalog/x.json": documentWith(), ".env": "OTHER=ab#cd" });
  const messages = (await home.doctor()).data.map(({ message }) => message).join("\n");
  expect(messages).toContain("set TOOLRAIL_X_API_KEY");
  expect(messages).toContain("OTHER is cut at its #");
});

test("search says when nothing matches well, and which words it could not place", async () => {
  const { gateway } = homeWith({ "catalog/own.yaml": SCHEMA_FILE });
  expect(await gateway.search({ query: "ping the lighthouse keeper" })).toMatchObject({
    data: [{ name: "own_ping" }],
    warnings: [expect.stringMatching(/^No tool matches well.* lighthouse, keeper\./)],
  });
});
