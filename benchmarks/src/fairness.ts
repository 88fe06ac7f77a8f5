// Puts each load on a new server, and measures what another caller's small reads take meanwhile. Give names to run only
// some loads. It fails if a load misses a target.

import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { CLI } from "@toolrail/testing/cli";
import { listen } from "./common/listen.ts";
import { quantile } from "./common/quantile.ts";
import { apiFile, createApi } from "./fairness/api.ts";
import { connect } from "./fairness/client.ts";
import { LOADS, type Load } from "./fairness/loads.ts";
import type { Wait } from "./fairness/probe.ts";

const CALLERS = ["heavy", "second", "third", "other"];
const MAX_P99_MILLISECONDS = 100;
const MAX_MEGABYTES = 500;
const MIN_MILLISECONDS = 2000;
const MAX_WAIT_MILLISECONDS = 120_000;

const loads = process.argv.slice(2).map((name) => {
  if (!LOADS[name]) throw new Error(`The loads are ${Object.keys(LOADS).join(", ")}`);
  return LOADS[name];
});

async function ask(child: ChildProcess, message: string | object) {
  child.send(message);
  return (await once(child, "message", { signal: AbortSignal.timeout(MAX_WAIT_MILLISECONDS) }))[0];
}

function createHome(api: string, smallApi: string): string {
  const home = mkdtempSync(join(tmpdir(), "toolrail-bench-"));
  mkdirSync(join(home, "catalog"));
  const get = { description: "Read", method: "GET", path: "/" };
  const files = {
    "catalog/load.json": apiFile(api),
    "catalog/small.json": { namespace: "small", base_url: smallApi, tools: { get } },
    "config.yaml": { callers: Object.fromEntries(CALLERS.map((name) => [name, { token_env: name.toUpperCase() }])) },
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(home, name), JSON.stringify(content));
  writeFileSync(join(home, ".env"), CALLERS.map((name) => `${name.toUpperCase()}=${name}\n`).join(""));
  return home;
}

function diskMegabytes(folder: string): number {
  const sizeOf = (name: string) => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
  return (
    readdirSync(folder, { recursive: true, encoding: "utf8" }).reduce((sum, name) => sum + sizeOf(name), 0) / 2 ** 20
  );
}

async function measure(load: Load, api: string, smallApi: string, probe: ChildProcess) {
  const home = createHome(api, smallApi);
  const server = fork(CLI, ["serve", "--port", "0"], {
    env: { TOOLRAIL_HOME: home },
    execArgv: ["--import", new URL("./fairness/monitor.js", import.meta.url).href],
    stdio: ["ignore", "pipe", "ignore", "ipc"],
  });
  try {
    const { url } = JSON.parse(String(await once(server.stdout as Readable, "data"))).data;
    const target = { url, api, home, use: await connect(url, "heavy") };
    await load.prepare?.(target);
    await ask(probe, { url, pid: server.pid });
    await ask(server, "usage");
    const [outcomes] = await Promise.all([load.run(target), sleep(MIN_MILLISECONDS)]);
    const waits: Wait[] = await ask(probe, "stop");
    const usage: { block: number; megabytes: number } = await ask(server, "usage");
    const p99 = (clock: keyof Wait) =>
      quantile(
        waits.map((wait) => wait[clock]),
        0.99,
      );
    return { ...usage, p99: p99("wall"), cpu: p99("cpu"), disk: diskMegabytes(home), outcomes };
  } finally {
    if (server.kill("SIGKILL")) await once(server, "exit");
    rmSync(home, { recursive: true });
  }
}

const tally = (outcomes: string[]) =>
  [...new Set(outcomes)].map((each) => `${outcomes.filter((other) => other === each).length} ${each}`).join(", ");

const api = createApi();
const probe = fork(new URL("./fairness/probe.ts", import.meta.url));
const [apiUrl, [smallUrl]] = await Promise.all([listen(api), once(probe, "message")]);
try {
  console.log(
    "| Load | Another caller's p99 | The same, in CPU time | Longest block | Peak memory | Disk | The load's results |",
  );
  console.log("|---|---|---|---|---|---|---|");
  for (const load of loads.length > 0 ? loads : Object.values(LOADS)) {
    const { p99, cpu, block, megabytes, disk, outcomes } = await measure(load, apiUrl, smallUrl, probe);
    const times = [p99, cpu, block].map((time) => `${Math.round(time)} ms`);
    const sizes = [megabytes, disk].map((size) => `${Math.round(size)} MB`);
    console.log(`| ${[load.title, ...times, ...sizes, tally(outcomes)].join(" | ")} |`);
    if (p99 >= MAX_P99_MILLISECONDS || megabytes >= MAX_MEGABYTES) process.exitCode = 1;
  }
  console.log(`\nNode ${process.versions.node}, load average ${loadavg()[0]?.toFixed(1)}`);
} finally {
  probe.disconnect();
  api.close().closeAllConnections();
}
