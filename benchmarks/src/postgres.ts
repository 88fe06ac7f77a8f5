// Keyed writes per second through a home's gateway, on PostgreSQL beside SQLite, both at full durability.
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { type Home, openHome } from "@toolrail/home";
import { startPostgres } from "@toolrail/testing/postgres";
import { startItemService } from "./writes/item-service.ts";

const CLIENTS = [1, 16];
const SECONDS = 4;

async function writesPerSecond({ gateway }: Home, clients: number, seconds: number): Promise<number> {
  const started = performance.now();
  let count = 0;
  const client = async () => {
    for (; performance.now() - started < seconds * 1000; count++) {
      const key = randomUUID();
      const result = await gateway.call({ tool: "plain_add", args: { name: key }, idempotency_key: key });
      if (!result.ok) throw new Error(result.error.message);
    }
  };
  await Promise.all(Array.from({ length: clients }, client));
  return Math.round((1000 * count) / (performance.now() - started));
}

const postgres = await startPostgres();
const folder = mkdtempSync(join(tmpdir(), "toolrail-postgres-bench-"));
const service = await startItemService(folder);
try {
  const table: Record<string, Record<string, number>> = {};
  for (const [name, url] of Object.entries({ SQLite: undefined, PostgreSQL: await postgres.emptyUrl() })) {
    const home = openHome({ folder, env: { TOOLRAIL_DATABASE_URL: url } });
    await writesPerSecond(home, 16, 1);
    for (const clients of CLIENTS) {
      table[name] = { ...table[name], [`${clients} at once`]: await writesPerSecond(home, clients, SECONDS) };
    }
    await home.close();
    // A home that has written to one ledger refuses to write to another.
    rmSync(home.paths.data, { recursive: true, force: true });
  }
  console.table(table);
  console.log(`Load average: ${loadavg()[0]?.toFixed(1)}`);
} finally {
  service.close();
  await postgres.stop();
  rmSync(folder, { recursive: true });
}
