import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { vi } from "vitest";
import { serviceBinary } from "./service-binary.ts";
import { freePort } from "./service-process.ts";

/** Starts Temporal's development server, headless on loopback, with a database that outlasts `restart`. */
export async function startTemporal() {
  const binary = serviceBinary("temporal");
  const folder = mkdtempSync(join(tmpdir(), "toolrail-temporal-"));
  const [port, env] = [await freePort(), { HOME: folder }];
  const address = `127.0.0.1:${port}`;
  let server: ChildProcess;
  let exited: Promise<unknown>;

  async function start(): Promise<void> {
    const where = ["--ip", "127.0.0.1", "--port", `${port}`, "--db-filename", join(folder, "temporal.db")];
    server = spawn(binary, ["server", "start-dev", "--headless", ...where], { env, stdio: "ignore" });
    exited = once(server, "exit");
    await vi.waitFor(() => count(""), { timeout: 60_000, interval: 300 });
  }
  /** How many executions match a list filter. */
  async function count(query: string): Promise<number> {
    const args = ["workflow", "count", "--address", address, "--query", query];
    return Number(/\d+/.exec((await promisify(execFile)(binary, args, { env })).stdout));
  }
  async function kill(): Promise<void> {
    server.kill("SIGKILL");
    await exited;
  }
  async function stop(): Promise<void> {
    await kill();
    rmSync(folder, { recursive: true, force: true });
  }

  await start().catch((error) => stop().then(() => Promise.reject(error)));
  return { address, count, restart: () => kill().then(start), stop };
}
