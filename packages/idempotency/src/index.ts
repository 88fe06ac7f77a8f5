export { fingerprint } from "./fingerprint.ts";
export { createGuard, type Guard, type GuardedCall, type GuardOptions } from "./guard/guard.ts";
export { type GuardStore, memoryGuardStore, type Streak } from "./guard/store.ts";
export type { Stored } from "./json.ts";
export { irreversibleOp } from "./ledger/batch.ts";
export { unknownWrite } from "./ledger/errors.ts";
export type { Entry, HistoryQuery, OpState } from "./ledger/history.ts";
export { MAX_OPS } from "./ledger/inspect.ts";
export { createLedger, type Ledger, type LedgerOptions } from "./ledger/ledger.ts";
export { IN_EFFECT, type Inverse, STATES, type State, type WriteRecord, whyNotUndoable } from "./ledger/record.ts";
export { possibleOutcomes } from "./ledger/resolve.ts";
export { type Classifier, type Delivery, SendError } from "./ledger/send-error.ts";
export type { Session, SessionRequest, Stopped } from "./ledger/session.ts";
export { type LedgerStore, memoryLedgerStore, type RecordQuery } from "./ledger/store.ts";
export type {
  Batch,
  BatchOp,
  Impact,
  Inspection,
  InverseHandler,
  OpResult,
  Remaining,
  Standing,
  Undone,
  UndoRequest,
  Write,
  Written,
} from "./ledger/types.ts";
