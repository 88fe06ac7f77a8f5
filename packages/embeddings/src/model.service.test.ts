import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@toolrail/testing";
import { openHome } from "@toolrail/testing/home";
import { expect, onTestFinished, test } from "vitest";

const MODEL = "Xenova/all-MiniLM-L6-v2";
const paths = {
  "/pickups": { post: { operationId: "pickup", summary: "Schedule a shipping pickup" } },
  "/password": { post: { operationId: "password", summary: "Reset a password" } },
};
const DOCUMENT = JSON.stringify({ openapi: "3.1.0", servers: [{ url: "https://post.example" }], paths });

test("add downloads a model, which then finds a tool by meaning", { timeout: 300_000 }, async () => {
  const folder = tempFolder({ "config.yaml": `search: { model: ${MODEL} }`, "post.json": DOCUMENT });
  mkdirSync(join(folder, "node_modules/@toolrail"), { recursive: true });
  symlinkSync(join(import.meta.dirname, ".."), join(folder, "node_modules/@toolrail/embeddings"));
  const progress: string[] = [];
  const home = openHome({ folder, onProgress: (message) => progress.push(message) });
  onTestFinished(home.close);
  const search = () => home.gateway.search({ query: "have a courier collect" });
  const useModel = (model) => writeFileSync(join(folder, "config.yaml"), `search: { model: ${model} }`);

  expect((await search()).warnings[0]).toContain("has not been downloaded. Run toolrail refresh.");
  expect((await home.add(join(folder, "post.json"))).warnings).toBeUndefined();
  expect(progress).toContain("Embedding tools for search: 0 of 2");
  expect((await search()).data[0].name).toBe("post_pickup");

  // The same files in a folder are the same model, so nothing is embedded again.
  progress.length = 0;
  useModel(`cache/models/${MODEL}`);
  expect((await search()).data[0].name).toBe("post_pickup");
  expect(progress).toEqual([]);

  writeFileSync(join(folder, "cache/models", MODEL, "onnx/model_quantized.onnx"), "damaged");
  useModel(MODEL);
  expect(await search()).toMatchObject({
    data: [],
    warnings: expect.arrayContaining([expect.stringContaining("could not be loaded")]),
  });
});
