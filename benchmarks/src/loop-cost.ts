// The runner's own cost: an agent and a check that do next to nothing, so that all the time is the runner's.
// Usage: loop-cost [ITERATIONS] [FILES]. Needs the built CLI, and Linux.

import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import type { RunResult } from "@toolrail/loop-runtime";
import { CLI } from "@toolrail/testing/cli";
import { commitAll } from "@toolrail/testing/repository";
import { quantile } from "./common/quantile.ts";

const [iterations = 1000, files = 1000] = process.argv.slice(2).map(Number);
const folder = mkdtempSync(join(tmpdir(), "toolrail-cost-"));
const directory = join(folder, "project");
const write = (name: string, text: string) => {
  mkdirSync(dirname(join(directory, name)), { recursive: true });
  writeFileSync(join(directory, name), text);
};

for (let file = 0; file < files; file++) {
  write(`${file % 5 === 0 ? "test" : "src"}/${Math.floor(file / 50)}/${file}.txt`, `${file}\n`.repeat(200));
}
const loop = {
  goal: "Count",
  checks: `read count < count.txt; echo $count; test $count = ${iterations}`,
  protect: "test/**",
  agent: { command: "echo $TOOLRAIL_LOOP_ITERATION > count.txt" },
  limits: { iterations },
};
write("count.txt", "0\n");
write("loop.json", JSON.stringify(loop));
commitAll(directory);

const env = { ...process.env, TOOLRAIL_HOME: join(folder, "home") };
const runner = spawn(process.execPath, [CLI, "loop", "run", "loop.json"], { cwd: directory, env });
const printed = json(runner.stdout);
const marks: { time: number; ticks: number; megabytes: number; load: number }[] = [];
// The check's line of progress ends each iteration.
for await (const line of createInterface(runner.stderr)) {
  if (!/^ {2}(failed|passed): /.test(line)) continue;
  const kilobytes = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${runner.pid}/status`, "utf8"))?.[1];
  // User and system time, its own and its children's, in hundredths of a second.
  const clocks = readFileSync(`/proc/${runner.pid}/stat`, "utf8").split(" ").slice(13, 17);
  const ticks = clocks.reduce((sum, clock) => sum + Number(clock), 0);
  marks.push({ time: performance.now(), ticks, megabytes: Number(kilobytes) / 1024, load: loadavg()[0] ?? 0 });
}
const { data } = (await printed) as RunResult;
rmSync(folder, { recursive: true });

function row(from: number, to: number) {
  const part = marks.slice(from, to + 1);
  const times = part.slice(1).map(({ time }, index) => time - (part[index]?.time ?? 0));
  const at = (share: number) => Math.round(quantile(times, share));
  const { ticks = 0, megabytes = 0, load = 0 } = part.at(-1) ?? {};
  const cpu_ms = Math.round(((ticks - (part[0]?.ticks ?? 0)) * 10) / times.length);
  return {
    iterations: `${from + 1}-${to}`,
    median_ms: at(0.5),
    p95_ms: at(0.95),
    cpu_ms,
    rss_mb: Math.round(megabytes),
    load,
  };
}

const fifth = Math.ceil(iterations / 5);
console.log(`${data.outcome} after ${data.iterations} iterations, in a repository of ${files} files`);
console.table([...[0, 1, 2, 3, 4].map((part) => row(part * fifth, (part + 1) * fifth)), row(0, iterations)]);
