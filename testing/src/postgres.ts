import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { serviceBinary } from "./service-binary.ts";
import { freePort, runService, unprivileged } from "./service-process.ts";

/**
 * Starts an empty PostgreSQL on a free loopback port. Share one in `beforeAll`, and call `stop` in `afterAll`.
 * `crash` ends it with no checkpoint, so that `restart` has to recover from its log.
 */
export async function startPostgres() {
  const binary = serviceBinary("postgres");
  const folder = await mkdtemp(join(tmpdir(), "toolrail-postgres-"));
  const port = String(await freePort());
  const env = { PATH: process.env.PATH, PGDATA: folder, PGHOST: "127.0.0.1", PGPORT: port, PGUSER: "tester" };
  const sandbox = await unprivileged({ cwd: folder, env: { ...env, PGDATABASE: "postgres" } }, [folder]);
  const run = (name: string, ...args: string[]) => promisify(execFile)(serviceBinary(name), args, sandbox);
  const command = [binary, "-h", "127.0.0.1", "-k", ""];
  let end = async () => {};
  let schemas = 0;
  const restart = async () => {
    end = await runService({ command, sandbox, signal: "QUIT", isUp: () => run("pg_isready").then(() => true) });
  };
  const stop = async () => {
    await end();
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  try {
    await run("initdb", "--username=tester", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync");
    await restart();
  } catch (error) {
    await stop();
    throw error;
  }
  /** The URL of a new, empty schema. */
  const emptyUrl = async () => {
    const schema = `test_${++schemas}`;
    await run("psql", "-c", `CREATE SCHEMA ${schema}`);
    return `postgres://tester:unshown-password@127.0.0.1:${port}/postgres?options=-csearch_path%3D${schema}`;
  };
  return { emptyUrl, crash: () => end(), restart, stop };
}
