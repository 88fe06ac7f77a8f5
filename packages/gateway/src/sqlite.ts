import { join } from "node:path";
import { sqliteGuardStore, sqliteLedgerStore } from "@toolrail/idempotency/sqlite";
import { sqliteActivity } from "./stores/sqlite-activity.ts";
import { sqliteApprovals } from "./stores/sqlite-approvals.ts";
import { sqliteCache } from "./stores/sqlite-cache.ts";
import { sqliteContinuations } from "./stores/sqlite-continuations.ts";
import { sqliteGrades } from "./stores/sqlite-grades.ts";
import type { Stores } from "./stores/types.ts";

/** A gateway's stores as SQLite files in `folder`, which many processes can share. Each is made at its first use. */
export function sqliteStores(folder: string): Required<Stores> & { close(): void } {
  const stores = {
    ledger: sqliteLedgerStore(join(folder, "ledger.db")),
    guard: sqliteGuardStore(join(folder, "guard.db")),
    approvals: sqliteApprovals(join(folder, "approvals.db")),
    continuations: sqliteContinuations(join(folder, "continuations.db")),
    cache: sqliteCache(join(folder, "reads.db")),
    grades: sqliteGrades(join(folder, "grades.db")),
    activity: sqliteActivity(join(folder, "activity.db")),
  };
  return {
    ...stores,
    close() {
      for (const store of Object.values(stores)) store.close();
    },
  };
}
