// What a keyed write, a replay, an undo and history cost at full durability, as the ledger grows.

import { randomUUID } from "node:crypto";
import { closeSync, fdatasyncSync, mkdtempSync, openSync, rmSync, statSync, writeSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { openHome } from "@toolrail/home";
import { createLedger, type Standing } from "@toolrail/idempotency";
import { sqliteLedgerStore } from "@toolrail/idempotency/sqlite";
import { median } from "./common/quantile.ts";
import { fillLedger } from "./writes/fill-ledger.ts";
import { startItemService } from "./writes/item-service.ts";

const SIZES = [10_000, 100_000, 1_000_000];
const TIMES = 500;

type Outcome = { ok: boolean; write_id?: string; replayed?: boolean };
type Writer = { write(key: string): Promise<Outcome>; undo(write_id: string): Promise<Outcome> };

const folder = mkdtempSync(join(tmpdir(), "toolrail-write-cost-"));
const file = join(folder, "data", "ledger.db");
const service = await startItemService(folder);
const { gateway, close } = openHome({ folder, env: {} });
const store = sqliteLedgerStore(file);
const made = new Set<string>();
const remove = {
  run: async (id: string) => made.delete(id),
  inspect: async (id: string): Promise<Standing> => ({ state: made.has(id) ? "intact" : "reverted" }),
};
const ledger = createLedger({ store, inverses: { remove } });

const alone: Writer = {
  write: (key) =>
    ledger.write({
      key,
      tool: "add",
      args: { name: key },
      send: async () => made.add(key) && { id: key },
      inverse: ({ id }) => ({ name: "remove", input: id }),
    }),
  undo: (write_id) => ledger.undo({ write_id }),
};
const throughGateway: Writer = {
  write: (key) => gateway.call({ tool: "plain_add", args: { name: key }, idempotency_key: key }),
  undo: (write_id) => gateway.undo(write_id),
};

/** Runs `action` on each input in turn, and gives the median milliseconds, with the mean CPU time in brackets. */
async function time<Input>(inputs: Input[], action: (input: Input) => unknown) {
  const times: number[] = [];
  const usedBefore = process.cpuUsage();
  for (const input of inputs) {
    const started = performance.now();
    await action(input);
    times.push(performance.now() - started);
  }
  const { user, system } = process.cpuUsage(usedBefore);
  const cpu = (user + system) / 1000 / times.length;
  return `${median(times).toFixed(1)} (${cpu.toFixed(1)})`;
}

function checked(outcome: Outcome, replayed: boolean): string {
  if (!outcome.ok || outcome.replayed !== replayed) throw new Error(JSON.stringify(outcome));
  return outcome.write_id ?? "";
}

async function measure(name: string, { write, undo }: Writer) {
  const keys = Array.from({ length: TIMES }, () => randomUUID());
  const ids: string[] = [];
  return {
    [`${name}: write`]: await time(keys, async (key) => ids.push(checked(await write(key), false))),
    [`${name}: replay`]: await time(keys, async (key) => checked(await write(key), true)),
    [`${name}: undo`]: await time(ids, async (id) => checked(await undo(id), false)),
  };
}

/** The disk's own cost for one commit, for comparison. */
async function bareSync(): Promise<string> {
  const descriptor = openSync(join(folder, "sync"), "w");
  const cost = await time(Array(TIMES).fill(Buffer.alloc(4096)), (page: Buffer) => {
    writeSync(descriptor, page);
    fdatasyncSync(descriptor);
  });
  closeSync(descriptor);
  return cost;
}

const history = (query: object) => time(Array(20).fill(query), gateway.operator.history);

try {
  const model = checked(await throughGateway.write("model"), false);
  await measure("warm-up", throughGateway);
  const table: Record<string, string[]> = {};
  for (const rows of SIZES) {
    fillLedger(file, model, rows);
    const column = {
      ...(await measure("Package", alone)),
      ...(await measure("Gateway", throughGateway)),
      "`history`": await history({}),
      "`history --unsettled`": await history({ unsettled: true }),
      "`history --caller`, for one with no writes": await history({ caller: "nobody" }),
      "A bare 4 KB write and sync, for comparison": await bareSync(),
      "The ledger's file": `${Math.round(statSync(file).size / 1e6).toLocaleString("en")} MB`,
    };
    for (const [name, cell] of Object.entries(column)) table[name] = [...(table[name] ?? []), cell];
  }
  console.log(`| Ledger rows | ${SIZES.map((rows) => rows.toLocaleString("en")).join(" | ")} |`);
  console.log(`|${"---|".repeat(SIZES.length + 1)}`);
  for (const [name, cells] of Object.entries(table)) console.log(`| ${name} | ${cells.join(" | ")} |`);
  console.log(`\nLoad average: ${loadavg()[0]?.toFixed(1)}`);
} finally {
  await close();
  store.close();
  service.close();
  rmSync(folder, { recursive: true });
}
