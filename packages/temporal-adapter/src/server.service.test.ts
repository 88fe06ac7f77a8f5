import { createHmac } from "node:crypto";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { cliIn, freePort, startTemporal, tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { project, until } from "../test/project.ts";
import { runWorker } from "./index.ts";

const env = { PATH: process.env.PATH, TOOLRAIL_OPERATOR_TOKEN: "the-operator", HOOK_SECRET: "the-secret" };

/** The built server on a home of its own. */
async function startReplica(config) {
  const home = tempFolder({ "config.yaml": config });
  mkdirSync(join(home, "node_modules/@toolrail"), { recursive: true });
  symlinkSync(join(import.meta.dirname, ".."), join(home, "node_modules/@toolrail/temporal-adapter"));
  const port = await freePort();
  const serving = cliIn(home, env)("serve", "--port", `${port}`);
  onTestFinished(() => void serving.child.kill("SIGKILL"));
  const url = `http://127.0.0.1:${port}`;
  await until(() => fetch(`${url}/health`).catch(() => false));
  const post = async (path, headers, body) => (await fetch(url + path, { method: "POST", headers, body })).json();
  const operator = { authorization: `Bearer ${env.TOOLRAIL_OPERATOR_TOKEN}`, "content-type": "application/json" };
  const signature = `sha256=${createHmac("sha256", env.HOOK_SECRET).update("{}").digest("hex")}`;
  return {
    deliver: (name) => post(`/webhooks/${name}`, { "x-hub-signature-256": signature }, "{}"),
    ask: async (action, input = {}) => (await post(`/console/${action}`, operator, JSON.stringify(input))).data,
    stop: () => serving.child.kill("SIGTERM") && serving,
  };
}

test("a webhook's run outlives its replica, and another replica shows and approves it", async () => {
  const { address, stop } = await startTemporal();
  const closing = new AbortController();
  const onReady = vi.fn();
  const worker = runWorker({ folder: tempFolder() }, { address }, { signal: closing.signal, onReady });
  onTestFinished(async () => {
    closing.abort();
    await worker.finally(stop);
  });
  const it = project({
    agent: "until [ -f $OUT/go ]; do sleep 0.1; done; touch done",
    gates: "success",
    sandbox: false,
  });
  const plain = project({ agent: "touch done", git: false, sandbox: false });
  const webhooks = {
    fix: { loop: it.file, secret_env: "HOOK_SECRET" },
    plain: { loop: plain.file, secret_env: "HOOK_SECRET" },
  };
  const [one, other] = await Promise.all([1, 2].map(() => startReplica({ temporal: { address }, webhooks })));

  await until(() => onReady.mock.calls.length > 0);
  const delivered = await one.deliver("fix");
  expect(delivered).toMatchObject({ ok: true, data: { status: "started" } });
  const { run_id } = delivered.data;
  await until(async () => (await other.ask("runs"))[0]?.run_id === run_id);
  await one.stop();
  it.touch("go");
  const reaches = (id, status) =>
    until(async () => (await other.ask("run", { run_id: id }))?.summary.status === status);
  await reaches(run_id, "awaiting_approval");
  expect((await other.ask("runDiff", { run_id })).diff).toContain("b/done");
  await until(() => other.ask("approveRun", { run_id, gate: "success" }));
  await reaches(run_id, "succeeded");

  // A loop without git cannot run on Temporal, so it stays on the replica.
  await reaches((await other.deliver("plain")).data.run_id, "succeeded");
  expect(await other.ask("runs")).toHaveLength(2);
}, 240_000);
