// Imports GitHub's GraphQL schema, validates every operation, and compares search with that on its REST document.
import { readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import { createGraphqlExecutor, type GraphqlTool, graphqlAdapter } from "@toolrail/graphql-adapter";
import { openApiSource } from "@toolrail/openapi-adapter";
import { type Args, isHttp, type Tool } from "@toolrail/schema-core";
import { buildSchema, parse, validate } from "graphql";
import { material } from "./common/material.ts";
import { toolrail } from "./search/engines.ts";
import { score } from "./search/score.ts";

type Labelled = { query: string; rest: string[]; graphql: string[] };

const file = join(material("@octokit/graphql-schema"), "schema.graphql");
const restFile = join(material("@octokit/openapi"), "generated/api.github.com.json");

const [startedAt, cpuBefore] = [performance.now(), process.cpuUsage()];
const loaded = await graphqlAdapter.importer(file, { namespace: "github", base_url: "https://api.github.com/graphql" });
const [wall_ms, { user, system }] = [Math.round(performance.now() - startedAt), process.cpuUsage(cpuBefore)];
const tools = loaded.tools as GraphqlTool[];
console.log({ tools: tools.length, wall_ms, cpu_ms: Math.round((user + system) / 1000), load: loadavg()[0] });

// Nothing is sent: in place of HTTP, the preview hands back the body.
const executor = createGraphqlExecutor({
  preview: async (_, request) => ({ ok: true, request }),
  execute: () => Promise.reject(new Error("This benchmark sends nothing")),
});
const schema = buildSchema(readFileSync(file, "utf8"), { assumeValid: true });
const byName = new Map(tools.map((tool) => [tool.name, tool]));
const calls = tools.flatMap((tool) => {
  const fill = (names: string[]): Args => Object.fromEntries(names.map((name) => [name, null]));
  const all = Object.keys(tool.input.properties).filter((name) => !/^_?fields$/.test(name));
  const own = [fill(tool.input.required ?? []), fill(all)].map((args) => ({ tool, args }));
  const readBacks = (tool.undo ?? []).flatMap(({ read }) => read ?? []);
  return [...own, ...readBacks.map((read) => ({ tool: byName.get(read.tool) as GraphqlTool, args: read.args }))];
});
let invalid = 0;
for (const { tool, args } of calls) {
  const previewed = await executor.preview(tool, args);
  const [error] = previewed.ok ? validate(schema, parse(String(previewed.request.query))) : [previewed.error];
  if (error) console.error(`${tool.name}: ${error.message}`);
  invalid += Number(error !== undefined);
}
console.log({ operations: calls.length, invalid, with_undo: tools.filter(({ undo }) => undo).length });

const lines = readFileSync(join(import.meta.dirname, "search/github-graphql.jsonl"), "utf8");
const labelled: Labelled[] = lines
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const rest = (await openApiSource.load(restFile)).tools.filter(isHttp);
const sets: ["graphql" | "rest", Map<string, Tool>][] = [
  ["graphql", new Map(tools.map((tool) => [tool.name.slice("github_".length), tool]))],
  ["rest", new Map(rest.map((tool) => [`${tool.binding.method} ${tool.binding.path}`, tool]))],
];
for (const [name, byLabel] of sets) {
  const engine = toolrail([...byLabel.values()]);
  const requests = labelled.map((request) => ({ query: request.query, any_of: request[name] }));
  const { hit1, hit5 } = await score({ name, tools: byLabel, requests }, engine);
  console.log({ name, tools: byLabel.size, hit1, hit5 });
  engine.close();
}
process.exitCode = invalid > 0 ? 1 : 0;
