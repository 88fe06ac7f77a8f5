import { accessSync, constants, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { sqliteTaskStore } from "@toolrail/a2a-adapter/sqlite";
import { type ToolError, toFailure } from "@toolrail/error-shape";
import { sqliteDeliveries } from "../webhooks/store.ts";
import type { Database } from "./choose.ts";

/** Reads from each store that is in use. Calls pass over a guard or a cache that fails, so only this tells of them. */
export async function faultsOf({ stores, shared, requireOneLedger }: Database, folder: string): Promise<ToolError[]> {
  const [tasks, deliveries] = [sqliteTaskStore(join(folder, "tasks.db")), sqliteDeliveries(folder)];
  const reads = {
    "ledger.db": () => stores.ledger.get(""),
    "guard.db": () => stores.guard.get(""),
    "approvals.db": () => stores.approvals.pending(""),
    "continuations.db": () => stores.continuations.get("", ""),
    "reads.db": () => stores.cache?.drop(""),
    "grades.db": () => stores.grades.get([]),
    "tasks.db": () => (shared("tasks") ?? tasks).get("", ""),
    "deliveries.db": () => (shared("deliveries") ?? deliveries).countWaiting(""),
    copies: () => shared("copies")?.has(""),
  };
  const faults: ToolError[] = [];
  for (const [name, read] of Object.entries(reads)) {
    const file = stores.ledger.isRemote ? undefined : join(folder, name);
    if (file && !existsSync(file)) continue;
    const fault = await faultIn(read, file);
    if (fault) faults.push(fault);
    // Each other store would wait as long to say the same.
    if (fault?.code === "DATABASE_UNAVAILABLE") break;
  }
  const split = faults.length === 0 && (await faultIn(requireOneLedger, undefined));
  if (split) faults.push(split);
  tasks.close();
  deliveries.close();
  return faults;
}

async function faultIn(read: () => unknown, file: string | undefined): Promise<ToolError | undefined> {
  try {
    await read();
    // A file that cannot be written can still be read.
    if (file) for (const path of [file, dirname(file)]) accessSync(path, constants.W_OK);
    return undefined;
  } catch (thrown) {
    return toFailure(thrown).error;
  }
}
