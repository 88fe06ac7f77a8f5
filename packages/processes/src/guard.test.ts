import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { guardFamily } from "./index.ts";

function guarded() {
  const guard = guardFamily("TEST_MARK", randomUUID());
  onTestFinished(guard.close);
  const child = spawn("sleep", ["100"], { env: { PATH: process.env.PATH, ...guard.env } });
  return { guard, child, signal: once(child, "exit").then(([, signal]) => signal) };
}

/** The ids of the watchdogs that this process started. */
function watchdogs() {
  const table = execFileSync("ps", ["-Aww", "-o", "pid=,ppid=,args="], { encoding: "utf8", maxBuffer: 2 ** 26 });
  const rows = table.split("\n").filter((row) => row.includes("watchRunner"));
  return rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .flatMap(([pid, parent]) => (parent === process.pid ? pid : []));
}

test("guards share a watchdog, which kills only the family whose time is up", async () => {
  const [late, renewed, closed] = [guarded(), guarded(), guarded()];
  expect(watchdogs()).toHaveLength(1);
  renewed.guard.expireAt(Date.now() + 60_000);
  late.guard.expireAt(Date.now() + 50);
  await closed.guard.close();
  expect([await late.signal, await closed.signal]).toEqual(["SIGKILL", "SIGTERM"]);
  await renewed.guard.close();
  expect(await renewed.signal).toBe("SIGTERM");
});

test("a watchdog that is lost is replaced at the next update", async () => {
  const { guard, signal } = guarded();
  process.kill(watchdogs()[0], "SIGKILL");
  const telling = setInterval(() => guard.expireAt(Date.now()), 20);
  onTestFinished(() => clearInterval(telling));
  expect(await signal).toBe("SIGKILL");
});
