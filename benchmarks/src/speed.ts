// Measures Toolrail beside two peers and the floor, in one run. It prints the table of docs/benchmarks.md, and writes
// docs/speed.svg. An argument limits the run to the rows whose names contain it, and leaves the chart as it is.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { CLI } from "@toolrail/testing/cli";
import { READS, startApi } from "./speed/api.ts";
import { inTurns, type Load, measureCalls } from "./speed/measure.ts";
import { type CallRow, type CostRow, toChart, toTable } from "./speed/report.ts";
import { prepareServers, type Running, type Server, startServer, TOKEN } from "./speed/servers.ts";

const [FIRST_WARM_UP_SECONDS, WARM_UP_SECONDS, ROUND_SECONDS, ROUNDS] = [3, 1, 0.8, 3];
const [STARTS, COMMANDS] = [7, 15];

const LOADS: Record<"stdio" | "http", Record<string, Load>> = {
  stdio: {
    "stdio, 200 bytes": READS.small,
    "stdio, 23 KB": READS.list,
    "stdio, 23 KB and a next page": READS.paged,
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
    await inTurns(running, 1, measureFor(index === 0 ? FIRST_WARM_UP_SECONDS : WARM_UP_SECONDS));
    calls.push({ name, figures: await inTurns(running, ROUNDS, measureFor(ROUND_SECONDS)) });
    if (load === READS.paged)
      costs.push({ name: "Peak memory, MB", values: running.slice(0, -1).map((server) => server.peakMegabytes()) });
  }
  await Promise.all(running.map((server) => server.stop()));
}

async function measureStart(server: Server) {
  const started = performance.now();
  const { clients, stop } = await startServer(server, "stdio");
  await clients[0]?.("tools/list");
  const milliseconds = performance.now() - started;
  await stop();
  return { milliseconds };
}

async function measureCommand(args: string[], env: Server["env"]) {
  const started = performance.now();
  execFileSync(process.execPath, args, { env });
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
  const search = "`toolrail search`, ms";
  if (isWanted(search)) {
    const commands = [
      [CLI, "search", "close an issue"],
      ["-e", "0"],
    ];
    const [ours = 0, node] = toValues(await inTurns(commands, COMMANDS, (args) => measureCommand(args, toolrail.env)));
    costs.push({ name: search, values: [ours], node });
  }

  console.log(toTable(calls, costs));
  const load = loadavg()[0]?.toFixed(1);
  console.log(
    `\nNode ${process.versions.node}, ${availableParallelism()} cores, and a load average of ${load} at the end.`,
  );
  if (!filter) writeFileSync(join(import.meta.dirname, "../../docs/speed.svg"), toChart(calls));
} finally {
  api.close();
  rmSync(home, { recursive: true });
}
