// Measures Toolrail beside two peers and the floor, in one run. It prints the tables of docs/benchmarks.md, and writes
// docs/speed.svg. An argument limits the run to the rows whose names contain it, and leaves out the budget and the chart.

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { CLI } from "@toolrail/testing/cli";
import { READS, startApi } from "./speed/api.ts";
import { inTurns, type Load, measureCalls, warmUp } from "./speed/measure.ts";
import { type CallRow, type CostRow, toBudget, toChart, toTable } from "./speed/report.ts";
import { prepareServers, type Running, type Server, startServer, TOKEN } from "./speed/servers.ts";
import { buildForProfiling, profile, type Shares } from "./speed/stages.ts";

const [WARM_UP_SECONDS, ROUND_SECONDS, ROUNDS] = [1, 0.6, 5];
const [STARTS, COMMANDS] = [7, 15];

const NODE_ALONE = ["-e", "0"];

const LOADS: Record<"stdio" | "http", Record<string, Load>> = {
  stdio: {
    "stdio, 200 bytes": READS.small,
    "stdio, 23 KB": READS.list,
    "stdio, 23 KB and a next page": READS.paged,
    "stdio, 5 issues in gzip": READS.issues,
    "stdio, 1 MB": { ...READS.large, isFirstPartEnough: true },
    "stdio, 1 MB read to its end": READS.large,
  },
  http: { "HTTP, 200 bytes": READS.small, "HTTP, 23 KB": READS.list },
};

const filter = process.argv[2];
const isWanted = (name: string) => name.includes(filter ?? "");
const calls: CallRow[] = [];
const costs: CostRow[] = [];

async function compareCalls(servers: Server[], transport: keyof typeof LOADS): Promise<void> {
  const loads = Object.entries(LOADS[transport]).filter(([name]) => isWanted(name));
  if (loads.length === 0) return;
  const running = await Promise.all(servers.map((server) => startServer(server, transport)));
  for (const [index, [name, load]] of loads.entries()) {
    console.error(`Measuring ${name}`);
    const measureFor = (seconds: number) => (server: Running) => measureCalls(server, load, seconds);
    if (index === 0) for (const server of running) await warmUp(server, load);
    await inTurns(running, 1, measureFor(WARM_UP_SECONDS));
    calls.push({ name, figures: await inTurns(running, ROUNDS, measureFor(ROUND_SECONDS)) });
    if (load === READS.paged)
      costs.push({ name: "Peak memory, MB", values: running.slice(0, -1).map((server) => server.peakMegabytes()) });
  }
  await Promise.all(running.map((server) => server.stop()));
}

/** Adds to the rows of one transport how Toolrail and the floor divide their time. */
async function addShares(servers: Server[], transport: keyof typeof LOADS): Promise<void> {
  console.error(`Profiling on ${transport}`);
  const loads = Object.entries(LOADS[transport]);
  const profiles: Shares[][] = [];
  for (const server of servers) profiles.push(await profile(server, transport, Object.values(LOADS[transport]), home));
  for (const [index, [name]] of loads.entries())
    for (const row of calls) if (row.name === name) row.shares = profiles.map((shares) => shares[index] ?? {});
}

async function measureStart(server: Server) {
  const started = performance.now();
  const { clients, stop } = await startServer(server, "stdio");
  await clients[0]?.("tools/list");
  const milliseconds = performance.now() - started;
  // As a client ends it. Only then does Toolrail keep its code cache.
  await stop("SIGTERM");
  return { milliseconds };
}

async function measureCommand(args: string[], env: Server["env"]) {
  const started = performance.now();
  await promisify(execFile)(process.execPath, args, { env });
  return { milliseconds: performance.now() - started };
}

const toValues = (figures: { milliseconds: number }[]) => figures.map(({ milliseconds }) => milliseconds);

const api = await startApi(TOKEN);
const home = mkdtempSync(join(tmpdir(), "toolrail-speed-"));
try {
  const { toolrail, ivotoby, fastmcp, floor } = prepareServers(api.url, home);
  for (const transport of ["stdio", "http"] as const)
    await compareCalls([toolrail, ivotoby, fastmcp, floor], transport);

  const start = "Start to first `tools/list`, ms";
  if (isWanted(start)) {
    // FastMCP takes many seconds to start on this document, so it is started once.
    const starts = [await inTurns([toolrail, ivotoby], STARTS, measureStart), await measureStart(fastmcp)];
    costs.push({ name: start, values: toValues(starts.flat()) });
  }
  const commands = {
    "`toolrail search`, ms": ["search", "close an issue"],
    "`toolrail call`, ms": ["call", "github_issues_get-label", JSON.stringify(READS.small.args)],
  };
  for (const [name, args] of Object.entries(commands).filter(([name]) => isWanted(name))) {
    const measure = (each: string[]) => measureCommand(each, toolrail.env);
    const [ours = 0, node] = toValues(await inTurns([[CLI, ...args], NODE_ALONE], COMMANDS, measure));
    costs.push({ name, values: [ours], node });
  }
  console.log(toTable(calls, costs));

  if (!filter) {
    const mapped = buildForProfiling();
    const command = (port?: string) => toolrail.command(port).map((part) => (part === CLI ? mapped : part));
    for (const transport of ["stdio", "http"] as const) await addShares([{ ...toolrail, command }, floor], transport);
    console.log(`\n${toBudget(calls)}`);
    writeFileSync(join(import.meta.dirname, "../../docs/speed.svg"), toChart(calls));
  }
  const load = loadavg()[0]?.toFixed(1);
  console.log(
    `\nNode ${process.versions.node}, ${availableParallelism()} cores, and a load average of ${load} at the end.`,
  );
} finally {
  api.close();
  rmSync(home, { recursive: true });
}
