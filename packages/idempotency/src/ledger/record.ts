import type { ToolError } from "@toolrail/error-shape";

/** Every state that a write can be in. */
export const STATES = [
  "reserved",
  "sent",
  "succeeded",
  "rejected",
  "unknown",
  "stopped",
  "undoing",
  "undone",
  "undo_conflict",
  "undo_failed",
  "undo_unknown",
] as const;

/** The state of a write. */
export type State = (typeof STATES)[number];

/** While a write is in one of these states, an identical one with no key is refused. */
export const OPEN: readonly State[] = ["reserved", "sent", "unknown"];
/** The states in which a live process holds a lease on the write. */
export const IN_PROGRESS: readonly State[] = ["reserved", "sent", "undoing"];
/** The states in which a write is in effect, as far as the ledger knows. */
export const IN_EFFECT: readonly State[] = ["succeeded", "undo_failed", "undo_conflict"];
/** The states in which a write waits for a person's decision. */
export const UNSETTLED: readonly State[] = ["unknown", "undo_unknown", "undo_failed", "undo_conflict"];

/** How to check or reverse one write. It is plain data, so that it survives a restart. */
export type Inverse = {
  /** A handler registered with the ledger. Without one, the write can be neither checked nor undone. */
  name?: string;
  input?: unknown;
  /** Why the write cannot be undone, though its handler may still check it. */
  impossible?: string;
};

/** One operation of a batch, as planned. `left_as` is a hash of its object's status when the batch ended. */
export type PlannedOp = { tool: string; handle?: string; is_read?: boolean; left_as?: string };

/** One row of the ledger. Stores keep it as JSON. Times are milliseconds on the store's clock. */
export type WriteRecord = {
  /** Ids sort by time. */
  id: string;
  caller: string;
  key?: string;
  tool: string;
  /** A hash of the tool and the arguments. */
  fingerprint: string;
  account?: string;
  state: State;
  /** Increases with each change. A change is a compare-and-swap on it. */
  revision: number;
  /** Increases with each send or undo, and fences off a process that has lost its lease. */
  attempt: number;
  lease?: { until: number; host: string; pid: number };
  created_at: number;
  updated_at: number;
  /** When this record is next due for pruning. */
  prune_at?: number;
  /** The time until which the API would recognise a resend as a repeat. */
  resend_until?: number;
  /** The batch that this write is part of, and its place there. */
  parent?: string;
  position?: number;
  /** Present on a batch. */
  ops?: PlannedOp[];
  args?: unknown;
  before?: unknown;
  /** The reply's data is dropped if it was not JSON, or when it is evicted to make room for its caller's newer ones. */
  reply?: { data?: unknown; is_dropped?: true; is_evicted?: true };
  error?: ToolError;
  inverse?: Inverse;
  /** An explanation of the current state, for people. */
  note?: string;
  /** Its effect is gone, at least in part, so its key must never give the old success. */
  is_stale?: boolean;
  /** In `undo_unknown`: the other side has accepted the undo, and had not finished it when last seen. */
  is_undo_accepted?: boolean;
  /** Retention has dropped all but its identity. */
  is_pruned?: boolean;
  /** A list gave this in place of a large record. */
  is_summary?: true;
};

/** Whether the other side is still carrying out a write's undo, as far as the ledger knows. */
export function isBeingUndone({ state, is_undo_accepted }: WriteRecord): boolean {
  return state === "undo_unknown" && is_undo_accepted === true;
}

/** Why a write cannot be undone, if it cannot. */
export function whyNotUndoable({ inverse, is_pruned }: WriteRecord): string | undefined {
  if (is_pruned) return "it is older than the ledger's retention";
  return inverse?.impossible ?? (inverse?.name ? undefined : "it has no inverse");
}
