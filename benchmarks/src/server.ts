// Holds 200 MCP clients on the built server for SECONDS (300 by default). It fails on an error, or if memory grows.

import { loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { quantile } from "./common/quantile.ts";
import { type Bench, startBench, type Use } from "./server/bench.ts";

const SECONDS = Number(process.argv[2] ?? 300);
if (!(SECONDS > 0)) throw new Error("Give the duration in seconds");
const CLIENTS = 200;
const HANGING_CLIENTS = 50;
const SAMPLES = 10;
const MAX_HEAP_GROWTH = 1.2;

/** Of ten calls, eight are reads, one is a search and one a keyed write. */
function nextCall(turn: number): Parameters<Use> {
  const id = crypto.randomUUID();
  if (turn % 10 === 0) return ["search", { query: "fetch an item" }];
  if (turn % 10 === 1) return ["call", { tool: "healthy_add", args: { id }, idempotency_key: id }];
  return ["read", { tool: "healthy_get", args: { id } }];
}

const errors = new Map<string, number>();
const note = (error: string) => errors.set(error, (errors.get(error) ?? 0) + 1);

/** Has each client call without a pause, and gives the time that each call took. */
async function load(clients: Use[], seconds: number) {
  const times: number[] = [];
  const started = performance.now();
  const work = async (use: Use, first: number) => {
    for (let turn = first; performance.now() - started < seconds * 1000; turn++) {
      const sent = performance.now();
      const code = await use(...nextCall(turn)).catch(String);
      times.push(performance.now() - sent);
      if (code) note(code);
    }
  };
  await Promise.all(clients.map(work));
  const calls_per_second = Math.round((times.length * 1000) / (performance.now() - started));
  const at = (share: number) => Math.round(quantile(times, share));
  return { calls: times.length, calls_per_second, p50_ms: at(0.5), p99_ms: at(0.99) };
}

/** `load`, while further clients each keep a call waiting on the upstream that never answers. */
async function loadBesideHanging(clients: Use[], others: Use[], seconds: number) {
  let [isOver, timeouts] = [false, 0];
  const waiting = others.map(async (use) => {
    while (!isOver) {
      const code = await use("read", { tool: "hanging_get", args: { id: crypto.randomUUID() } }).catch(String);
      if (code === "TIMEOUT") timeouts++;
      else note(`hanging: ${code}`);
    }
  });
  const figures = await load(clients, seconds);
  isOver = true;
  await Promise.all(waiting);
  return { ...figures, timeouts };
}

async function sampleMemory({ usage }: Bench) {
  const samples = [];
  for (let count = 0; count < SAMPLES; count++) samples.push(await sleep((SECONDS * 950) / SAMPLES).then(usage));
  return samples;
}

const bench = await startBench();
try {
  const connect = (length: number) => Promise.all(Array.from({ length }, (_, place) => bench.connect(place)));
  const [clients, others] = [await connect(CLIENTS), await connect(HANGING_CLIENTS)];
  await load(clients, Math.min(10, SECONDS / 4));
  const before = await bench.usage();
  const sampling = sampleMemory(bench);
  const alone = await load(clients, SECONDS / 2);
  const beside_hanging = await loadBesideHanging(clients, others, SECONDS / 2);
  const samples = await sampling;
  const cpu_ms = (await bench.usage()).cpu_ms - before.cpu_ms;
  const server_cpu_ms_a_call = Number((cpu_ms / (alone.calls + beside_hanging.calls)).toFixed(2));
  const [heap_mb, rss_mb] = [samples.map(({ heap }) => heap), samples.map(({ rss }) => rss)];
  const report = {
    seconds: SECONDS,
    alone,
    beside_hanging,
    server_cpu_ms_a_call,
    heap_mb,
    rss_mb,
    errors: Object.fromEntries(errors),
  };
  console.log(JSON.stringify({ ...report, load_average: loadavg()[0] }));
  // The least of three, since a sample includes the calls that were in flight.
  const hasGrown = Math.min(...heap_mb.slice(-3)) > Math.min(...heap_mb.slice(0, 3)) * MAX_HEAP_GROWTH;
  if (errors.size > 0 || hasGrown) process.exitCode = 1;
} finally {
  await bench.close();
}
