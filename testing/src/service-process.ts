import { spawn } from "node:child_process";
import { once } from "node:events";
import { chown } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export type Sandbox = { cwd: string; env: NodeJS.ProcessEnv; uid?: number; gid?: number };

type Service = {
  command: string[];
  sandbox: Sandbox;
  /** The signal that stops the service. */
  signal: "KILL" | "QUIT";
  isUp(signal: AbortSignal): Promise<boolean>;
};

const NOBODY = 65534;
const START_LIMIT_MS = 90_000;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Services refuse to run as root, so root hands `paths` to another user, and runs them as that one. */
export async function unprivileged(sandbox: Sandbox, paths: string[]): Promise<Sandbox> {
  if (process.getuid?.() !== 0) return sandbox;
  for (const path of paths) await chown(path, NOBODY, NOBODY);
  return { ...sandbox, uid: NOBODY, gid: NOBODY };
}

/** Starts a service, waits until it is up, and gives the function that stops it. */
export async function runService({ command, sandbox, signal, isUp }: Service): Promise<() => Promise<void>> {
  // Ends its process group when our end of its stdin closes, which happens even if the test process is killed.
  const script = `exec 3<&0; (read -r _ <&3; kill -s ${signal} -- -$$) >/dev/null 2>&1 & exec "$0" "$@"`;
  const server = spawn("/bin/sh", ["-c", script, ...command], { ...sandbox, detached: true });
  const log = Promise.all([text(server.stdout), text(server.stderr), once(server, "close")]);
  const stop = async () => {
    server.stdin.destroy();
    await log;
  };
  const limit = AbortSignal.timeout(START_LIMIT_MS);
  while (!limit.aborted && server.exitCode === null && server.signalCode === null) {
    if (await isUp(limit).catch(() => false)) return stop;
    await sleep(100);
  }
  await stop();
  const [stdout, stderr] = await log;
  throw new Error(`${command[0]} did not start. It said:\n${stdout}${stderr}`);
}
