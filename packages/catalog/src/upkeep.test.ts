import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@toolrail/testing";
import { documentWith, homeWith, names, SCHEMA_FILE } from "@toolrail/testing/home";
import { describe, expect, test } from "vitest";

const wrapper = (namespace, document = "acme.json") =>
  `namespace: ${namespace}\nopenapi: ${document}\nbase_url: http://127.0.0.1:1\n`;
const ACME = {
  "catalog/acme.json": documentWith({ paths: { "/a": { $ref: "part.yaml" } } }),
  "catalog/part.yaml": "get: { operationId: a }",
};
const SHOP = { ...ACME, "catalog/shop.yaml": wrapper("shop") };

describe("a wrapped document", () => {
  test("leaves, parts and all, with the last file that wraps it", async () => {
    const home = homeWith({ ...SHOP, "catalog/till.yaml": wrapper("till") });
    expect(readdirSync((await home.remove("till")).data.kept_in)).toEqual(["till.yaml"]);
    expect(await names(home)).toEqual(["shop_a"]);
    expect(readdirSync((await home.remove("shop")).data.kept_in)).toEqual(["acme.json", "part.yaml", "shop.yaml"]);
    expect((await home.check()).data).toEqual({ tools: 0, namespaces: [], problems: [] });
  });

  test("leaves with a wrapper that is replaced, or has broken", async () => {
    const [replaced, broken] = [homeWith(SHOP), homeWith(SHOP)];
    await replaced.add(join(tempFolder({ "shop.json": documentWith() }), "shop.json"), { force: true });
    expect(await names(replaced)).toEqual(["shop_a"]);
    await broken.check();
    writeFileSync(join(broken.paths.catalog, "shop.yaml"), "colour: red", { flag: "a" });
    await broken.remove("shop");
    expect(await names(broken)).toEqual([]);
  });

  test("stays if the catalog does not see it, and stops the removal if it can be seen but not moved", async () => {
    const document = join(tempFolder({ "acme.json": documentWith() }), "acme.json");
    const files = { "catalog/shop.yaml": wrapper("shop", document) };
    expect((await homeWith(files).remove("shop")).data.removed).toHaveLength(1);
    const home = homeWith({ ...files, "config.yaml": `catalog_folders: ${join(document, "..")}` });
    expect((await home.remove("shop")).error.message).toContain("its tools would stay, without the settings in");
    expect(await names(home)).toEqual(["shop_a"]);
  });
});

describe("add --force of a file that it would replace", () => {
  test.each([
    ["acme", ACME],
    ["shop", SHOP],
  ])("wraps the document where it lies, as %s", async (namespace, files) => {
    const home = homeWith(files);
    const { data } = await home.add(join(home.paths.catalog, "acme.json"), { namespace, force: true });
    expect(data.wrote).toEqual([join(home.paths.catalog, `${namespace}.yaml`)]);
    expect(readFileSync(data.wrote[0], "utf8")).not.toContain("refresh_from");
    expect((await home.refresh(namespace)).ok).toBe(true);
    expect((await home.check()).data).toMatchObject({ tools: 1, namespaces: [namespace] });
  });

  test("keeps the stored copy that a schema file points to", async () => {
    const home = homeWith();
    const { data } = await home.add(join(tempFolder({ "shop.json": documentWith() }), "shop.json"));
    await home.add(data.wrote[0], { baseUrl: "http://127.0.0.1:1", force: true });
    expect(await names(home)).toEqual(["shop_a"]);
  });

  test("refuses a document that lies where its schema file would go", async () => {
    const home = homeWith({ "catalog/acme.yaml": documentWith() });
    const { error } = await home.add(join(home.paths.catalog, "acme.yaml"), { force: true });
    expect(error.next_step).toContain("move it out of the catalog");
    expect(existsSync(home.paths.removed)).toBe(false);
  });
});

test("a namespace whose file is broken is explained by list and refresh, and can be removed", async () => {
  const home = homeWith({
    ...ACME,
    "catalog/shop.yaml": "namespace: shop\ncolour: red",
    "catalog/.documents/shop.json": "{}",
  });
  const cause = "shop.yaml:2: colour is not a known key";
  expect((await home.gateway.list({ namespace: "shop" })).error.message).toContain(cause);
  expect((await home.refresh("shop")).error.message).toContain(cause);
  expect((await home.refresh("other")).error.catalog_errors).toEqual([expect.stringContaining(cause)]);
  expect((await home.refresh()).warnings).toEqual([expect.stringContaining(cause)]);
  expect(readdirSync((await home.remove("shop")).data.kept_in)).toEqual([".documents", "shop.yaml"]);
  expect((await home.remove("part")).error.code).toBe("UNKNOWN_NAMESPACE");
});

test("YAML whose lines end in CR alone reads like any other", async () => {
  const text = SCHEMA_FILE.replaceAll("\n", "\r");
  const folder = tempFolder({ "own.yaml": text });
  const home = homeWith({ "config.yaml": `# mine\rcatalog_folders:\r  - ${folder}\r` });
  await home.add(join(folder, "own.yaml"), { namespace: "copy" });
  expect(await names(home)).toEqual(["copy_ping", "own_ping"]);
});

test("check and doctor fail on a catalog folder that is not there", async () => {
  const home = homeWith({ "config.yaml": "catalog_folders: [gone]" });
  for (const { error } of [await home.check(), await home.doctor()]) {
    expect(error.message).toBe(`${join(home.paths.root, "gone")}: is in catalog_folders, but does not exist`);
  }
});

test.each(["allow", "deny", "confirm", "no_confirm"])("an empty %s says what to do", async (key) => {
  const { error } = await homeWith({ "config.yaml": `policy:\n  ${key}:\n` }).check();
  expect(error.message).toContain(`config.yaml:2: policy.${key} is empty; list tools or namespaces, or remove the key`);
});
