import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { openIndex } from "../index.ts";
import { openVectors } from "./open-vectors.ts";

const TOPICS = [/pickup|courier/i, /refund|money/i, /label/i];

function setUp(descriptions) {
  const [catalog, cacheFolder] = [tempFolder(), tempFolder()];
  const save = (tools) => writeFileSync(join(catalog, "post.json"), JSON.stringify(tools));
  save(descriptions);
  const load = async (file) => {
    const tools = Object.entries(JSON.parse(readFileSync(file, "utf8"))).map(([id, description]) => ({
      name: `post_${id}`,
      namespace: "post",
      description,
      effect: "read",
      input: { properties: {} },
      binding: { kind: "function" },
    }));
    return { namespace: "post", tools, problems: [], files: [file] };
  };
  const index = openIndex({ cacheFolder, folders: () => [catalog], source: { load } });
  onTestFinished(index.close);
  const embedded: string[] = [];
  const embed = async (text) => {
    embedded.push(text);
    return new Float32Array(TOPICS.map((topic) => Number(topic.test(text))));
  };
  const open = (id = "topics") => {
    const vectors = openVectors(index, { cacheFolder, model: { id, embed } });
    onTestFinished(vectors.close);
    return vectors;
  };
  return { index, save, open, cacheFolder, takeEmbedded: () => embedded.splice(0) };
}

test("a tool that shares no word with a request is found, unless it is out of bounds", async () => {
  const { index, open } = setUp({ a: "Schedule a pickup", b: "Refund" });
  const vectors = open();
  const similarity = await vectors.similarity("courier");
  expect(await index.search("courier", { limit: 5, similarity })).toMatchObject([{ tool: { name: "post_a" } }]);
  for (const among of [{ namespace: "pos" }, { accept: (name) => name !== "post_a" }]) {
    expect((await vectors.similarity("courier", among)).nearest).toEqual([]);
  }
});

test("a tool is embedded once for each text and model, and a change counts from the next search", async () => {
  const { save, open, takeEmbedded } = setUp({ a: "Schedule a pickup", b: "Refund" });
  const vectors = open();
  await Promise.all([vectors.update(), vectors.update()]);
  expect(takeEmbedded()).toHaveLength(2);
  await open().update();
  expect(takeEmbedded()).toEqual([]);

  save({ b: "Refund", c: "Book a courier" });
  expect((await vectors.similarity("pickup")).nearest).toEqual(["post_c"]);
  expect(takeEmbedded()).toEqual([expect.stringContaining("Book a courier"), "pickup"]);
  await open("another").update();
  expect(takeEmbedded()).toHaveLength(2);
});

test("a damaged cache is made again", async () => {
  const { open, cacheFolder } = setUp({ a: "Schedule a pickup" });
  writeFileSync(join(cacheFolder, "vectors-1.db"), "not a database ".repeat(100));
  expect((await open().similarity("courier")).nearest).toEqual(["post_a"]);
});

test("every tool is embedded when there are more than a page of them", async () => {
  const { open, takeEmbedded } = setUp(Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [`t${n}`, "Label"])));
  await open().update();
  expect(takeEmbedded()).toHaveLength(1001);
});
