import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, cliIn, commitAll, git, processesWith, serve, tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test, vi } from "vitest";

function setUp(settings, { homeFiles = {}, env = {}, isRepository = true } = {}) {
  const [home, out] = [tempFolder(homeFiles), tempFolder()];
  const cwd = tempFolder({ "loop.json": { goal: "Make a file named done", checks: "test -f done", ...settings } });
  if (isRepository) commitAll(cwd);
  const toolrail = cliIn(home, { PATH: process.env.PATH, OUT: out, CLI, ...env }, cwd);
  const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 20 });
  return {
    home,
    cwd,
    out,
    loop: (...args) => toolrail("loop", ...args),
    until,
    started: () => until(() => existsSync(join(out, "going"))),
    read: (name) => readFileSync(join(out, name), "utf8"),
  };
}

const catalog = (url) => ({
  "catalog/shop.json": {
    namespace: "shop",
    base_url: url,
    auth: { type: "bearer", env: "SHOP_TOKEN" },
    tools: {
      get: { description: "Get the order", method: "GET", path: "/order" },
      drop: { description: "Delete the order", method: "DELETE", path: "/order" },
    },
  },
});

test("a run prints its limits and progress on stderr, and one result on stdout", async () => {
  const { loop, home } = setUp({ agent: { command: "touch done" } });
  const { status, result, stderr } = await loop("run", "loop.json");
  expect([status, result]).toMatchObject([0, { ok: true, data: { outcome: "succeeded", iterations: 1 } }]);
  expect(stderr).toMatch(/Limits: 20 iterations, 2 h, tokens not measured.*Iteration 1: touch done/s);
  expect(readFileSync(result.data.report, "utf8")).toContain("Ready to merge");

  const ownBin = join(import.meta.dirname, "../dist/toolrail-loop.js");
  const listed = JSON.parse(execFileSync(process.execPath, [ownBin, "list"], { env: { TOOLRAIL_HOME: home } }));
  expect(listed.data).toMatchObject([{ run_id: result.data.run_id, status: "succeeded" }]);
  expect(await loop("run", "loop.json", "--max-iterations=3")).toMatchObject({ status: 2 });
  expect(await loop("show", "r_none")).toMatchObject({ status: 1, result: { error: { code: "UNKNOWN_RUN" } } });
});

test("an agent's tree dies with a killed runner, and resuming first ends any survivor", async () => {
  const nap = `sleep 400.${process.pid}`;
  const spend = `echo '{"type":"toolrail.usage","tokens":70}'; echo working`;
  const stubborn = `trap '' TERM; touch half; ${spend}; (setsid ${nap} &); setsid env -i ${nap} & echo $TOOLRAIL_LOOP_PROCESS > $OUT/mark; touch $OUT/going; wait`;
  const { loop, home, started, until, read } = setUp({
    agent: { command: `test -f half && exec touch done; ${stubborn}` },
  });
  const running = loop("run", "loop.json");
  await started();
  await until(async () => (await loop("list")).result.data[0].activity === "working");
  running.child.kill("SIGKILL");
  await until(() => processesWith(nap).length === 0);

  // As if the watchdog had been killed too.
  const survivor = spawn("sleep", ["100"], {
    env: { PATH: process.env.PATH, TOOLRAIL_LOOP_PROCESS: read("mark").trim() },
  });
  onTestFinished(() => void survivor.kill());
  const ended = once(survivor, "exit");
  const [{ run_id, status }] = (await loop("list")).result.data;
  expect(readFileSync(join(home, "data/loops", run_id, "logs/1.log"), "utf8")).toMatch(/=== Output.*working/s);
  expect(status).toBe("interrupted");
  expect((await loop("resume", run_id)).result.data).toMatchObject({
    outcome: "succeeded",
    iterations: 2,
    cost: { tokens: 70 },
  });
  expect(await ended).toEqual([null, "SIGTERM"]);
});

test("Ctrl+C stops the run, with a result", async () => {
  const { loop, started } = setUp({ agent: { command: "touch $OUT/going; sleep 100" } });
  const running = loop("run", "loop.json");
  await started();
  running.child.kill("SIGINT");
  expect(await running).toMatchObject({
    status: 1,
    result: { data: { outcome: "stopped" }, error: { code: "STOPPED" } },
  });
});

test("a run that fills the disk says how to go on, leaves no process, and resumes with nobody reading it", async () => {
  const nap = `sleep 500.${process.pid}`;
  const command = `touch work-$TOOLRAIL_LOOP_ITERATION; ${nap} & test ! -f $OUT/room || touch done`;
  const { loop, home, cwd, out } = setUp({ agent: { command }, limits: { same_failure: 50 } });
  // No file may pass this many blocks, which is a full disk that needs no mount.
  const limited = ["-c", 'ulimit -f 400; exec "$@"', "sh", process.execPath, CLI, "loop", "run", "loop.json"];
  const env = { PATH: process.env.PATH, TOOLRAIL_HOME: home, OUT: out };
  const { error } = JSON.parse(spawnSync("sh", limited, { cwd, env }).stdout);
  expect(error).toMatchObject({ code: "STORAGE_UNAVAILABLE", message: expect.stringContaining("journal.db") });
  expect(error.next_step).toContain(`toolrail loop resume ${error.run_id}`);
  expect([...processesWith(nap), ...processesWith(error.run_id)]).toEqual([]);

  writeFileSync(join(out, "room"), "");
  const resumed = loop("resume", error.run_id);
  for (const pipe of [resumed.child.stdout, resumed.child.stderr]) pipe.destroy();
  expect((await resumed).status).toBe(0);
  expect(git(cwd, "ls-tree", "--name-only", `toolrail/loop/${error.run_id}`)).toMatch(/^done\n.*work-1\nwork-2/s);
});

test("a detached run outlives its command, refuses a second, and stops when asked, whatever the settings", async () => {
  const { loop, home, started, until } = setUp({ agent: { command: "touch $OUT/going; sleep 60" } });
  const { run_id, pid } = (await loop("run", "loop.json", "--detach")).result.data;
  await started();
  expect((await loop("run", "loop.json", "--detach")).result.error.code).toBe("LOOP_BUSY");
  writeFileSync(join(home, "config.yaml"), "policy: [");
  expect((await loop("resume", run_id)).result.error.code).toBe("INVALID_FILE");
  const following = loop("show", run_id, "--follow");
  expect(await loop("stop", run_id)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("only this machine's runs"),
    result: { data: { outcome: "stopped" } },
  });
  expect((await following).stderr).toContain("Halted (stopped)");
  expect(pid).toBeGreaterThan(0);
  await until(() => processesWith(run_id).length === 0);
});

test("an agent has no credential, and cannot do what is a person's", async () => {
  const api = await serve();
  const tries = [
    "loop approve $TOOLRAIL_LOOP_RUN",
    "loop resume $TOOLRAIL_LOOP_RUN",
    "loop message $TOOLRAIL_LOOP_RUN Relax",
    "loop run loop.json",
    "loop schedule loop.json",
    "call shop_drop --yes",
    "approve a_1",
    "resolve w_1",
  ];
  const command = `env > $OUT/env; ${tries.map((words) => `node $CLI ${words} >> $OUT/answers &`).join(" ")} wait; touch done`;
  const env = { SHOP_TOKEN: "secret-1", OTHER_KEY: "secret-2", TOOLRAIL_TOKEN: "secret-3", OPENAI_API_KEY: "secret-4" };
  const { loop, read } = setUp(
    { agent: { command }, gates: "success" },
    {
      env,
      homeFiles: {
        ...catalog(api.url),
        ".env": "OTHER_KEY=x",
        "config.yaml": "models: { m: { provider: openai, model: m } }",
      },
    },
  );
  const parked = await loop("run", "loop.json");
  expect([parked.status, parked.result.data.outcome]).toEqual([1, "awaiting_approval"]);
  expect(read("env")).not.toContain("secret-");
  expect(read("answers").match(/PERSON_ONLY/g)).toHaveLength(tries.length);
  expect(api.requests).toEqual([]);
  expect((await loop("approve", parked.result.data.run_id)).status).toBe(0);
});

test("a check can be a catalog read, outside any repository, and never a write", async () => {
  const replies = [
    { status: 503 },
    ...Array(4).fill({ status: 404 }),
    { json: { state: "open" } },
    { json: { state: "paid" } },
  ];
  const api = await serve(() => ({ headers: { "retry-after": "0" }, ...replies.shift() }));
  const options = { homeFiles: { ...catalog(api.url), ".env": "SHOP_TOKEN=secret-1" }, isRepository: false };
  const settings = { agent: { command: "true" }, limits: { pause_seconds: 0.01 } };
  const paid = await setUp(
    { ...settings, checks: { call: "shop_get", select: "state", expect: "paid" } },
    options,
  ).loop("run", "loop.json");
  expect(paid.result.data).toMatchObject({ outcome: "succeeded", iterations: 5, branch: null });
  expect(api.requests[0].headers.authorization).toBe("Bearer secret-1");
  const write = await setUp({ ...settings, checks: { call: "shop_drop", status: 204 } }, options).loop(
    "run",
    "loop.json",
  );
  expect(write.result.data).toMatchObject({
    outcome: "blocked",
    iterations: 0,
    reason: expect.stringContaining("changes data"),
  });
});

test("show --follow streams the agent's output and cost, and a message reaches the next iteration", async () => {
  const first = `echo '{"type":"toolrail.usage","tokens":70}'; echo working; until [ -f $OUT/go ]; do sleep 0.05; done`;
  const { loop, out, until } = setUp({ agent: { command: `if grep -q Finish; then touch done; else ${first}; fi` } });
  const { run_id } = (await loop("run", "loop.json", "--detach")).result.data;
  onTestFinished(async () => void (await loop("stop", run_id)));
  const following = loop("show", run_id, "--follow");
  let printed = "";
  following.child.stderr.on("data", (text) => {
    printed += text;
  });
  await until(() => printed.includes("  | working") && printed.includes("Cost so far: 70 tokens"));
  expect((await loop("message", run_id, "Finish now")).status).toBe(0);
  writeFileSync(join(out, "go"), "");
  expect((await following).stderr).toMatch(/Message: Finish now.*Iteration 2.*Halted \(succeeded\)/s);
});

test("after a runner is killed in a round, each task's agent goes on in its worktree, and is charged", async () => {
  const nap = `sleep 401.${process.pid}`;
  const spend = `echo '{"type":"toolrail.usage","tokens":70}'`;
  const command = `T=$TOOLRAIL_LOOP_TASK; test -f half && exec mv half f$T; touch half; ${spend}; ${nap}`;
  const { loop, cwd, until } = setUp({ agent: { command }, checks: [], tasks: "tasks.md", parallel: 2 });
  writeFileSync(join(cwd, "tasks.md"), "- [ ] One\n  check: test -f f1\n- [ ] Two\n  check: test -f f2\n");
  const running = loop("run", "loop.json");
  const { run_id } = await until(async () => (await loop("list")).result.data.find(({ cost }) => cost.tokens === 140));
  running.child.kill("SIGKILL");
  await until(() => processesWith(nap).length === 0);
  const { data } = (await loop("resume", run_id)).result;
  expect(data).toMatchObject({ outcome: "succeeded", iterations: 4, cost: { tokens: 140, complete: false } });
});
