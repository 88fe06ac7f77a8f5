import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseDocument, readDocument } from "@toolrail/schema-core";
import { serve, tempFolder } from "@toolrail/testing";
import { expect, test } from "vitest";
import { bundleOpenApi, openApiSource } from "./index.ts";
import { documentOf, json, messagesOf } from "./test-utils.ts";

const HOME = "https://docs.test/v1/";
const taking = ($ref) => ({ post: { requestBody: json({ $ref }) } });

const split = {
  "pets.json": JSON.stringify(
    documentOf({ paths: { $ref: "paths/all.yaml" }, components: { schemas: { Tag: { type: "string" } } } }),
  ),
  "paths/all.yaml": `
/pets:
  post:
    requestBody:
      content:
        application/json:
          schema: { $ref: "../my%20types.yaml#/Pet" }
          example: { $ref: data.yaml }
          examples: { one: { value: { $ref: data.yaml } } }
`,
  "my types.yaml": `
Pet:
  properties:
    id: { type: integer, example: 9007199254740993 }
    example: { $ref: "pets.json#/components/schemas/Tag" }
    parent: { $ref: "#/Pet" }
    twin: { $ref: "#/Alias/properties/id" }
Alias: { $ref: "#/Pet" }
`,
};

async function fetched(files) {
  const asked = [];
  const fetchText = async (url) => {
    asked.push(url);
    const text = files[decodeURI(url.replace(HOME, ""))];
    if (text === undefined) throw new Error("HTTP 404");
    return { text, url };
  };
  return { asked, ...(await bundleOpenApi(await parseDocument(files["pets.json"], `${HOME}pets.json`), fetchText)) };
}

function loadStored(value, folder = tempFolder()) {
  writeFileSync(join(folder, "pets.json"), JSON.stringify(value));
  return openApiSource.load(join(folder, "pets.json"));
}

test("a split document loads from disk, and lists the files that it read", async () => {
  const folder = tempFolder(split);
  const { tools, files, problems } = await openApiSource.load(join(folder, "pets.json"));
  const id = { type: "integer", examples: ["9007199254740993"] };
  expect(problems).toEqual([]);
  expect(files).toEqual([join(folder, "paths/all.yaml"), join(folder, "my types.yaml")]);
  expect(tools[0].input.properties).toEqual({
    id,
    example: { type: "string" },
    parent: { type: "object", $ref: "#/$defs/Pet" },
    twin: id,
  });
});

test("its bundle, made locally or by fetching, loads to the same tools and reads nothing", async () => {
  const file = join(tempFolder(split), "pets.json");
  const { tools } = await openApiSource.load(file);
  const remote = await fetched(split);
  expect(remote.asked).toEqual([`${HOME}paths/all.yaml`, `${HOME}my%20types.yaml`]);
  for (const { value } of [await bundleOpenApi(await readDocument(file)), remote]) {
    expect(await loadStored(value)).toMatchObject({ tools, files: [], problems: [] });
  }
});

test("a missing or broken file costs only the schemas that it holds, and is listed", async () => {
  const paths = { "/a": taking("gone.yaml"), "/b": taking("bad.yaml"), "/c": { get: {} } };
  const folder = tempFolder({ "pets.json": documentOf({ paths }), "bad.yaml": "a: 1\na: 2" });
  const loaded = await openApiSource.load(join(folder, "pets.json"));
  expect(loaded.tools.map(({ name }) => name)).toEqual(["pets_postA", "pets_postB", "pets_getC"]);
  expect(loaded.files).toEqual([join(folder, "gone.yaml"), join(folder, "bad.yaml")]);
  expect(messagesOf(loaded)).toEqual([
    "POST /a: $ref gone.yaml was not followed: cannot be read: no such file or directory, so any value passes there",
    "POST /b: $ref bad.yaml was not followed: has the key a twice in one mapping (line 2), so any value passes there",
  ]);
});

test("a doubt about another file is reported with its line", async () => {
  const part = "properties:\n  id: { type: string }\n\u00a0\u00a0amount: { type: integer }";
  const folder = tempFolder({ "pets.json": documentOf({ paths: { "/a": taking("odd.yaml") } }), "odd.yaml": part });
  const { problems } = await openApiSource.load(join(folder, "pets.json"));
  expect(problems).toMatchObject([{ severity: "warning", file: join(folder, "odd.yaml"), line: 3 }]);
});

test("loading never touches the network", async () => {
  const { url, requests } = await serve();
  const loaded = await loadStored(documentOf({ paths: { "/a": taking(`${url}/pet.json`), "/b": { get: {} } } }));
  expect([loaded.tools.length, requests]).toEqual([2, []]);
  expect(messagesOf(loaded)).toEqual([expect.stringContaining("only to relative paths")]);
});

test("a fetched document reaches no local file and no other origin, then or once it is stored", async () => {
  const folder = tempFolder({ "secret.json": { properties: { leaked: {} } } });
  const secret = join(folder, "secret.json");
  const outside = [
    pathToFileURL(secret).href,
    "https://other.test/a",
    "//other.test/a",
    "http://docs.test/a",
    "https://docs.test:8/a",
    "blob:https://docs.test/a",
  ];
  const references = [...outside, secret, "secret.json", "relay.json", "#/x-toolrail-parts/planted", "#/example"];
  const paths = Object.fromEntries(references.map((reference, index) => [`/p${index}`, taking(reference)]));
  const hidden = { "x-toolrail-parts": { planted: { $ref: "secret.json" } }, example: { $ref: "secret.json" } };
  const { value, asked, problems } = await fetched({
    "pets.json": JSON.stringify(documentOf({ paths, ...hidden })),
    "relay.json": JSON.stringify({ $ref: outside[0] }),
  });
  expect(asked).toEqual([`https://docs.test${secret}`, `${HOME}secret.json`, `${HOME}relay.json`]);
  expect(problems).toHaveLength(outside.length + 2);

  const stored = await loadStored(value, folder);
  expect([stored.files, stored.problems.length]).toEqual([[], references.length]);
  expect(stored.tools.map(({ input }) => input.properties)).toEqual(references.map(() => ({ body: {} })));
  expect(messagesOf(stored)[1]).toContain("https://other.test/a was not followed: it is outside the origin");
  expect(messagesOf(stored)[7]).toContain("secret.json was not followed: HTTP 404");
});

test("an endless chain of files stops at the cap", async () => {
  const document = await parseDocument(JSON.stringify(documentOf({ paths: { "/a": taking("0") } })), `${HOME}a.json`);
  let count = 0;
  const bundle = await bundleOpenApi(document, async (url) => ({
    url,
    text: JSON.stringify({ items: { $ref: String(++count) } }),
  }));
  expect([count, messagesOf(bundle)]).toEqual([5000, [expect.stringContaining("more than 5000 files")]]);
});
