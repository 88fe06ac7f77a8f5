import { flowMcpParameter as param, flowMcpSchema as schema, tempFolder } from "@toolrail/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createFlowMcpExecutor } from "./executor.ts";
import { inspectFlowMcp } from "./index.ts";

test("any template is filled once: arguments stay text, and only the schema's own words name a secret", async () => {
  const FILLS = { "{{A}}": "A", "{{ B }}": "B", "{{KEY}}": "KEY", "{{SERVER_PARAM:KEY}}": "KEY" };
  const piece = fc.constantFrom(...Object.keys(FILLS), "x", " ", "&=", "$&", "{y}", "}}");
  const templates = fc
    .sample(fc.array(piece, { maxLength: 6 }), { seed: 1, numRuns: 40 })
    .map((pieces) => ["{{A}}", "{{ B }}", ...pieces]);
  const declared = templates.map((pieces, index) => [
    `t${index}`,
    { parameters: [param("q", "query", ["string()"], pieces.join(""))] },
  ]);
  const text = schema("http://127.0.0.1", Object.fromEntries(declared), { requiredServerParams: ["KEY"] });
  const folder = tempFolder({ "acme.mjs": text });
  const [found] = (await inspectFlowMcp(folder)).namespaces;
  const { tools } = await found.load(folder, found.service);

  const executor = createFlowMcpExecutor({ http: undefined });
  const argument = fc.array(piece).map((pieces) => pieces.join(""));
  const property = fc.asyncProperty(fc.nat(templates.length - 1), argument, argument, async (index, A, B) => {
    const { request } = await executor.preview(tools[index], { A, B });
    const values = { A, B, KEY: "[masked]" };
    const filled = templates[index].map((each) => values[FILLS[each]] ?? each).join("");
    expect([...new URL(request.url).searchParams]).toEqual([["q", filled]]);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
