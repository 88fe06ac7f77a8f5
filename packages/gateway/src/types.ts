import type { Failure } from "@toolrail/error-shape";
import type { Guard, GuardOptions, LedgerOptions } from "@toolrail/idempotency";
import type { Args, ContentBlock, Credentials, Executor } from "@toolrail/schema-core";
import type { Truncated } from "@toolrail/schema-core/calls";
import type { Catalog, Library } from "@toolrail/schema-core/catalog";
import type { Cipher } from "@toolrail/schema-core/secrets";
import type { Policy } from "./policy.ts";
import type { SecretTracker } from "./secrets/tracker.ts";
import type { Selection } from "./selection.ts";
import type { ApprovalStore } from "./stores/approvals.ts";
import type { CacheStore } from "./stores/cache.ts";
import type { ContinuationStore } from "./stores/continuations.ts";
import type { GradeStore } from "./stores/grades.ts";

/** A successful result. */
export type Success<Data = unknown> = {
  ok: true;
  status?: number;
  /** For a call, whatever the API said. Untrusted. */
  data?: Data;
  /** Only in a pretest. */
  media_type?: string;
  /** Images and the like, from another MCP server. They are neither selected from nor cut. Untrusted. */
  content?: ContentBlock[];
  truncated?: Truncated;
  /** Reads on, whether the rest was cut here or paged by the API. */
  next?: string;
  write_id?: string;
  undoable?: boolean;
  /** Why not, when `undoable` is false. */
  not_undoable?: string;
  /** This is the reply from when the key was first used, and nothing was written now. */
  replayed?: boolean;
  /** The API was not asked: this is its reply to the same read, `age_seconds` ago. */
  cached?: true;
  age_seconds?: number;
  /** `data` is what would be sent, and nothing was. */
  dry_run?: true;
  warnings?: string[];
};

/** What every door returns. */
export type Result<Data = unknown> = Success<Data> | Failure;

/** A call, as a model may write it. */
export type CallRequest = {
  tool: string;
  /** An object, or JSON text of one. */
  args?: unknown;
  /** JMESPath over the reply. */
  select?: string;
  idempotency_key?: string;
  dry_run?: boolean;
};

/** What a person is asked to allow: one call, or all the calls of a batch or an undo. Secrets are masked in it. */
export type Question = {
  undoes?: string;
  calls: { tool: string; args: Args; handle?: string }[];
  /** What an undo may remove that its write did not make. A question with any always needs a person. */
  warnings?: string[];
};

/** `tool` is about to run, after `done` operations. A task's `total` is not known ahead. */
export type Progress = { tool: string; done: number; total?: number };

/** What the door knows and the model cannot set. */
export type Context = {
  /** Owns the call's keys, writes and continuations. `local` by default. */
  caller?: string;
  /** Each applies as well as the gateway's own. */
  policy?: Policy | Policy[];
  /** All other tools are unknown to this caller. */
  selection?: Selection;
  /** Cancels the request. A write that has been sent is left to finish, so that its outcome is known. */
  signal?: AbortSignal;
  /** Cuts off even a write that has been sent, which leaves its outcome unknown. Abort `signal` with it. */
  forceSignal?: AbortSignal;
  /** Asks a person who is present. `true` allows and `false` refuses; after anything else the request waits. */
  confirm?(question: Question): Promise<boolean | undefined>;
  /** The entry point itself shows a waiting request to a person, who is therefore asked even after a refusal. */
  willAsk?: boolean;
  /**
   * Whether to send a write that is not idempotent though an identical one has just succeeded. By default a new key is
   * needed for that. `true` suits a person's own command, and `false` a key that was made up on a model's behalf.
   */
  allowDuplicates?: boolean;
  /** Told as each operation of a batch, or step of a task that writes, begins. Whatever it throws is ignored. */
  onProgress?(progress: Progress): void;
  /** Told, before the result is given, if the request came across secrets: for keeping them out of your own logs. */
  onSecrets?(secrets: string[]): void;
  /**
   * For the grader, which must see what the API does now. It lifts `min_grade`, the repeat guard, any cache and the
   * rule against duplicates, and gives the reply whole and unselected, with its `media_type` and no `next`. No refusal
   * is remembered of it, or holds back its undo.
   */
  pretest?: boolean;
};

/** One for every call, batch and undo, however it ended. It holds no arguments and no data. */
export type CallEvent = {
  tool: string;
  caller: string;
  ok: boolean;
  code?: string;
  status?: number;
  write_id?: string;
  /** The answer is from the ledger, and nothing was written now. */
  replayed?: true;
  /** The approval that it asked for, or used up. */
  approval_id?: string;
  duration_ms: number;
};

/** What may change while a gateway runs. */
export type Settings = {
  policy?: Policy;
  grading?: { max_age_days?: number };
  /** Patterns, by the name of their selection. */
  selections?: Record<string, readonly string[]>;
  repeat_guard?: Omit<GuardOptions, "store">;
  ledger?: Pick<LedgerOptions, "retention_days" | "key_retention_days">;
};

/** Where a gateway keeps its state. */
export type Stores = {
  ledger: NonNullable<LedgerOptions["store"]>;
  guard: NonNullable<GuardOptions["store"]>;
  approvals: ApprovalStore;
  continuations: ContinuationStore;
  /** Without it, no read is cached. */
  cache?: CacheStore;
  grades: GradeStore;
};

/** What a gateway is made of. */
export type GatewayOptions = {
  catalog: Catalog;
  /** Documents and prompts. None by default. */
  library?: Library;
  /** By the `kind` of binding that each runs. */
  executors: Record<string, Executor>;
  /** The process environment by default. */
  credentials?: Credentials;
  /** In memory by default, where keys do not survive a restart. */
  stores?: Stores;
  /** Encrypts the secrets that `stores` must keep. By default its key is `TOOLRAIL_SECRET_KEY`, or the home's key file. */
  cipher?: Cipher;
  /** Asked at each request. */
  settings?(): Settings | Promise<Settings>;
  /** Whatever it throws is ignored. */
  onEvent?(event: CallEvent): void;
};

/** What each step is given: the gateway's parts, and the context of this request. */
export type Scope = Pick<GatewayOptions, "catalog" | "library" | "executors" | "onEvent"> &
  Omit<Context, "caller" | "policy"> & {
    caller: string;
    credentials: Credentials;
    stores: Stores;
    /** What the request has come across, which its `stores` keep out of their records. */
    secrets: SecretTracker;
    settings: Settings;
    policies: Policy[];
    guard: Guard;
    /** What steps have noted for the request's event. Copies of the scope share it. */
    noted: Pick<CallEvent, "approval_id">;
    /** The task whose steps, or their inverses, are being run. What the policy grants to it, it grants to them. */
    task?: string;
  };
