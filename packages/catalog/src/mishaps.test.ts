import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineTool } from "@toolrail/function-adapter";
import { httpUpstream, serve, serveNotes, tempFolder, whileReadOnly } from "@toolrail/testing";
import { documentWith, homeWith, names, openHome } from "@toolrail/testing/home";
import * as v from "valibot";
import { expect, test } from "vitest";

/** Each file under `folder`, with its text. */
const contentsOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );

test("an add that fails at its last step puts back the namespace that it was replacing", async () => {
  const { url } = await httpUpstream({
    "tools/list": () => {
      // By now the secret is known to be new, and will have to be saved.
      mkdirSync(home.paths.env, { recursive: true });
      return { tools: [{ name: "front" }] };
    },
  });
  const home = homeWith();
  await home.add(join(tempFolder({ "wiki.json": documentWith() }), "wiki.json"));
  const before = contentsOf(home.paths.catalog);
  const client = { mcpServers: { wiki: { url, headers: { Authorization: "Bearer a-secret" } } } };
  const source = join(tempFolder({ "mcp.json": client }), "mcp.json");

  expect((await home.add(source, { force: true })).error.message).toContain(".env: is not a regular file");
  expect([contentsOf(home.paths.catalog), readdirSync(home.paths.removed)]).toEqual([before, []]);
  expect(await names(home)).toEqual(["wiki_a"]);
});

test("add --force never writes over the document that the new schema file wraps", async () => {
  const home = homeWith({ "catalog/acme.yaml": documentWith() });
  const before = contentsOf(home.paths.catalog);
  const wrapper = { namespace: "acme", openapi: join(home.paths.catalog, "acme.yaml"), base_url: "http://127.0.0.1:1" };
  const { error } = await home.add(join(tempFolder({ "a.json": wrapper }), "a.json"), { force: true });
  expect([error.code, contentsOf(home.paths.catalog)]).toEqual(["ALREADY_EXISTS", before]);
});

test("an add or a refresh that is cancelled changes nothing", async () => {
  let controller;
  const { url } = await serve(() => {
    controller?.abort();
    return { json: documentWith({ paths: { "/b": { get: { operationId: controller ? "b" : "a" } } } }) };
  });
  const home = homeWith();
  await home.add(`${url}/api.json`, { namespace: "x" });
  const before = contentsOf(home.paths.catalog);
  for (const run of [
    (signal) => home.add(`${url}/api.json`, { namespace: "x", force: true, signal }),
    (signal) => home.refresh("x", { signal }),
  ]) {
    controller = new AbortController();
    expect((await run(controller.signal)).error.code).toBe("CANCELLED");
  }
  expect([contentsOf(home.paths.catalog), await names(home)]).toEqual([before, ["x_a"]]);
});

test("a read-only home can be searched and read from, and says why it cannot be changed", async () => {
  const { home: folder, texts } = await serveNotes();
  const source = join(folder, "shop.json");
  writeFileSync(source, JSON.stringify(documentWith()));
  const functions = [
    defineTool({ name: "own_sum", description: "Sum up", effect: "read", input: v.object({}), run: () => 1 }),
  ];
  const tryAll = async (namespace) => {
    const home = openHome({ folder, env: {}, functions });
    const results = {
      search: await home.gateway.search({ query: "sum up" }),
      read: await home.gateway.call({ tool: "notes_get", args: { id: "1" } }),
      write: await home.gateway.call({ tool: "notes_add", args: { text: namespace } }),
      add: await home.add(source, { namespace }),
      refresh: await home.refresh("first"),
      remove: await home.remove(namespace === "first" ? "none" : "first"),
      doctor: await home.doctor(),
    };
    await home.close();
    return results;
  };
  await tryAll("first");
  const before = contentsOf(join(folder, "catalog"));

  const denied = (code) => ({ error: { code, message: expect.stringMatching(/permission is denied|readonly/) } });
  expect(await whileReadOnly(folder, () => tryAll("second"))).toMatchObject({
    search: { data: expect.arrayContaining([expect.objectContaining({ name: "own_sum" })]) },
    read: { data: { text: "one" } },
    write: denied("LEDGER_UNAVAILABLE"),
    add: denied("STORAGE_UNAVAILABLE"),
    refresh: denied("STORAGE_UNAVAILABLE"),
    remove: denied("STORAGE_UNAVAILABLE"),
    doctor: denied("UNHEALTHY"),
  });
  expect([contentsOf(join(folder, "catalog")), texts()]).toEqual([before, ["one", "two", "first"]]);
});
