import { existsSync } from "node:fs";
import { join } from "node:path";
import { sqliteTaskStore } from "@toolrail/a2a-adapter/sqlite";
import { type ToolError, toFailure } from "@toolrail/error-shape";
import { sqliteDeliveries } from "../webhooks/store.ts";
import type { Database } from "./choose.ts";

/** Reads from each store that is in use. Calls pass over a guard or a cache that fails, so only this tells of them. */
export async function faultsOf({ stores, shared }: Database, folder: string): Promise<ToolError[]> {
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
  };
  const faults: ToolError[] = [];
  for (const [file, read] of Object.entries(reads)) {
    if (!stores.ledger.isRemote && !existsSync(join(folder, file))) continue;
    const fault = await read()?.then(
      () => undefined,
      (thrown) => toFailure(thrown).error,
    );
    if (fault) faults.push(fault);
    // Each other store would wait as long to say the same.
    if (fault?.code === "DATABASE_UNAVAILABLE") break;
  }
  tasks.close();
  deliveries.close();
  return faults;
}
