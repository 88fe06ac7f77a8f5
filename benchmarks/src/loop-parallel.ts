// Eight independent tasks with an agent that takes ten seconds, in order and with `parallel: 4`. Needs the built CLI.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import type { RunResult } from "@toolrail/loop-runtime";
import { CLI } from "@toolrail/testing/cli";
import { commitAll } from "@toolrail/testing/repository";

function measure(parallel?: number) {
  const folder = mkdtempSync(join(tmpdir(), "toolrail-parallel-"));
  const cwd = join(folder, "project");
  const tasks = [1, 2, 3, 4, 5, 6, 7, 8].map((n) => ({ task: `Make file${n}`, checks: `test -f file${n}` }));
  const agent = { command: "sleep 10; touch file$TOOLRAIL_LOOP_TASK" };
  mkdirSync(cwd);
  writeFileSync(join(cwd, "tasks.json"), JSON.stringify(tasks));
  writeFileSync(
    join(cwd, "loop.json"),
    JSON.stringify({ goal: "Make the files", tasks: "tasks.json", agent, parallel }),
  );
  commitAll(cwd);

  const env = { ...process.env, TOOLRAIL_HOME: join(folder, "home") };
  const began = performance.now();
  const printed = execFileSync(process.execPath, [CLI, "loop", "run", "loop.json"], { cwd, env, stdio: "pipe" });
  const seconds = Number(((performance.now() - began) / 1000).toFixed(1));
  rmSync(folder, { recursive: true });
  const { outcome, iterations } = (JSON.parse(`${printed}`) as RunResult).data;
  return { parallel, outcome, iterations, seconds, load: loadavg()[0] };
}

const [inOrder, atOnce] = [measure(), measure(4)];
console.table([inOrder, atOnce]);
console.log(`${(inOrder.seconds / atOnce.seconds).toFixed(2)} times sooner`);
