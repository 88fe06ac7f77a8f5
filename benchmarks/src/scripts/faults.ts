import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Result } from "@toolrail/gateway";
import { openHome } from "@toolrail/home";

const params = { id: { type: "string" } };
const TOOLS = {
  get: { description: "Get a number", method: "GET", path: "/number" },
  add: { description: "Add an entry", method: "POST", path: "/entries/{id}", params },
  remove: { description: "Remove an entry", method: "DELETE", path: "/entries/{id}", params },
};

/** Its writes depend on a read that never gives the same twice, on the clock and on random values. */
const script = (name: number) => `
  const [a, b] = await Promise.all([call("log_get"), call("log_get")]);
  const id = (step) => ["${name}", step, a.number, b.number, Date.now(), Math.random()].join("_");
  await Promise.all([0, 1].map((step) => call("log_add", { id: id(step) }).catch(() => {})));
  await call("log_get");
  for (const step of [2, 3]) await call("${name % 3 ? "log_add" : "log_remove"}", { id: id(step) });`;
const WRITES_PER_SCRIPT = 4;

type Options = { folder: string; scripts: number; seed: number; killRate: number; env?: Record<string, string> };

/**
 * Sends each script until it succeeds, while its process is killed and its connections are cut, before or after a request
 * takes effect. It plays the person too: it approves, and settles an unknown write by what the service holds.
 */
export async function runFaults({ folder, scripts, seed, killRate, env = {} }: Options) {
  let state = seed;
  function random(): number {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  }
  const totals = { kills: 0, cuts: 0, approvals: 0, settled: 0 };
  const applied: string[] = [];
  let worker: ChildProcess | undefined;
  let isRunning = false;
  let number = 0;

  const server = createServer(({ method, url = "", socket }, response) => {
    const roll = isRunning ? random() : 1;
    const isFault = roll < killRate + (method === "GET" ? 0 : 0.05);
    if (method !== "GET" && !(isFault && random() < 0.5)) applied.push(url.replace("/entries/", ""));
    if (!isFault) return response.setHeader("content-type", "application/json").end(`{"number":${number++}}`);
    if (roll < killRate) return worker?.kill("SIGKILL");
    totals.cuts++;
    return socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const base_url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  mkdirSync(join(folder, "catalog"), { recursive: true });
  writeFileSync(join(folder, "catalog/log.json"), JSON.stringify({ namespace: "log", base_url, tools: TOOLS }));
  const home = openHome({ folder, env });
  const { operator } = home.gateway;

  async function send(name: number): Promise<Result | undefined> {
    if (!worker) {
      const execArgv = ["--import", import.meta.resolve("tsx"), "--conditions=@toolrail/source"];
      worker = fork(new URL("./worker.ts", import.meta.url), [folder], { execArgv, env });
      await once(worker, "message");
    }
    const listening = new AbortController();
    const ends = ["message", "exit"].map((event) => once(worker as ChildProcess, event, listening));
    isRunning = true;
    worker.send({ code: script(name), idempotency_key: `script-${name}` });
    const [result] = (await Promise.race(ends)) as [Result | null];
    listening.abort();
    isRunning = false;
    if (result && !worker.killed) return result;
    totals.kills++;
    worker = undefined;
    return undefined;
  }

  async function settle(run: string): Promise<void> {
    const found = await operator.find({ write_id: run });
    for (const { state, write_id = "" } of (found.ok && found.data?.ops) || []) {
      const op = state === "unknown" ? await operator.find({ write_id }) : undefined;
      if (!op?.ok) continue;
      const { id } = (op.data?.args ?? {}) as { id: string };
      await operator.resolve({ write_id, outcome: applied.includes(id) ? "succeeded" : "rejected" });
      totals.settled++;
    }
  }

  try {
    for (let name = 0; name < scripts; name++) {
      for (let tries = 0, result = await send(name); !result?.ok; result = await send(name)) {
        if (++tries > 50) throw new Error(`Script ${name} does not finish: ${JSON.stringify(result)}`);
        const { approval_id, write_id } = result?.error ?? { approval_id: undefined, write_id: undefined };
        if (approval_id)
          totals.approvals += Number((await operator.answer({ id: String(approval_id), granted: true })).ok);
        else if (write_id) await settle(String(write_id));
      }
    }
  } finally {
    worker?.kill();
    server.close().closeAllConnections();
    await home.close();
  }
  const distinct = new Set(applied.map((id) => id.split("_", 2).join())).size;
  return { ...totals, duplicates: applied.length - distinct, lost: scripts * WRITES_PER_SCRIPT - distinct };
}
