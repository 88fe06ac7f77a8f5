import type { Failure } from "@toolrail/error-shape";
import type { Stored } from "../json.ts";
import type { Inverse, WriteRecord } from "./record.ts";
import type { Classifier } from "./send-error.ts";
import type { LedgerStore } from "./store.ts";

/** One write. Its arguments, and what its functions return, are stored, so they must be JSON with no secrets. */
export type Write<Data = unknown, Before = unknown> = {
  /** Owns the key and the write. `local` by default. */
  caller?: string | undefined;
  /** The idempotency key. Without one, the write is recorded, but a retry after it has ended is a new write. */
  key?: string | undefined;
  tool: string;
  /** All that tells this write from another: the key is bound to it. For a batch, it must describe every operation. */
  args: unknown;
  /** Tells apart the accounts or servers that one tool can reach. A key does not replay across them. */
  account?: string;
  /** For how long the other side recognises `write_id` as a key. Only then is an unknown write ever sent again. */
  resend_seconds?: number;
  /**
   * Refuses it with `DUPLICATE_WRITE` if the caller's identical write succeeded, or was settled so, within `seconds`.
   * A key that has been used still gets its answer. `unless` sees the earlier write's inverse, and may let this one go.
   * `parts` are the writes of a batch that are known ahead, none of which may repeat a recent write either.
   */
  refuse_duplicate?: {
    seconds: number;
    unless?(inverse: Inverse | undefined): boolean;
    parts?: { tool: string; args: unknown }[];
  };
  /** Runs once the key is held and before anything is sent: to ask a person, or read old values. A throw sends nothing. */
  prepare?(): Promise<Before>;
  /** Makes the write. A throw means that its outcome is unknown, unless it is a `SendError` or is classified. */
  send(context: { write_id: string; before: Before; is_resend: boolean }): Promise<Data>;
  /** How to check and undo what `send` did. */
  inverse?(data: Data, before: Before): Inverse | undefined | Promise<Inverse | undefined>;
};

/** A write that succeeded, now or when its key was first used. A replay's data has been through JSON. */
export type Written<Data = unknown> = {
  ok: true;
  write_id: string;
  undoable: boolean;
  /** Why not, when `undoable` is false. */
  not_undoable?: string;
  warnings?: string[];
} & ({ replayed: false; data: Data } | { replayed: true; data: Stored<Data> });

/** How a write's object stands now. */
export type Standing = {
  /**
   * `reverted` is surely removed or back as it was, and `reverting` is on its way there. `missing` is only not found,
   * which may pass, so by itself it never settles a write. `changed` is anything else that undoing would destroy.
   */
  state: "intact" | "changed" | "reverted" | "reverting" | "missing";
  /** What differs, by field. */
  changes?: Record<string, unknown>;
  /** Handed on to `run`, to make the undo conditional. */
  version?: string;
};

/** Why the ledger wants to know how an object stands. */
export type Inspection = {
  purpose: "replay" | "before_undo" | "after_undo";
  /** The caller's later writes that have been undone, which may have moved this object's modification time. */
  undoneSince(): Promise<{ tool: string; args?: unknown }[]>;
};

/** What an inverse would do beyond reversing its write. Each text is in full sentences, for a person. */
export type Impact = {
  /** It would destroy somebody else's work, so it is refused. */
  conflict?: string;
  /** It might, so it is sent only once `allow` has seen these. A failed batch's rollback stops at them. */
  doubts?: string[];
  /** For the undo's result. */
  warnings?: string[];
};

/** Undoes one kind of write, from the `input` that was stored with it. */
export type InverseHandler<Input = never> = {
  /**
   * Gives `{ state: "reverting" }` if the other side has accepted the undo and will carry it out later. A throw is
   * classified like a write's. One with the code `UNDO_CONFLICT` is a conflict.
   */
  run(input: Input, context: { write_id: string; version?: string }): Promise<unknown>;
  /** Reads the object. Without it, or if it gives nothing, undo cannot see conflicts and replays are not checked. */
  inspect?(input: Input, inspection: Inspection): Promise<Standing | undefined>;
  /** Looks at what else `run` would affect, such as the contents of a folder that it deletes. */
  assess?(input: Input, context: { write: WriteRecord }): Promise<Impact | undefined>;
};

/** What to undo, and for whom. */
export type UndoRequest = {
  write_id: string;
  /** Only the write's own caller can undo it. `local` by default. */
  caller?: string;
  /** Sees what is about to run, and may refuse it. Without it, an undo that has `doubts` is a conflict. */
  allow?(plan: { inverses: Inverse[]; age_seconds: number; doubts: string[] }): Promise<Failure | undefined>;
};

/** An undo that has nothing left to send. With `replayed`, it had been sent already. */
export type Undone = {
  ok: true;
  /** `undoing` was accepted and is not finished. `not_found` found no object to undo. Both can be asked again. */
  data: { write_id: string; state: "undone" | "undoing" | "not_found" };
  replayed: boolean;
  warnings?: string[];
};

/** What each part of the ledger works with. */
export type Core = {
  store: LedgerStore;
  inverses: Record<string, InverseHandler>;
  classify?: Classifier;
  leaseMs: number;
  keepMs: number;
  keepKeysMs: number;
};
