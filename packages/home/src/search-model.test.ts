import { tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { openHome } from "./index.ts";

const paths = { "/notes": { get: { operationId: "list", summary: "List notes" } } };
const DOCUMENT = JSON.stringify({ openapi: "3.1.0", servers: [{ url: "https://notes.example" }], paths });

test.each(["acme/small", "./absent"])(
  "while the model %s is missing, search goes by words and warns",
  async (model) => {
    const folder = tempFolder({ "config.yaml": `search: { model: ${model} }`, "catalog/notes.json": DOCUMENT });
    const home = openHome({ folder, env: {} });
    onTestFinished(home.close);
    expect(await home.gateway.search({ query: "list notes" })).toMatchObject({
      data: [{ name: "notes_list" }],
      warnings: [expect.stringMatching(/^Search goes by words alone\./)],
    });
  },
);
