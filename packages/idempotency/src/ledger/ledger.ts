import { checkOptions, type Failure, nearest, type OptionRules, toFailure, unknownField } from "@toolrail/error-shape";
import { batch } from "./batch.ts";
import { type Entry, type HistoryQuery, history, toEntry } from "./history.ts";
import { loadOps } from "./inspect.ts";
import { recover } from "./lease.ts";
import { resolve } from "./resolve.ts";
import type { Classifier } from "./send-error.ts";
import { type Session, type SessionRequest, withSession } from "./session.ts";
import { type LedgerStore, memoryLedgerStore } from "./store.ts";
import type { Batch, Context, InverseHandler, OpResult, Undone, UndoRequest, Write, Written } from "./types.ts";
import { undo } from "./undo.ts";
import { updateRecord } from "./update-record.ts";
import { write } from "./write.ts";

const BODY = {
  args: undefined,
  before: undefined,
  reply: undefined,
  error: undefined,
  inverse: undefined,
  ops: undefined,
  note: undefined,
  is_summary: undefined,
};

const DAY_MS = 24 * 60 * 60 * 1000;

// Writes prune old records a little faster than they add new ones, so nothing needs scheduling.
// Pruning is triggered at random and not by a counter, because many processes make only one write.
const PRUNE_EVERY = 16;
const MAX_PRUNED_PER_WRITE = 48;

const SHARED_FIELDS = ["caller", "key", "tool", "args", "account", "refuse_duplicate", "prepare"] as const;
const WRITE_FIELDS = [...SHARED_FIELDS, "resend_seconds", "send", "inverse"] satisfies (keyof Write)[];
const BATCH_FIELDS = [...SHARED_FIELDS, "ops", "conduct", "allow_irreversible", "signal"] satisfies (keyof Batch)[];

/** How a ledger keeps and undoes writes. */
export type LedgerOptions = {
  /** In memory by default. */
  store?: LedgerStore;
  /** Handlers, keyed by the name that a write gives in its `inverse`. Register the same ones after a restart. */
  inverses?: Record<string, InverseHandler>;
  /** Recognises the errors that prove a write did not happen. After any other error, its outcome is unknown. */
  classify?: Classifier;
  /** How long a settled write can be replayed and undone. 30 by default. */
  retention_days?: number;
  /** How long a key stays used, counted from the write. Once it cannot be replayed, it is refused. 365 by default. */
  key_retention_days?: number;
  /** If a process on another machine dies, how long until its write counts as unknown. 15 by default. */
  lease_seconds?: number;
};

/** Records each write before it is sent. `write`, `batch`, `undo` and `resolve` never throw. */
export type Ledger = {
  write<Data, Before = undefined>(request: Write<Data, Before>): Promise<Written<Data> | Failure>;
  batch<Data = OpResult[]>(request: Batch<Data>): Promise<Written<Data> | Failure>;
  /** Runs `work` in a new session, or in the unfinished one that has this key. A finished one is replayed instead. */
  session<Result>(
    request: SessionRequest,
    work: (session: Session) => Promise<Result>,
  ): Promise<Result | Written | Failure>;
  undo(request: UndoRequest): Promise<Undone | Failure>;
  history(query?: HistoryQuery): Promise<Entry[]>;
  /** One write, by its id or by its caller and key. */
  find(which: { write_id: string } | { caller?: string; key: string }): Promise<Entry | undefined>;
  /** Records a person's decision on an unsettled write: `succeeded`, `rejected` or `undone`. */
  resolve(write_id: string, outcome: string | undefined): Promise<{ ok: true; data: Entry } | Failure>;
  /** Applies retention now, and returns how many records it changed. Writes do this as they go. */
  prune(): Promise<number>;
};

function checkInverses(inverses: unknown, path: string): void {
  checkOptions(inverses, "object", path);
  // A handler may have fields of its own, but a misspelt `inspect` would let an undo destroy later changes.
  for (const [name, handler] of Object.entries(inverses as object)) {
    const fields = Object.entries(handler ?? {}).filter(
      ([field]) => field in HANDLER || nearest(field, Object.keys(HANDLER)),
    );
    checkOptions(Object.fromEntries(fields), HANDLER, `${path}.${name}`);
  }
}

const HANDLER: OptionRules<InverseHandler> = { run: "function", inspect: "function", assess: "function" };

const OPTIONS: OptionRules<LedgerOptions> = {
  store: "object",
  inverses: checkInverses,
  classify: "function",
  retention_days: "number",
  key_retention_days: "number",
  lease_seconds: "number",
};

/**
 * Makes a ledger. Any number of processes may share its store.
 *
 * @example
 * const ledger = createLedger();
 * await ledger.write({ key: "order-7", tool: "charge", args: { cents: 500 }, send: () => charge(500) });
 */
export function createLedger(options: LedgerOptions = {}): Ledger {
  checkOptions(options, OPTIONS, "options");
  const {
    store = memoryLedgerStore(),
    inverses = {},
    classify,
    retention_days = 30,
    key_retention_days = 365,
    lease_seconds = 15,
  } = options;
  const context: Context = {
    store,
    inverses,
    classify,
    leaseMs: lease_seconds * 1000,
    keepMs: retention_days * DAY_MS,
    keepKeysMs: key_retention_days * DAY_MS,
  };

  async function withPruning<Result>(run: () => Promise<Result>): Promise<Result | Failure> {
    const result = await run().catch(toFailure);
    // The write starts before pruning, so that writes keep their order. A failure of the store is reported by the write.
    if (Math.random() < 1 / PRUNE_EVERY) await prune(context, MAX_PRUNED_PER_WRITE).catch(() => 0);
    return result;
  }

  return {
    write: (request) => withPruning(async () => unknownField(request, WRITE_FIELDS) ?? write(context, request)),
    batch: (request) => withPruning(async () => unknownField(request, BATCH_FIELDS) ?? batch(context, request)),
    session: (request, work) => withPruning(() => withSession(context, request, work)),
    undo: (request) => undo(context, request).catch(toFailure),
    history: (query = {}) => history(context, query),
    async find(which) {
      const record = await recover(
        context,
        await ("key" in which ? store.getByKey(which.caller ?? "local", which.key) : store.get(which.write_id)),
      );
      return record && toEntry(context, record);
    },
    resolve: (id, outcome) => resolve(context, id, outcome).catch(toFailure),
    async prune() {
      let total = 0;
      for (let count = await prune(context, 1000); count > 0; count = await prune(context, 1000)) total += count;
      return total;
    },
  };
}

/** Applies retention to up to `limit` records, and returns how many. A keyed record stays as a tombstone without its data. */
async function prune(context: Context, limit: number): Promise<number> {
  const due = await context.store.due(await context.store.now(), limit);
  // The changes are made together, so that they can share commits.
  await Promise.all(
    due.map(async (record) => {
      const pruned = await updateRecord(context, record, ({ prune_at, key, is_pruned }, now) => {
        if (prune_at === undefined || prune_at > now) return undefined;
        return key === undefined || is_pruned ? "delete" : { ...BODY, is_pruned: true };
      });
      const ops = pruned && record.ops ? await loadOps(context, record, { summaries: true }) : [];
      await Promise.all(ops.map((op) => updateRecord(context, op, () => "delete")));
    }),
  );
  return due.length;
}
