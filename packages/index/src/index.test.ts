import {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { documentSource, loadSchemaFile } from "@toolrail/schema-core";
import { toolHash } from "@toolrail/schema-core/catalog";
import { tempFolder } from "@toolrail/testing";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { openDocuments, openIndex } from "./index.ts";

const schemaFile = (namespace, descriptions) =>
  JSON.stringify({
    namespace,
    base_url: "http://127.0.0.1:1",
    tools: Object.fromEntries(
      Object.entries(descriptions).map(([id, description]) => [id, { description, method: "GET", path: "/" }]),
    ),
  });
const FILES = {
  "shop.json": schemaFile("shop", { getOrder: "Fetch one order", listCoupons: "Show discount codes" }),
  "deep/MAIL.JSON": schemaFile("mail", { sendMessage: "Deliver an email" }),
};

function setUp(files = FILES, options = {}) {
  const catalog = tempFolder(files);
  const cacheFolder = tempFolder();
  const loaded = [];
  const open = (more) => {
    const index = openIndex({
      cacheFolder,
      folders: () => [catalog],
      source: documentSource(loadSchemaFile),
      onLoad: (file) => loaded.push(basename(file)),
      ...options,
      ...more,
    });
    onTestFinished(index.close);
    return index;
  };
  return {
    catalog,
    cacheFolder,
    loaded,
    open,
    index: open(),
    write: (name, text) => writeFileSync(join(catalog, name), text),
  };
}
const found = async (index, query, namespace) =>
  (await index.search(query, { limit: 5, namespace })).map(({ tool }) => tool.name);

test("finds tools from whole sentences, by stems and by the parts of names", async () => {
  const { index } = setUp();
  expect((await found(index, "Could you show me the coupon's details, please?"))[0]).toBe("shop_listCoupons");
  expect(await found(index, "sending messages")).toEqual(["mail_sendMessage"]);
  expect(await found(index, "order message", "mail")).toEqual(["mail_sendMessage"]);
});

test("no query is taken for search syntax", async () => {
  const { index } = setUp();
  const noise = fc.string({
    unit: fc.constantFrom(...'"*^():-+{}\0 '.split(""), " NEAR ", " NOT ", " AND ", "\uD800"),
  });
  const property = fc.asyncProperty(noise, async (text) => {
    expect(await found(index, `${text} email ${text}`)).toEqual(["mail_sendMessage"]);
  });
  await fc.assert(property, { seed: 4, numRuns: 50 });
  expect(await found(index, "?!")).toEqual([]);
});

test("follows added, changed and deleted files, and reads only those", async () => {
  const { index, catalog, loaded, write, open } = setUp();
  await index.names();
  loaded.length = 0;
  write("new.json", schemaFile("new", { ping: "Ping" }));
  rmSync(join(catalog, "deep"), { recursive: true });
  expect(await open().names()).toEqual(["new_ping", "shop_getOrder", "shop_listCoupons"]);
  expect(await found(index, "email")).toEqual([]);
  expect(loaded).toEqual(["new.json"]);
});

test("sees an edit that keeps the size and the modification time", async () => {
  const { index, catalog, write } = setUp();
  await index.names();
  const { atime, mtime } = statSync(join(catalog, "shop.json"));
  write("shop.json", FILES["shop.json"].replace("one", "two"));
  utimesSync(join(catalog, "shop.json"), atime, mtime);
  expect((await index.lookup("shop_getOrder")).description).toBe("Fetch two order");
});

test("a lookup looks only at its own tool's files, and rescans on a miss", async () => {
  const { index, loaded, write } = setUp();
  await index.names();
  loaded.length = 0;
  write("new.json", schemaFile("new", { ping: "Ping" }));
  await index.lookup("shop_getOrder");
  expect(loaded).toEqual([]);
  expect((await index.lookup("new_ping")).name).toBe("new_ping");
});

test("a new revision reads every file again", async () => {
  const { index, loaded, open } = setUp();
  await index.names();
  await open({ revision: "next" }).names();
  expect(loaded).toHaveLength(4);
});

test("a bad file is reported, and hidden files and link cycles do no harm", async () => {
  const { index, catalog } = setUp({ ...FILES, "bad.yaml": "a: [", ".hidden/x.json": "{" });
  symlinkSync(catalog, join(catalog, "loop"));
  expect(await index.names()).toHaveLength(3);
  expect(await index.problems()).toMatchObject([{ file: join(catalog, "bad.yaml"), line: 1 }]);
});

test("of two files with one namespace the first by path has it, until it goes", async () => {
  const { index, catalog, write } = setUp();
  await index.names();
  write("a.json", schemaFile("shop", { other: "Other" }));
  expect(await index.names("shop")).toEqual(["shop_other"]);
  expect(await index.problems()).toMatchObject([
    { file: join(catalog, "shop.json"), message: expect.stringContaining("a.json") },
  ]);
  rmSync(join(catalog, "a.json"));
  expect(await index.names("shop")).toEqual(["shop_getOrder", "shop_listCoupons"]);
});

test.each([
  ["deleted", (file) => rmSync(file)],
  ["overwritten", (file) => writeFileSync(file, "garbage".repeat(1000))],
  ["damaged past its header", (file) => writeFileSync(file, readFileSync(file).fill(0xab, 4096))],
  ["cut short", (file) => writeFileSync(file, readFileSync(file).subarray(0, 6000))],
])("a cache that is %s is rebuilt", async (_, damage) => {
  const { index, cacheFolder, open } = setUp();
  await index.names();
  index.close();
  for (const name of readdirSync(cacheFolder)) damage(join(cacheFolder, name));
  expect(await found(open(), "email")).toEqual(["mail_sendMessage"]);
});

test("where the cache cannot be written, tools and documents are still found, and changes still show", async () => {
  const catalog = tempFolder({ ...FILES, "guide.md": "# Refunds\nAsk within a month." });
  const cacheFolder = join(tempFolder({ cache: "a file" }), "cache");
  const options = { cacheFolder, folders: () => [catalog], source: documentSource(loadSchemaFile) };
  const [index, documents] = [openIndex(options), openDocuments(options)];
  onTestFinished(index.close);
  onTestFinished(documents.close);
  const tools = await Promise.all(["shop_getOrder", "mail_sendMessage"].map((name) => index.lookup(name)));
  expect(tools.map(({ name }) => name)).toEqual(["shop_getOrder", "mail_sendMessage"]);
  expect(await found(index, "email")).toEqual(["mail_sendMessage"]);
  expect((await documents.search("refund", 5)).passages).toMatchObject([{ file: "guide.md" }]);
  rmSync(join(catalog, "shop.json"));
  expect(await index.names()).toEqual(["mail_sendMessage"]);
});

test("a cache deleted under an open index is made again", async () => {
  const { index, cacheFolder } = setUp();
  await index.names();
  rmSync(cacheFolder, { recursive: true });
  expect(await found(index, "email")).toEqual(["mail_sendMessage"]);
  expect(readdirSync(cacheFolder)).not.toEqual([]);
});

test("a catalog large enough to be watched still shows each change at the next search", async () => {
  const many = Array.from({ length: 110 }, (_, n) => [`many/n${n}.json`, schemaFile(`n${n}`, { ping: "Ping" })]);
  const { index, catalog, write } = setUp({ ...FILES, ...Object.fromEntries(many) });
  const elsewhere = join(tempFolder({ "linked.json": schemaFile("linked", { one: "Lantern" }) }), "linked.json");
  symlinkSync(elsewhere, join(catalog, "deep/linked.json"));
  const after = async (change, query) => {
    for (let round = 0; round < 3; round++) await index.names();
    change();
    // Linux queues an event as the file changes. Other systems send it a moment later.
    if (process.platform !== "linux") await sleep(500);
    return found(index, query);
  };

  expect(await after(() => write("many/n7.json", schemaFile("n7", { ping: "Walrus" })), "walrus")).toEqual(["n7_ping"]);
  expect(await after(() => mkdirSync(join(catalog, "many/new")), "otter")).toEqual([]);
  expect(await after(() => write("many/new/o.json", schemaFile("o", { x: "Otter" })), "otter")).toEqual(["o_x"]);
  const relight = () => writeFileSync(elsewhere, schemaFile("linked", { one: "Beacon" }));
  expect(await after(relight, "beacon")).toEqual(["linked_one"]);
  expect(await after(() => rmSync(join(catalog, "many/n7.json")), "walrus")).toEqual([]);
});

test("outlines have the hashes of the whole tools, and follow a change that another process has indexed", async () => {
  const { catalog, open } = setUp();
  const [index, other] = [open(), open()];
  const hashes = async (options) => (await index.list({ limit: 10, ...options })).map(toolHash);
  const before = await hashes({ outlines: true });
  expect(before).toEqual(await hashes());
  expect(await hashes({ outlines: true, after: "mail_sendMessage", limit: 1 })).toEqual([before[1]]);

  writeFileSync(join(catalog, "shop.json"), schemaFile("shop", { getOrder: "Fetch an order" }));
  await other.sync();
  expect(await hashes({ outlines: true })).toEqual(await hashes());
  expect(await hashes({ outlines: true })).toEqual([before[0], expect.not.stringMatching(before[1])]);
});
