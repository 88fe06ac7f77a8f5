import { memoryGuardStore, memoryLedgerStore } from "@toolrail/idempotency";
import { memoryActivity } from "./activity.ts";
import { memoryApprovals } from "./approvals.ts";
import { memoryCache } from "./cache.ts";
import { memoryContinuations } from "./continuations.ts";
import { memoryGrades } from "./grades.ts";
import type { Stores } from "./types.ts";

/** A gateway's stores, lasting as long as the process. */
export function memoryStores(): Stores {
  return {
    ledger: memoryLedgerStore(),
    guard: memoryGuardStore(),
    approvals: memoryApprovals(),
    continuations: memoryContinuations(),
    cache: memoryCache(),
    grades: memoryGrades(),
    activity: memoryActivity(),
  };
}
