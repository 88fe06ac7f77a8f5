// Measures what a catalog's size costs: the built CLI and its MCP server, over 1,000 and 100,000 real tools.

import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { loadavg } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { openHome } from "@toolrail/home";
import { CLI } from "@toolrail/testing/cli";
import { listen } from "./common/listen.ts";
import { median, quantile, rounded } from "./common/quantile.ts";
import { homeWith } from "./search/homes.ts";
import { ownQueries } from "./search/sets.ts";

const PROCESS_RUNS = 41;
const SERVER_STARTS = 4;

const queries = ownQueries();
const service = createServer((_, response) => response.setHeader("content-type", "application/json").end("{}"));
const base_url = await listen(service);
const small = await prepare(1000);
const large = await prepare(100_000);

const times = new Map<string, number[]>();
// The runs alternate, so that a change in the machine's load affects them equally.
for (const query of queries.filter((_, index) => index % 5 === 0).slice(0, PROCESS_RUNS)) {
  await timeProcess("node", small.home, ["-e", "0"]);
  for (const [size, { home }] of Object.entries({ small, large })) {
    await timeProcess(`search_${size}`, home, [CLI, "search", query]);
    await timeProcess(`call_${size}`, home, [CLI, "call", "loopback_ping"]);
  }
}
service.close();
const served: number[] = [];
for (let start = 0; start < SERVER_STARTS; start++) served.push(...(await timeServer(large.home, start % 2)));

const medians = [...times].map(([name, each]) => [name, rounded(median(each), 1)]);
const report = {
  small,
  large,
  process_median_ms: Object.fromEntries(medians),
  server_ms: { median: rounded(median(served), 1), p99: rounded(quantile(served, 0.99), 1) },
  load: loadavg()[0],
};
console.log(JSON.stringify(report, null, 2));

/** An indexed home, with one more tool that calls the loopback service. No other tool is called. */
async function prepare(size: number) {
  const home = homeWith(size);
  const tools = { ping: { description: "Ping", method: "GET", path: "/" } };
  writeFileSync(join(home, "catalog", "loopback.json"), JSON.stringify({ namespace: "loopback", base_url, tools }));
  const opened = openHome({ folder: home });
  const result = await opened.gateway.namespaces();
  await opened.close();
  if (!result.ok) throw new Error(result.error.message);
  const { data = [] } = result;
  return { home, files: data.length, tools: data.reduce((sum, { tools }) => sum + tools, 0) };
}

async function timeProcess(name: string, home: string, args: string[]): Promise<void> {
  const start = performance.now();
  await promisify(execFile)(process.execPath, args, { env: { TOOLRAIL_HOME: home } });
  times.set(name, [...(times.get(name) ?? []), performance.now() - start]);
}

/** Whole round trips from a real client, one at a time. Half of the requests warm the server up for the other half. */
async function timeServer(home: string, half: number): Promise<number[]> {
  const client = new Client({ name: "benchmark", version: "1" });
  const server = { command: process.execPath, args: [CLI, "mcp"], env: { TOOLRAIL_HOME: home } };
  await client.connect(new StdioClientTransport(server));
  const trips: number[] = [];
  const warmUp = queries.filter((_, index) => index % 2 === half);
  for (const query of [...warmUp, ...queries.filter((_, index) => index % 2 !== half)]) {
    const start = performance.now();
    const { isError, content } = await client.callTool({ name: "search", arguments: { query } });
    if (isError) throw new Error(JSON.stringify(content));
    trips.push(performance.now() - start);
  }
  await client.close();
  return trips.slice(warmUp.length);
}
