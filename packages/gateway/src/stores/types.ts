import type { GuardOptions, LedgerOptions } from "@toolrail/idempotency";
import type { ActivityStore } from "./activity.ts";
import type { ApprovalStore } from "./approvals.ts";
import type { CacheStore } from "./cache.ts";
import type { ContinuationStore } from "./continuations.ts";
import type { GradeStore } from "./grades.ts";

/** Where a gateway keeps its state. */
export type Stores = {
  ledger: NonNullable<LedgerOptions["store"]>;
  guard: NonNullable<GuardOptions["store"]>;
  approvals: ApprovalStore;
  continuations: ContinuationStore;
  /** Without it, no read is cached. */
  cache?: CacheStore;
  grades: GradeStore;
  /** A policy's `untrusted` and `writes_per_hour` need it. */
  activity?: ActivityStore;
};
