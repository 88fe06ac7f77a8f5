import { homeWith } from "@toolrail/testing/home";
import ts from "typescript";
import { expect, test } from "vitest";
import { modelTools } from "./index.ts";

const get = {
  description: "Matches */* types",
  method: "GET",
  path: "/pets/{id}",
  params: { id: { type: "integer" }, "x-kind": { enum: ["cat", "dog"] } },
  output: {
    type: "array",
    items: { type: "object", required: ["name"], properties: { name: { type: ["string", "null"] } } },
  },
};
const files = { "catalog/pets.json": { namespace: "pets", base_url: "http://127.0.0.1:1", tools: { get } } };

test("describe gives a signature with the reply, and a namespace is valid TypeScript", async () => {
  const { gateway } = homeWith(files);
  const { data } = await modelTools
    .find(({ name }) => name === "describe")
    .run(gateway, { tool: "pets_get", types: true });
  expect(data).toContain(
    'call(tool: "pets_get", args: { id: number; "x-kind"?: "cat" | "dog" }): Promise<Array<{ name: string | null }>>;',
  );
  const all = (await gateway.types({ namespace: "pets" })).data;
  expect(all).toContain(data);
  expect(ts.transpileModule(all, { reportDiagnostics: true }).diagnostics).toEqual([]);
  expect(await gateway.types({ namespace: "pest" })).toMatchObject({ ok: false });
});
