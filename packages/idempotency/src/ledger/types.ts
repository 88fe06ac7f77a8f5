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
  /** Everything that distinguishes this write from another. The key is bound to it. For a batch, it must describe every operation. */
  args: unknown;
  /** Distinguishes the accounts or servers that one tool can reach. A key does not replay across them. */
  account?: string;
  /** For how long the other side recognises `write_id` as a key. Only then is an unknown write ever sent again. */
  resend_seconds?: number;
  /**
   * Refuses it with `DUPLICATE_WRITE` if the caller's identical write succeeded, or was settled so, within `seconds`.
   * A key that has been used still replays its result. `unless` receives the earlier write's inverse, and can allow this one.
   * `parts` are the writes of a batch that are known in advance, none of which may repeat a recent write either.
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

/** One operation. It is given the data of those before it, in order, and a throw fails the batch. */
export type BatchOp = { tool: string; handle?: string } & (
  | { read(earlier: unknown[]): Promise<unknown> }
  | {
      write(
        earlier: unknown[],
      ): Omit<Write, "caller" | "key" | "tool"> | Promise<Omit<Write, "caller" | "key" | "tool">>;
      /** Declared in advance, so that a batch that could not be rolled back is refused before it starts. */
      has_inverse: boolean;
    }
);

/** Operations that either all succeed or are rolled back. They are not isolated: others can see a batch half done. */
export type Batch<Data = OpResult[]> = Pick<
  Write,
  "caller" | "key" | "args" | "account" | "refuse_duplicate" | "prepare"
> & {
  /** Its name in the history, to which its key is bound. `batch` by default. */
  tool?: string;
  ops: BatchOp[];
  /**
   * Chooses the operations at run time and returns the batch's data. `ops` is then only the expected list. `perform` runs
   * one operation, and throws if it fails. If `conduct` throws, the batch fails.
   */
  conduct?(perform: (op: BatchOp) => Promise<unknown>): Promise<Data>;
  /** Runs the batch even if a failure could leave part of it in effect. */
  allow_irreversible?: boolean;
  /** Stops it between operations. The rollback is not cancelled. */
  signal?: AbortSignal;
};

/** The result of one operation. */
export type OpResult = { tool: string; handle?: string; data: unknown };

/** A write that succeeded, now or when its key was first used. A replay's data has been through JSON. */
export type Written<Data = unknown> = {
  ok: true;
  write_id: string;
  undoable: boolean;
  /** Why not, when `undoable` is false. */
  not_undoable?: string;
  warnings?: string[];
} & ({ replayed: false; data: Data } | { replayed: true; data: Stored<Data> });

/** The current status of a write's object. */
export type Standing = {
  /**
   * `reverted` means certainly removed or restored, and `reverting` that this is in progress. `missing` means not found,
   * which may be temporary, so by itself it never settles a write. `changed` is any other change that an undo would destroy.
   */
  state: "intact" | "changed" | "reverted" | "reverting" | "missing";
  /** What differs, by field. */
  changes?: Record<string, unknown>;
  /** Passed to `run`, to make the undo conditional. */
  version?: string;
};

/** Why the ledger is inspecting an object. */
export type Inspection = {
  purpose: "replay" | "before_undo" | "after_undo";
  /** The caller's later writes that have been undone, which may have changed this object's modification time. */
  undoneSince(): Promise<{ tool: string; args?: unknown }[]>;
};

/** What an inverse would do beyond reversing its write. Each text is in full sentences, for a person. */
export type Impact = {
  /** Set if the undo would destroy somebody else's work. The undo is then refused. */
  conflict?: string;
  /** Reasons why it might destroy such work. The undo runs only if `allow` accepts them, and a batch's rollback stops at them. */
  doubts?: string[];
  /** The undo would take nothing that its batch wrote later, so a partial undo may run it after one of those has a conflict. */
  is_independent?: boolean;
  /** Warnings to add to the undo's result. */
  warnings?: string[];
};

/** Undoes one kind of write, from the `input` that was stored with it. */
export type InverseHandler<Input = never> = {
  /**
   * Returns `{ state: "reverting" }` if the other side has accepted the undo and will carry it out later. A throw is
   * classified like a write's. One with the code `UNDO_CONFLICT` is a conflict.
   */
  run(input: Input, context: { write_id: string; version?: string }): Promise<unknown>;
  /** Reads the object. Without it, or if it returns undefined, undo cannot see conflicts and replays are not checked. */
  inspect?(input: Input, inspection: Inspection): Promise<Standing | undefined>;
  /** Looks at what else `run` would affect, such as the contents of a folder that it deletes. */
  assess?(input: Input, context: { write: WriteRecord }): Promise<Impact | undefined>;
};

/** What to undo, and for whom. */
export type UndoRequest = {
  write_id: string;
  /** Only the write's own caller can undo it. `local` by default. */
  caller?: string;
  /** Undoes those operations of a batch that can be undone, and lists the others in `remaining`. */
  partial?: boolean;
  /** Sees what is about to run, and may refuse it. Without it, an undo that has `doubts` is a conflict. */
  allow?(plan: { inverses: Inverse[]; age_seconds: number; doubts: string[] }): Promise<Failure | undefined>;
};

/** A write that a partial undo left in effect. `position` is its place in its batch. */
export type Remaining = { write_id: string; tool: string; position?: number; reason: string };

/** An undo that has nothing left to send. With `replayed`, it had been sent already. */
export type Undone = {
  ok: true;
  /** `undoing` was accepted and is not finished. `not_found` found no object to undo. Both can be asked again. */
  data: { write_id: string; state: "undone" | "undoing" | "not_found" | "partly_undone"; remaining?: Remaining[] };
  replayed: boolean;
  warnings?: string[];
};

/** The store and settings that every ledger operation receives. */
export type Context = {
  store: LedgerStore;
  inverses: Record<string, InverseHandler>;
  classify?: Classifier;
  leaseMs: number;
  keepMs: number;
  keepKeysMs: number;
};
