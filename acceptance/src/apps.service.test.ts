import { join } from "node:path";
import { commitAll, git, startTemporal } from "@toolrail/testing";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { newMachine } from "./machine.ts";
import { doMainJob } from "./main-job.ts";
import { stageRelease } from "./release.ts";

vi.setConfig({ testTimeout: 300_000 });

let release;
beforeAll(async () => {
  release = await stageRelease();
});
afterAll(() => release?.remove());

async function machineWith(name, ...flags) {
  const machine = newMachine(release);
  await machine.npm("install", "--global", release.tarballOf(name), ...flags);
  return machine;
}

/** Starts a program that runs until the test ends, and gives a way to read its stderr so far. */
function leaveRunning(machine, program, args, env = {}) {
  const child = machine.run(program, args, { reject: false, env });
  let said = "";
  child.stderr.on("data", (chunk) => {
    said += chunk;
  });
  onTestFinished(async () => {
    child.kill();
    await child;
  });
  return () => said;
}

function makeLoop({ write, project }, more = "") {
  write("loop.yaml", `goal: Leave a note\nchecks: [test -f note]\nagent: { command: [touch, note] }\n${more}`);
  commitAll(project);
}

test("toolrail does its main job", async () => {
  await doMainJob(await machineWith("toolrail"));
});

test("toolrail says what to do if its native module was not built", async () => {
  const { run } = await machineWith("toolrail", "--ignore-scripts");
  const { stdout } = await run("toolrail", ["history"], { reject: false });
  // Only the version for Node 20 has anything to build.
  const expected = process.versions.node.startsWith("20.") ? { error: { code: "NOT_INSTALLED" } } : { ok: true };
  expect(JSON.parse(stdout)).toMatchObject(expected);
});

test("toolrail-server serves the console", async () => {
  const machine = await machineWith("@toolrail/server");
  const said = leaveRunning(machine, "toolrail-server", ["--port", "0"]);
  const url = await vi.waitUntil(() => /http:\/\/127\.0\.0\.1:\d+/.exec(said())?.[0], 60_000);
  expect((await fetch(`${url}/health`)).status).toBe(200);
  expect(await (await fetch(url)).text()).toContain("<title>Toolrail");
});

test("toolrail-loop runs a loop in the sandbox", async () => {
  const machine = await machineWith("@toolrail/loop");
  makeLoop(machine, "sandbox: true");
  const { stdout } = await machine.run("toolrail-loop", ["run", "loop.yaml"]);
  expect(JSON.parse(stdout).data).toMatchObject({ outcome: "succeeded", iterations: 1 });
});

test("toolrail runs a loop on Temporal, with the adapter installed in its home", async () => {
  const [machine, temporal] = await Promise.all([machineWith("toolrail"), startTemporal()]);
  onTestFinished(() => temporal.stop());
  await machine.npm("install", "--prefix", join(machine.home, ".toolrail"), "@toolrail/temporal-adapter");
  makeLoop(machine);
  git(machine.home, "init", "--bare", "remote.git");
  git(machine.project, "remote", "add", "origin", join(machine.home, "remote.git"));

  const env = { TOOLRAIL_TEMPORAL_ADDRESS: temporal.address };
  leaveRunning(machine, "toolrail", ["loop", "worker"], env);
  const { stdout } = await vi.waitFor(() => machine.run("toolrail", ["loop", "run", "loop.yaml"], { env }), 120_000);
  expect(JSON.parse(stdout).data).toMatchObject({ outcome: "succeeded", iterations: 1 });
  await expect.poll(() => temporal.count("WorkflowType='toolrailRun'"), { timeout: 60_000 }).toBe(1);
});
