import { execFile } from "node:child_process";
import { tmpdir } from "node:os";
import { promisify } from "node:util";
import { startPostgres } from "./postgres.ts";
import { serviceBinary } from "./service-binary.ts";
import { freePort, runService } from "./service-process.ts";

/** Starts PostgreSQL with the tables that `setUp` makes, and PostGraphile in front of it. `sql` goes past the API. */
export async function startPostGraphile(setUp: string) {
  const binary = serviceBinary("postgraphile");
  const postgres = await startPostgres();
  try {
    const [connection = ""] = (await postgres.emptyUrl()).split("?");
    const sql = async (text: string) =>
      (await promisify(execFile)(serviceBinary("psql"), ["-XAtc", text, connection])).stdout.trim();
    await sql(setUp);
    const port = String(await freePort());
    const url = `http://127.0.0.1:${port}/graphql`;
    const probe = { method: "POST", headers: { "content-type": "application/json" }, body: '{"query":"{__typename}"}' };
    const end = await runService({
      command: [process.execPath, binary, "--connection", connection, "--host", "127.0.0.1", "--port", port],
      sandbox: { cwd: tmpdir(), env: {} },
      signal: "KILL",
      isUp: async (signal) => (await fetch(url, { ...probe, signal })).ok,
    });
    return { url, sql, stop: () => end().then(postgres.stop) };
  } catch (error) {
    await postgres.stop();
    throw error;
  }
}
