import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { certificate, cliIn, git, processesWith, startTemporal, tempFolder } from "@toolrail/testing";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { secureFront } from "../test/front.ts";
import { project, until } from "../test/project.ts";
import { openTemporalLoops } from "./index.ts";

let temporal;
beforeAll(async () => {
  temporal = await startTemporal();
});
afterAll(() => temporal?.stop());

/** The built CLI on a home of its own, with the adapter installed there. */
function machine(settings, cwd, env = {}) {
  const home = tempFolder({ "config.yaml": { temporal: { address: temporal.address, ...settings } } });
  mkdirSync(join(home, "node_modules/@toolrail"), { recursive: true });
  symlinkSync(join(import.meta.dirname, ".."), join(home, "node_modules/@toolrail/temporal-adapter"));
  const toolrail = cliIn(home, { PATH: process.env.PATH, ...env }, cwd);
  return (...args) => {
    const running = toolrail("loop", ...args);
    onTestFinished(async () => {
      running.child.kill("SIGKILL");
      await running;
    });
    return running;
  };
}

async function startWorker(settings, env) {
  const running = machine(settings, undefined, env)("worker");
  await new Promise((resolve, reject) => {
    running.child.stderr.on("data", (text) => text.includes("Taking steps") && resolve());
    running.then(({ stdout, stderr }) => reject(new Error(stdout + stderr)));
  });
  return running.child;
}

const SPENDING = { type: "assistant", message: { content: [{ name: "Hang" }], usage: { input_tokens: 700 } } };

async function loseWorker(signal, sleep) {
  const settings = { task_queue: signal, lease_seconds: 5 };
  const hang = `${sleep} & echo $! > $OUT/pid; echo '${JSON.stringify(SPENDING)}'; wait`;
  const retry = "ps -o stat= -p $(cat $OUT/pid) | grep -v Z > $OUT/beside; touch done";
  const it = project({
    claude: `if [ ! -f one ]; then touch one; elif [ -f $OUT/lost ]; then ${retry}; else ${hang}; fi`,
  });
  const first = await startWorker(settings);
  const running = machine(settings, it.directory)("run", "loop.json");
  // Once Temporal shows what the agent is doing, it has heard what the agent has spent.
  const loops = await openTemporalLoops({ folder: tempFolder() }, { address: temporal.address });
  onTestFinished(loops.close);
  const isHanging = ({ activity, branch }) => activity?.includes("Hang") && git(it.remote, "branch").includes(branch);
  await until(async () => (await loops.list()).some(isHanging));
  first.kill(signal);
  it.touch("lost");
  await startWorker(settings);
  await until(() => processesWith(sleep).length === 0);
  // Its open polls would only slow the rest down.
  first.kill("SIGKILL");

  const { data } = (await running).result;
  expect(data, signal).toMatchObject({ outcome: "succeeded", cost: { complete: false } });
  expect(data.cost.tokens).toBeGreaterThanOrEqual(700);
  expect((await loops.show(data.run_id)).events.map(({ type }) => type)).toContain("interrupted");
  expect(it.filesOn(data.branch)).toEqual(["done", "loop.json", "one"]);
  expect(it.read("beside"), signal).toBe("");
}

// A frozen worker stands for one that is cut off: it goes unheard, and does not die.
test("a loop whose worker is killed or frozen finishes on another, with its spending kept and no process left", async () => {
  await Promise.all(
    ["SIGKILL", "SIGSTOP"].map((signal, index) => loseWorker(signal, `sleep 300.${process.pid}${index}`)),
  );
}, 180_000);

test("a gate survives a restart of Temporal", async () => {
  const settings = { task_queue: "gate" };
  const it = project({ agent: "touch done", gates: "success" });
  const worker = await startWorker(settings);
  const loop = machine(settings, it.directory);
  const { run_id, outcome } = (await loop("run", "loop.json")).result.data;
  expect(outcome).toBe("awaiting_approval");

  await temporal.restart();
  // The worker takes a moment to find the server again.
  const shown = async () => expect((await loop("show", run_id)).result.data.status).toBe("awaiting_approval");
  await vi.waitFor(shown, { timeout: 90_000 });
  expect((await loop("approve", run_id)).result).toMatchObject({ ok: true, data: { iterations: 1 } });
  const listed = async () => expect((await loop("list")).result.data[0]).toMatchObject({ run_id, status: "succeeded" });
  await vi.waitFor(listed, { timeout: 30_000 });
  worker.kill("SIGTERM");
  expect(await once(worker, "exit")).toEqual([0, null]);
}, 120_000);

test("a run goes over TLS with a certificate and a key, which neither an agent nor an error gives away", async () => {
  const env = { CLOUD_KEY: "key-of-the-cloud" };
  // The server's pair serves as a client's too: the worker's TLS library takes only X.509 version 3.
  const tls = { ca: certificate("ca"), cert: certificate("server"), key: certificate("server-key") };
  const address = await secureFront(temporal.address, env.CLOUD_KEY);
  const settings = { address, task_queue: "tls", key_env: "CLOUD_KEY", tls };
  const it = project({ agent: "env > $OUT/env; touch done" });
  await startWorker(settings, env);
  expect((await machine(settings, it.directory, env)("run", "loop.json")).result.ok).toBe(true);
  expect(it.read("env")).not.toContain(env.CLOUD_KEY);

  const refusals = [
    [{}, { CLOUD_KEY: "another-key" }, "Bearer [masked] is unknown"],
    [{}, { CLOUD_KEY: "two\nlines" }, "a character that a header cannot"],
    [{}, {}, "CLOUD_KEY, which temporal.key_env names, is not set"],
    [{ tls: { ...tls, ca: undefined } }, env, "cannot be used"],
    [{ tls: { ...tls, key: undefined } }, env, "needs both cert and key"],
    [{ tls: { ca: "none.pem" } }, env, "none.pem, which cannot be read"],
    // The server behind has no TLS, so the key must not reach it.
    [{ address: temporal.address, tls: undefined }, env, "cannot be used"],
  ];
  const refused = refusals.map(async ([changes, variables, cause]) => {
    const { result } = await machine({ ...settings, ...changes }, undefined, variables)("list");
    expect(result.error.message).toContain(cause);
  });
  await Promise.all(refused);
}, 120_000);

test("a home that selects Temporal without the adapter says how to install it", async () => {
  const { result } = await cliIn(tempFolder(), { TOOLRAIL_TEMPORAL_ADDRESS: temporal.address })("loop", "list");
  expect(result.error).toMatchObject({ code: "NOT_INSTALLED", next_step: expect.stringContaining("npm install") });
});
