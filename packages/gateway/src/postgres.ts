import { postgresGuardStore, postgresLedgerStore } from "@toolrail/idempotency/postgres";
import type { Postgres } from "@toolrail/postgres";
import { postgresActivity } from "./stores/postgres-activity.ts";
import { postgresApprovals } from "./stores/postgres-approvals.ts";
import { postgresContinuations } from "./stores/postgres-continuations.ts";
import { postgresGrades } from "./stores/postgres-grades.ts";
import type { Stores } from "./stores/types.ts";

/**
 * A gateway's stores in PostgreSQL, which many machines can share. There is no read cache: one machine's would
 * outlive another's write.
 */
export function postgresStores(postgres: Postgres): Stores {
  return {
    ledger: postgresLedgerStore(postgres),
    guard: postgresGuardStore(postgres),
    approvals: postgresApprovals(postgres),
    continuations: postgresContinuations(postgres),
    grades: postgresGrades(postgres),
    activity: postgresActivity(postgres),
  };
}
