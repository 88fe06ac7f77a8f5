// Kills the built runner with SIGKILL at seeded points, resumes it each time, and counts what was lost or left running.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { type Loops, openLoops } from "@toolrail/loop-runtime";
import { CLI } from "@toolrail/testing/cli";
import { commitAll, git, processesWith } from "@toolrail/testing/repository";

const KILLS_A_RUN = 5;

export type Tally = {
  kills: number;
  runs: number;
  succeeded: number;
  commits_seen: number;
  commits_lost: number;
  edits_lost: number;
  processes_left: number;
  /** How many kills came after each kind of journal entry. */
  killed_after: Record<string, number>;
};

type Trial = { folder: string; loops: Loops; random(): number; tally: Tally };

export async function killRun(folder: string, kills: number, seed: number): Promise<Tally> {
  let state = seed;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const counts = {
    kills: 0,
    runs: 0,
    succeeded: 0,
    commits_seen: 0,
    commits_lost: 0,
    edits_lost: 0,
    processes_left: 0,
  };
  const tally: Tally = { ...counts, killed_after: {} };
  const loops = openLoops({ folder: join(folder, "home/data/loops") });
  while (tally.kills < kills)
    await oneRun({ folder, loops, random, tally }, Math.min(KILLS_A_RUN, kills - tally.kills));
  loops.close();
  return tally;
}

/** The agent leaves a child that ignores SIGTERM and one in a session of its own. The goal is met once `finish` exists. */
function makeProject(folder: string, nap: string): { cwd: string; edits: string; finish: string } {
  const [cwd, edits, finish] = [join(folder, "project"), join(folder, "edits"), join(folder, "finish")];
  const agent = `(trap '' TERM; exec ${nap}) & stubborn=$!; setsid ${nap} &
    echo $$ >> work.txt; echo $$ >> ${edits}; git commit -qam Work; sleep 0.05; kill -KILL $stubborn`;
  const loop = {
    goal: "Add lines",
    setup: "sleep 0.05",
    checks: `wc -l < work.txt; sleep 0.02; test -f ${finish}`,
    agent: { command: agent },
    limits: { iterations: 1000 },
  };
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, "loop.json"), JSON.stringify(loop));
  for (const file of [join(cwd, "work.txt"), edits]) writeFileSync(file, "");
  return { cwd: commitAll(cwd), edits, finish };
}

async function oneRun({ folder, loops, random, tally }: Trial, kills: number): Promise<void> {
  const nap = `sleep 600.${process.pid}`;
  const { cwd, edits, finish } = makeProject(join(folder, `run-${++tally.runs}`), nap);
  const env = { ...process.env, TOOLRAIL_HOME: join(folder, "home"), TOOLRAIL_LOOP_RUN: "" };
  const start = (...args: string[]) => spawn(process.execPath, [CLI, "loop", ...args], { cwd, env, detached: true });
  const seen = new Set<string>();
  let id = "";
  for (let kill = 0; kill < kills; kill++) {
    const runner = id ? start("resume", id) : start("run", "loop.json");
    const exited = once(runner, "exit");
    // Each kill comes after a number of progress lines and then a delay.
    let lines = 1 + Math.floor(random() * 10);
    for await (const _ of createInterface(runner.stderr)) if (--lines === 0) break;
    await sleep(random() * 100);
    process.kill((runner.pid as number) * (random() < 0.5 ? 1 : -1), "SIGKILL");
    await exited;

    id = loops.list(1)[0]?.run_id ?? "";
    tally.kills++;
    tally.processes_left += await survivors([nap, id]);
    const { events } = loops.show(id);
    const last = events.at(-1)?.type ?? "";
    tally.killed_after[last] = (tally.killed_after[last] ?? 0) + 1;
    for (const event of events) if ("snapshot" in event) seen.add(event.snapshot.commit ?? "");
    seen.add(git(cwd, "for-each-ref", "--format=%(objectname)", "refs/heads/toolrail"));
  }
  writeFileSync(finish, "");
  const [status] = await once(start("resume", id), "exit");

  git(cwd, "fsck", "--no-dangling");
  const branch = loops.show(id).summary.branch ?? "";
  const missing = (wanted: Iterable<string>, from: string) =>
    [...wanted].filter((one) => one && !from.split("\n").includes(one));
  seen.delete("");
  tally.succeeded += status === 0 && git(cwd, "status", "--porcelain") === "" ? 1 : 0;
  tally.commits_seen += seen.size;
  tally.commits_lost += missing(seen, git(cwd, "rev-list", branch)).length;
  tally.edits_lost += missing(readFileSync(edits, "utf8").split("\n"), git(cwd, "show", `${branch}:work.txt`)).length;
  tally.processes_left += await survivors([nap, id]);
}

/** Gives the watchdog up to ten seconds. */
async function survivors(marks: string[]): Promise<number> {
  const count = () => marks.flatMap(processesWith).length;
  for (let tries = 0; tries < 200 && count() > 0; tries++) await sleep(50);
  return count();
}
