import { execFile } from "node:child_process";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { serviceBinary } from "./service-binary.ts";
import { freePort, runService, type Sandbox, unprivileged } from "./service-process.ts";

type Gitea = { url: string; user: string; token: string; database: string; stop(): Promise<void> };

const USER = "tester";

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
    const url = `http://127.0.0.1:${port}`;
    const isUp = (signal: AbortSignal) => isHealthy(url, signal);
    stopServer = await runService({ command: [binary, "web"], sandbox, signal: "KILL", isUp });
    return { url, user: USER, token, database: join(folder, "data", "gitea.db"), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function prepareFolder(folder: string, binary: string, port: number): Promise<Sandbox> {
  const config = join(folder, "custom", "conf", "app.ini");
  await mkdir(dirname(config), { recursive: true });
  await writeFile(config, settings(port));
  // Conda-forge puts git beside Gitea. Nothing else is inherited, so no proxy or git setting of the user's applies.
  const PATH = [dirname(binary), process.env.PATH].join(delimiter);
  const sandbox = { cwd: folder, env: { PATH, HOME: folder, GITEA_WORK_DIR: folder } };
  return unprivileged(sandbox, [folder, join(folder, "custom"), dirname(config), config]);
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

async function isHealthy(url: string, signal: AbortSignal): Promise<boolean> {
  const response = await fetch(`${url}/api/healthz`, { signal });
  await response.body?.cancel();
  return response.ok;
}
