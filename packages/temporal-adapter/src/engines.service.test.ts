import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Worker } from "@temporalio/worker";
import { newRun, openLoops, readLoopFile } from "@toolrail/loop-runtime";
import { git, startTemporal, tempFolder } from "@toolrail/testing";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { project, until, verdict } from "../test/project.ts";
import { connect } from "./connection.ts";
import { openTemporalLoops, runWorker } from "./index.ts";
import { withDefaults } from "./settings.ts";
import { plan, startRun } from "./start.ts";
import { bundle } from "./worker.ts";

const root = mkdtempSync(join(tmpdir(), "toolrail-"));
const closing = new AbortController();
const workers = [];
let temporal;
let loops;

beforeAll(async () => {
  temporal = await startTemporal();
  const queues = { task_queue: "work", judge_queue: "judge" };
  const settings = { address: temporal.address, ...queues };
  for (const queue of Object.values(queues)) {
    await new Promise((onReady, reject) => {
      const options = { queue, steps: 10, signal: closing.signal, onReady };
      workers.push(runWorker({ folder: join(root, queue) }, settings, options).catch(reject));
    });
  }
  loops = await openTemporalLoops({ folder: join(root, "client") }, settings);
});

afterAll(async () => {
  closing.abort();
  await Promise.all([...workers, loops?.close()]);
  await temporal?.stop();
  rmSync(root, { recursive: true, force: true });
});

const start = async (engine, it) => engine.start(await readLoopFile(it.file), { directory: it.directory });

const SCENARIOS = [
  { name: "success", outcomes: ["succeeded"], loop: { agent: "touch step$N; [ $N = 1 ] || touch done" } },
  { name: "spinning", outcomes: ["spinning"], loop: { agent: "true", limits: { no_change: 2 } } },
  { name: "drift", outcomes: ["drift"], loop: { agent: "echo $N > a.test.js" }, files: { "a.test.js": "kept" } },
  { name: "a failed setup", outcomes: ["blocked"], loop: { agent: "touch done", setup: "false" } },
  {
    name: "a setup that the agent breaks for the judge's machine alone",
    outcomes: ["succeeded"],
    loop: {
      setup: "sh setup.sh",
      agent: "echo 'pwd | grep -qv /judge/' > setup.sh; touch done",
      judge: `test -f built -a -f done && ${verdict("pass")}`,
    },
    files: { "setup.sh": "touch built", ".gitignore": "built" },
  },
  {
    name: "a rate limit",
    outcomes: ["succeeded"],
    loop: { agent: "[ -f $OUT/asked ] && touch done || { touch $OUT/asked; exit 75; }" },
  },
  {
    name: "a judge that rejects once",
    outcomes: ["succeeded"],
    loop: { agent: "touch done step$N", judge: `[ -f step2 ] && ${verdict("pass")} || ${verdict("fail")}` },
  },
  {
    name: "parallel tasks, of which one conflicts and one is set aside until a resume",
    outcomes: ["spinning", "succeeded"],
    loop: {
      agent: "T=$TOOLRAIL_LOOP_TASK; if [ $T != 3 -o -f $OUT/halted ]; then echo $T >> list; else touch half; fi",
      checks: [],
      tasks: "tasks.json",
      parallel: 3,
      notify: "touch $OUT/halted",
      limits: { no_change: 1 },
    },
    files: { "tasks.json": [1, 2, 3].map((n) => ({ task: `Add ${n}`, checks: `grep -q ${n} list` })) },
    next: async (engine, id) => (await engine.resume(id)).result,
  },
  {
    name: "a budget that is raised",
    outcomes: ["out_of_budget", "succeeded"],
    loop: { agent: "touch step$N; [ $N = 1 ] || touch done", limits: { iterations: 1 } },
    next: async (engine, id) => (await engine.resume(id, { caps: { iterations: 2 } })).result,
  },
  {
    name: "a gate that is opened",
    outcomes: ["awaiting_approval", "succeeded"],
    loop: { agent: "touch done", gates: "success" },
    next: async (engine, id) => (await engine.approve(id)).result,
  },
  {
    name: "a gate that is turned down",
    outcomes: ["awaiting_approval", "stopped"],
    loop: { agent: "touch done", gates: "start" },
    next: (engine, id) => engine.stop(id),
  },
];

async function play(engine, { loop, files, next }) {
  const it = project(loop, files);
  const { run_id, result } = await start(engine, it);
  const results = [await result];
  if (next) results.push(await next(engine, run_id));
  const { branch, iterations, merge, report } = results.at(-1).data;
  expect(readFileSync(report, "utf8")).toContain(run_id);
  return {
    outcomes: results.map(({ data }) => data.outcome),
    iterations,
    merge,
    events: (await engine.show(run_id)).events.map(({ type }) => type),
    files: iterations > 0 && it.filesOn(branch),
  };
}

// All at once, since most of a run's time is spent waiting for Temporal.
test("every scenario ends the same on both engines", async () => {
  const local = openLoops({ folder: tempFolder() });
  onTestFinished(local.close);
  const played = SCENARIOS.map(async (scenario) => {
    const [here, there] = await Promise.all([play(local, scenario), play(loops, scenario)]);
    expect(there, scenario.name).toEqual(here);
    expect(there.outcomes, scenario.name).toEqual(scenario.outcomes);
  });
  await Promise.all(played);
}, 180_000);

test("the judge works in its own queue's folder, and the remote is left with only the branch", async () => {
  const it = project({ agent: "pwd > $OUT/agent; touch done", judge: `pwd > $OUT/judge; ${verdict("pass")}` });
  const { data } = await (await start(loops, it)).result;
  expect(it.read("agent")).toContain(`/work/${data.run_id}/`);
  expect(it.read("judge")).toContain(`/judge/${data.run_id}/`);
  expect(git(it.remote, "for-each-ref", "--format=%(refname)")).toBe(`refs/heads/main\nrefs/heads/${data.branch}`);
});

test("runs never overlap, a stop keeps the work, and a removed run is gone", async () => {
  const it = project({ agent: "touch half $OUT/going; sleep 100" });
  const { run_id, result } = await start(loops, it);
  await until(() => it.has("going"));
  await expect(start(loops, it)).rejects.toThrow("never overlap");
  await expect(loops.resume(run_id)).rejects.toThrow("is running");
  await until(async () => (await loops.list(1))[0]?.run_id === run_id);
  const { data } = await loops.stop(run_id);
  expect([data.outcome, (await result).data.outcome]).toEqual(["stopped", "stopped"]);
  expect(it.filesOn(data.branch)).toContain("half");
  await loops.remove(run_id);
  await expect(loops.show(run_id)).rejects.toThrow("There is no run");
});

test("a long run continues as new, and keeps every event", async () => {
  const it = project({ agent: "touch step$N", limits: { iterations: 12, same_failure: 50 } });
  const { data } = await (await start(loops, it)).result;
  const { events } = await loops.show(data.run_id);
  expect(events.filter(({ type }) => type === "began").map(({ step }) => step.iteration)).toEqual(
    Array.from({ length: 12 }, (_, index) => index + 1),
  );
  expect([events[0].type, data.outcome]).toEqual(["started", "out_of_budget"]);
  await until(async () => (await temporal.count(`WorkflowId = '${data.run_id}'`)) > 1);
});

test("a live run shows its output and its diff, and takes a message", async () => {
  const wait = "echo working; until [ -f $OUT/go ]; do sleep 0.1; done";
  const it = project({ agent: `if grep -q Finish; then touch done; else ${wait}; fi` });
  const { run_id, result } = await start(loops, it);
  await until(async () => (await loops.output(run_id)).text === "working\n");
  expect((await loops.output(run_id, (await loops.output(run_id)).offset)).text).toBe("");
  await loops.message(run_id, "Finish now");
  it.touch("go");
  expect((await result).data).toMatchObject({ outcome: "succeeded", iterations: 2 });
  expect(await loops.diff(run_id)).toContain("b/done");
}, 120_000);

test("a schedule waits for its last branch to be merged, and is listed and ended by its id", async () => {
  const it = project({ name: "nightly", agent: "touch done", schedule: "*/2 * * * * *" });
  const skips = [];
  const running = loops.schedule(it.file, {
    directory: it.directory,
    onResult: ({ error }) => skips.push(error?.message),
  });
  await until(() => skips.some((message) => message?.includes("which is not merged")));
  const [{ id, name }] = await loops.schedules();
  expect(name).toBe("nightly");
  await loops.unschedule(id);
  await running;
  expect(await loops.schedules()).toEqual([]);
}, 120_000);

test("a schedule starts runs, and skips its turn while one is parked", async () => {
  const it = project({ agent: "true", schedule: "* * * * * *", gates: "start" });
  const [stop, codes] = [new AbortController(), []];
  const onResult = ({ error }) => {
    codes.push(error.code);
    if (error.message.includes("is awaiting approval")) stop.abort();
  };
  await loops.schedule(it.file, { directory: it.directory, signal: stop.signal, onResult });
  expect(new Set(codes)).toEqual(new Set(["AWAITING_APPROVAL", "LOOP_BUSY"]));
});

// A halted run's workflow stays open, so every later worker must be able to replay it.
test.each([1, 2])("a saved history of version %i, through a gate to success, replays", async (version) => {
  const saved = gunzipSync(readFileSync(join(import.meta.dirname, `../fixtures/history-${version}.json.gz`)));
  const options = { workflowBundle: await bundle() };
  await expect(Worker.runReplayHistory(options, JSON.parse(saved))).resolves.toBeUndefined();
  const skewed = JSON.parse(`${saved}`.replaceAll('"name":"perform"', '"name":"other"'));
  await expect(Worker.runReplayHistory(options, skewed)).rejects.toThrow(/determinis/i);
});

test("a run that a later release started is refused, and no worker moves it", async () => {
  const it = project({ agent: "touch done" });
  const settings = withDefaults({ address: temporal.address, task_queue: "work" });
  const client = await connect(settings);
  onTestFinished(() => client.connection.close());
  const run = { ...(await newRun(await readLoopFile(it.file), { folder: root }, it)), version: 99 };
  await startRun(client, await plan(client, run, settings), run.origin.git_dir);
  for (const action of ["show", "resume", "stop", "remove"]) {
    await expect(loops[action](run.id), action).rejects.toThrow("has format version 99");
  }
  const handle = client.workflow.getHandle(run.id);
  const isPutBack = ({ workflowTaskFailedEventAttributes: task }) => task?.failure.message.includes("Upgrade");
  await until(async () => (await handle.fetchHistory()).events.some(isPutBack));
  expect(await handle.describe()).toMatchObject({ status: { name: "RUNNING" }, memo: { digest: { count: 1 } } });
  await handle.terminate();
});

test("a run that no worker could fetch is refused", async () => {
  const it = project({ agent: "true" });
  git(it.directory, "remote", "set-url", "origin", "http://me:secret@127.0.0.1/repository");
  await expect(start(loops, it)).rejects.toThrow("holds a login");
  git(it.directory, "remote", "remove", "origin");
  await expect(start(loops, it)).rejects.toThrow("no remote named origin");
  await expect(start(loops, project({ agent: "true", git: false }))).rejects.toThrow("needs git");
});
