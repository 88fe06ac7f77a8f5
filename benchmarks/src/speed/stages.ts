// Divides a server's CPU time among the stages of a call, by a V8 profile.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import type { Profiler, Runtime } from "node:inspector";
import { SourceMap } from "node:module";
import { join } from "node:path";
import { type Load, measureCalls, warmUp } from "./measure.ts";
import { type Server, startServer } from "./servers.ts";

const ROOT = join(import.meta.dirname, "../../..");
const [WARM_UP_SECONDS, SECONDS] = [1, 2];

/** A sample belongs to the innermost frame whose file and function match. Of the stages that match, the first wins. */
const STAGES = {
  "MCP SDK, and the client's connection":
    /modelcontextprotocol|zod|hono|mcp-adapter|node:_http|server\/src\/node|floor.ts (send|answer)$/,
  "Tokens, limits, logs and traces": /packages\/server|opentelemetry/,
  "Settings and the tool's look-up": /packages\/(home|index)|floor.ts checkFiles/,
  "Checking the arguments": /cfworker|schema-core\/src\/arguments|gateway\/src\/model/,
  "Building the request": /http-adapter\/src\/(request|auth|executor)/,
  "Sending it, and receiving the reply": /undici\/lib|^wasm|http-adapter\/src\/transport|floor.ts (get|onResponse\w+)$/,
  "Unpacking, parsing and masking it":
    /node:zlib|http-adapter\/src\/reply|schema-core\/src\/(json|mask|secret-spans)|floor.ts checkReply/,
  "Finding the next page": /http-adapter\/src\/paging/,
  "Cutting the reply, and checking it by sample": /schema-core\/src\/replies|gateway\/src\/present/,
  "Finding secrets in what is stored": /gateway\/src\/secrets/,
  "Repeat guard and `next` tokens, in SQLite":
    /idempotency|gateway\/src\/stores|repeat-guard|packages\/sqlite|floor.ts lookUp/,
  "Policy, credentials and middleware": /packages\/gateway/,
  "Garbage collection": /\(garbage collector\)/,
};
const OTHER = "Node's event loop and promises";

export const STAGE_NAMES = [...Object.keys(STAGES), OTHER];

/** The share of each stage, from 0 to 1. */
export type Shares = Record<string, number>;

/** Builds the CLI with source maps, and gives its path. */
export function buildForProfiling(): string {
  const [cwd, config] = [join(ROOT, "apps/cli"), join(ROOT, "scripts/bundle/for-profiling.ts")];
  execFileSync(join(ROOT, "node_modules/.bin/rolldown"), ["--config", config], { cwd, stdio: "pipe" });
  return join(cwd, "node_modules/.cache/for-profiling/toolrail.js");
}

/** Runs each load on a Node server that is being profiled. */
export async function profile(server: Server, transport: "stdio" | "http", loads: Load[], folder: string) {
  const flags = ["--cpu-prof", `--cpu-prof-dir=${folder}`, "--cpu-prof-interval=500"];
  // Node writes the profile when it exits, which a signal alone does not make it do.
  flags.push('--import=data:text/javascript,process.on("SIGUSR2", () => process.exit())');
  const command = (port?: string) => [process.execPath, ...flags, ...server.command(port).slice(1)];
  const running = await startServer({ ...server, command }, transport);
  const now = () => Number(process.hrtime.bigint() / 1000n);
  const periods: [from: number, to: number][] = [];
  for (const load of loads) {
    if (periods.length === 0) await warmUp(running, load);
    await measureCalls(running, load, WARM_UP_SECONDS);
    const from = now();
    await measureCalls(running, load, SECONDS);
    periods.push([from, now()]);
  }
  await running.stop("SIGUSR2");
  const mainThread = readdirSync(folder).find((name) => name.includes(`.${running.pid}.0.`)) ?? "";
  const samples = toStages(JSON.parse(readFileSync(join(folder, mainThread), "utf8")));
  return periods.map(([from, to]) => {
    const within = samples.filter(({ time }) => time >= from && time <= to);
    const shares: Shares = {};
    for (const { stage } of within) shares[stage] = (shares[stage] ?? 0) + 1 / within.length;
    return shares;
  });
}

/** The time and the stage of each sample in which the server was at work. */
function toStages({ nodes, samples = [], timeDeltas = [], startTime }: Profiler.Profile) {
  const locate = createLocator();
  const stages = new Map<number, string | undefined>();
  // A node comes before its children.
  for (const { id, callFrame, children = [] } of nodes) {
    const place = `${locate(callFrame)} ${callFrame.functionName}`;
    const own = Object.entries(STAGES).find(([, pattern]) => pattern.test(place))?.[0];
    const stage = callFrame.functionName === "(idle)" ? undefined : (own ?? stages.get(id) ?? OTHER);
    for (const each of [id, ...children]) stages.set(each, stage);
  }
  let time = startTime;
  return samples.flatMap((id, index) => {
    time += timeDeltas[index] ?? 0;
    const stage = stages.get(id);
    return stage ? [{ time, stage }] : [];
  });
}

/** Gives a frame's source file, through its bundle's source map if it has one. */
function createLocator() {
  const maps = new Map<string, SourceMap | false>();
  return ({ url, lineNumber, columnNumber }: Runtime.CallFrame) => {
    const file = `${url.replace("file://", "")}.map`;
    const map = maps.get(url) ?? (existsSync(file) && new SourceMap(JSON.parse(readFileSync(file, "utf8"))));
    maps.set(url, map);
    const entry = map ? map.findEntry(lineNumber, columnNumber) : {};
    return "originalSource" in entry ? join(file, "..", String(entry.originalSource)) : url;
  };
}
