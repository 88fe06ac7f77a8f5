// Keyed writes per second on SQLite and on PostgreSQL, both at full durability, and what each stage of a write costs.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { type Home, openHome } from "@toolrail/home";
import { createLedger } from "@toolrail/idempotency";
import { CLI } from "@toolrail/testing/cli";
import { startPostgres } from "@toolrail/testing/postgres";
import { request } from "undici";
import { cpuMicroseconds } from "./common/cpu.ts";
import { connectStdio } from "./speed/clients.ts";
import { startItemService } from "./writes/item-service.ts";

const CLIENTS = 16;
// V8 needs several thousand writes to optimize their code.
const [count = 6000] = process.argv.slice(2).map(Number);

type Operation = (key: string) => Promise<{ ok: boolean }>;

const postgres = await startPostgres();
const folder = mkdtempSync(join(tmpdir(), "toolrail-postgres-bench-"));
const service = await startItemService(folder);

/** Operations a second, and the CPU microseconds for each in the process `pid`. */
async function repeat(operation: Operation, clients: number, times: number, pid = process.pid) {
  let left = times;
  const client = async () => {
    while (left-- > 0) {
      const result = await operation(randomUUID());
      if (!result.ok) throw new Error(JSON.stringify(result));
    }
  };
  const [started, usedBefore] = [performance.now(), cpuMicroseconds(pid)];
  await Promise.all(Array.from({ length: clients }, client));
  return { rate: (1000 * times) / (performance.now() - started), cpu: (cpuMicroseconds(pid) - usedBefore) / times };
}

async function measure(operation: Operation, pid?: number) {
  await repeat(operation, CLIENTS, count);
  return repeat(operation, CLIENTS, count, pid);
}

const add = (key: string) => ({ tool: "plain_add", args: { name: key }, idempotency_key: key });

/** The two requests of an undoable create: the write, and the read of its object. */
const bareRequests: Operation = async (name) => {
  const added = await request(`${service.url}/items`, { method: "POST", body: JSON.stringify({ name }) });
  const read = await request(`${service.url}/items/${Object(await added.body.json()).id}`);
  return { ok: Object(await read.body.json()).name === name };
};

function ledgerAlone({ database }: Home): Operation {
  const ledger = createLedger({ store: database.stores.ledger, inverses: { remove: { run: async () => {} } } });
  const inverse = () => ({ name: "remove" });
  return (key) => ledger.write({ key, tool: "add", args: { name: key }, send: async () => ({ id: key }), inverse });
}

async function measureStdio(env: Record<string, string | undefined>) {
  const child = spawn(process.execPath, [CLI, "mcp"], { env: { ...env, TOOLRAIL_HOME: folder } });
  try {
    const send = await connectStdio(child);
    const write: Operation = async (key) => JSON.parse(await send("tools/call", { name: "call", arguments: add(key) }));
    return await measure(write, child.pid);
  } finally {
    if (child.kill()) await once(child, "exit");
  }
}

async function measureStore(url: string | undefined) {
  const env = { TOOLRAIL_DATABASE_URL: url };
  const home = openHome({ folder, env });
  const write: Operation = (key) => home.gateway.call(add(key));
  const ledger = await measure(ledgerAlone(home));
  const library = await measure(write);
  const serial = await repeat(write, 1, count / 6);
  await home.close();
  const stdio = await measureStdio(env);
  // A home that has written to one ledger refuses to write to another.
  rmSync(home.paths.data, { recursive: true, force: true });
  return { ledger, library, serial, stdio };
}

try {
  const floor = await measure(bareRequests);
  const stores = [await measureStore(undefined), await measureStore(await postgres.emptyUrl())];
  const row = (name: string, pick: (store: (typeof stores)[number]) => number) =>
    `| ${name} | ${stores.map((store) => Math.round(pick(store)).toLocaleString("en")).join(" | ")} |`;
  console.log(`| Writes a second | SQLite | PostgreSQL |
|---|---|---|
${row("`toolrail mcp`, 16 at once", ({ stdio }) => stdio.rate)}
${row("The library, 16 at once", ({ library }) => library.rate)}
${row("The library, 1 at once", ({ serial }) => serial.rate)}
${row("The ledger alone, 16 at once", ({ ledger }) => ledger.rate)}

| CPU µs for each write, 16 at once | SQLite | PostgreSQL |
|---|---|---|
${row("The floor: the write and its read-back with bare undici, and the API's answers", () => floor.cpu)}
${row("The ledger: the record, the reply and the inverse, each committed", ({ ledger }) => ledger.cpu)}
${row("The rest: settings, look-ups, checks, secrets and the undo plan", ({ library, ledger }) => library.cpu - ledger.cpu - floor.cpu)}
${row("In all, through the library", ({ library }) => library.cpu)}
${row("In all, in the built `toolrail mcp`, without the API's answers", ({ stdio }) => stdio.cpu)}

Load average: ${loadavg()[0]?.toFixed(1)}`);
} finally {
  service.close();
  await postgres.stop();
  rmSync(folder, { recursive: true });
}
