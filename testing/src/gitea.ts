import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chown, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { serviceBinary } from "./service-binary.ts";

type Gitea = { url: string; user: string; token: string; database: string; stop(): Promise<void> };
type Sandbox = { cwd: string; env: NodeJS.ProcessEnv; uid?: number; gid?: number };

const USER = "tester";
const NOBODY = 65534;
const START_LIMIT_MS = 90_000;
// Ends Gitea's process group when our end of its stdin closes, which happens even if the test process is killed.
const WEB_UNTIL_STDIN_CLOSES = 'exec 3<&0; (read -r _ <&3; kill -s KILL -- -$$) >/dev/null 2>&1 & exec "$0" web';

/**
 * Starts an empty, offline Gitea on a free loopback port. `user` is an administrator, and `token` is its bearer token
 * with every scope. It takes several seconds, so share one in `beforeAll`, and call `stop` in `afterAll`.
 */
export async function startGitea(): Promise<Gitea> {
  const binary = serviceBinary("gitea");
  const folder = await mkdtemp(join(tmpdir(), "toolrail-gitea-"));
  let stopServer = async () => {};
  const stop = async () => {
    await stopServer();
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  try {
    const port = await freePort();
    const sandbox = await prepareFolder(folder, binary, port);
    const token = await createAdministrator(binary, sandbox);
    const server = spawn("/bin/sh", ["-c", WEB_UNTIL_STDIN_CLOSES, binary], { ...sandbox, detached: true });
    const log = Promise.all([text(server.stdout), text(server.stderr), once(server, "close")]);
    stopServer = async () => {
      server.stdin.destroy();
      await log;
    };
    const url = `http://127.0.0.1:${port}`;
    if (await comesUp(url, server)) return { url, user: USER, token, database: join(folder, "data", "gitea.db"), stop };
    await stopServer();
    const [stdout, stderr] = await log;
    throw new Error(`Gitea did not start. It said:\n${stdout}${stderr}`);
  } catch (error) {
    await stop();
    throw error;
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function prepareFolder(folder: string, binary: string, port: number): Promise<Sandbox> {
  const config = join(folder, "custom", "conf", "app.ini");
  await mkdir(dirname(config), { recursive: true });
  await writeFile(config, settings(port));
  // Conda-forge puts git beside Gitea. Nothing else is inherited, so no proxy or git setting of the user's applies.
  const PATH = [dirname(binary), process.env.PATH].join(delimiter);
  const sandbox = { cwd: folder, env: { PATH, HOME: folder, GITEA_WORK_DIR: folder } };
  if (process.getuid?.() !== 0) return sandbox;
  // Gitea refuses to run as root.
  for (const path of [folder, join(folder, "custom"), dirname(config), config]) await chown(path, NOBODY, NOBODY);
  return { ...sandbox, uid: NOBODY, gid: NOBODY };
}

const settings = (port: number) => `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
DISABLE_WEBHOOKS = true
[repository]
DISABLE_MIGRATIONS = true
[mirror]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
`;

/** Creates the database and its first user, and returns that user's token. */
async function createAdministrator(binary: string, sandbox: Sandbox): Promise<string> {
  const gitea = (command: string) => promisify(execFile)(binary, command.split(" "), sandbox);
  await gitea("migrate").catch((cause: NodeJS.ErrnoException & { stdout?: string }) => {
    const advice = `User ${sandbox.uid ?? process.getuid?.()} cannot reach ${binary} or ${sandbox.cwd}. Set TOOLRAIL_SERVICES and TMPDIR to folders that all users can enter, then run scripts/services.sh.`;
    throw new Error(cause.code === "EACCES" ? advice : `${cause.message}${cause.stdout ?? ""}`, { cause });
  });
  const account = `--username ${USER} --email ${USER}@example.com --random-password --must-change-password=false`;
  await gitea(`admin user create --admin ${account}`);
  const { stdout } = await gitea(`admin user generate-access-token --username ${USER} --scopes all --raw`);
  return stdout.trim();
}

async function comesUp(url: string, server: ChildProcess): Promise<boolean> {
  const signal = AbortSignal.timeout(START_LIMIT_MS);
  while (!signal.aborted && server.exitCode === null && server.signalCode === null) {
    const response = await fetch(`${url}/api/healthz`, { signal }).catch(() => undefined);
    await response?.body?.cancel();
    if (response?.ok) return true;
    await sleep(100);
  }
  return false;
}
