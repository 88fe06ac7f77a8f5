import type { Failure } from "@toolrail/error-shape";
import type { GuardOptions, LedgerOptions } from "@toolrail/idempotency";
import type { AcceptedJob, Args, ContentBlock } from "@toolrail/schema-core";
import type { Truncated } from "@toolrail/schema-core/calls";
import type { Policy } from "./policy.ts";

/** A successful result. */
export type Success<Data = unknown> = {
  ok: true;
  status?: number;
  /** For a call, whatever the API said. Untrusted. */
  data?: Data;
  /** Only in a whole result: one that middleware, `pipeline` or a pretest gets. */
  media_type?: string;
  /** Images and the like, from another MCP server. They are neither selected from nor cut. Untrusted. */
  content?: ContentBlock[];
  /** Where the API says that the result, or the job, is. Untrusted. */
  location?: string;
  /** For work that the API has only accepted: the read that reports on it, and how far it has got. */
  job?: AcceptedJob;
  truncated?: Truncated;
  /** A token for the rest of the data, whether it was cut here or paged by the API. */
  next?: string;
  write_id?: string;
  undoable?: boolean;
  /** The reason, when `undoable` is false. */
  not_undoable?: string;
  /** What the fields held before an update that has no inverse. Untrusted. */
  old_values?: unknown;
  /** This is the reply from when the key was first used, and nothing was written now. */
  replayed?: boolean;
  /** The API was not asked: this is its reply to the same read, `age_seconds` ago. */
  cached?: true;
  age_seconds?: number;
  /** `data` is what would be sent, and nothing was. */
  dry_run?: true;
  /** What a script logged. Untrusted. */
  logs?: string[];
  warnings?: string[];
};

/** What every method of a gateway returns. */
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
  /** Skips the document's checks, and sends undeclared arguments too. It needs a person, unless `allow_unchecked` says not. */
  unchecked?: boolean;
  /** Streams the reply to this file. Overwriting one needs a person. */
  save_to?: string;
  /** Polls an accepted job for up to this long. If the job fails, so does the call. */
  wait_seconds?: number;
};

/** Operations that happen all together or not at all. Later ones may refer to `$prev` and to `@HANDLE`. */
export type BatchRequest = {
  ops: { tool: string; args?: unknown; handle?: string; select?: string }[];
  idempotency_key?: string;
  dry_run?: boolean;
  allow_irreversible?: boolean;
  /** Counts the operations in place of returning each result. `next` leads to them all. */
  summary?: boolean;
};

/** A script. `code` is the body of an async function. With `atomic`, a failure rolls its writes back. */
export type ScriptRequest = { code: string; idempotency_key?: string; dry_run?: boolean; atomic?: boolean };

/** The only tools that a caller knows of: the name of one of the settings' `selections`, or patterns as in a policy. */
export type Selection = string | readonly string[];

/** What a person is asked to allow: one call, or all the calls of a batch or an undo. Secrets are masked in it. */
export type Question = {
  undoes?: string;
  calls: { tool: string; args: Args; handle?: string }[];
  /** Risks that the calls do not show, such as what else an undo may remove. A question with any needs a person. */
  warnings?: string[];
  /** The script that makes the calls, and its later writes that need no person or whose arguments are not yet known. */
  script?: { code: string; other_writes: { tool: string; args: unknown }[] };
  /** From `needsApproval`: the tools that a script may also call, with arguments that are not known yet. */
  other_tools?: string[];
};

/** `tool` is about to run, after `done` operations. A task's `total` is not known ahead. A tool may also report its own. */
export type Progress = { tool: string; done: number; total?: number; message?: string };

/** A unit of the host's work, which may be retried or resumed. */
export type Job = {
  /** It must stay the same on a retry. */
  id: string;
  /** The `write_id` of each result that the model has been shown in this conversation, in order. */
  seen?: readonly string[];
};

/** What the entry point knows about a request. A model cannot set any of it. */
export type Context = {
  /** Owns the call's keys, writes and continuations. `local` by default. */
  caller?: string;
  /** Further policies, which apply in addition to the gateway's own. */
  policy?: Policy | Policy[];
  /** All other tools are unknown to this caller. */
  selection?: Selection;
  /** Makes idempotency keys from the job, in place of those that the model gives, so that a retried job replays. */
  job?: Job;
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
  /** Called before each operation of a batch, each step of a task that writes, and as a tool reports progress. Whatever it throws is ignored. */
  onProgress?(progress: Progress): void;
  /** Called with the secrets that the request came across, if any, so that you can keep them out of your own logs. */
  onSecrets?(secrets: string[]): void;
  /**
   * For the grader, which must see what the API does now. It turns off `min_grade`, the repeat guard, the cache and the
   * rule against duplicates, and returns the whole reply with its `media_type`. Refusals are neither stored nor applied.
   */
  pretest?: boolean;
  /** Lets `$file` and `save_to` name any path, whatever the settings' `files` say. Only for a person's own command. */
  allowAnyFile?: boolean;
};

/** The event that every call, batch and undo emits, however it ended. It holds no arguments and no data. */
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
  /** Where `$file` and `save_to` may reach: in `folders`, but not in `excluded`. Nowhere by default. */
  files?: { folders?: readonly string[]; excluded?: readonly string[] };
  repeat_guard?: Omit<GuardOptions, "store">;
  ledger?: Pick<LedgerOptions, "retention_days" | "key_retention_days">;
};
