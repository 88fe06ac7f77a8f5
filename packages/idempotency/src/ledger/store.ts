import { OPEN, type State, type WriteRecord } from "./record.ts";

/** Which records to list. */
export type RecordQuery = {
  caller?: string;
  tool?: string;
  /** Given with `caller`, for each write that refuses duplicates, so it needs an index. */
  fingerprint?: string;
  states?: readonly State[];
  /** A batch's id for its operations, or null for everything that is not part of a batch. */
  parent?: string | null;
  /** Lists only records with a lower id (`before`) or a higher one (`after`). */
  before?: string;
  after?: string;
  limit: number;
  /**
   * Lets the store give a summary in place of a large record that has no lease: one without `before`, the content of
   * `reply`, the input of `inverse` and long arguments. It has `is_summary`, and must never be stored.
   */
  summaries?: boolean;
};

/** Where a ledger keeps its records. Each method is atomic, and a change is durable when it resolves. */
export type LedgerStore = {
  /** Set for a store on a network. A process id then cannot show that a lease is dead, and a failed update is retried. */
  isRemote?: boolean;
  /** The clock for leases and retention, in milliseconds. */
  now(): Promise<number>;
  /**
   * Adds a record, or returns the existing record that conflicts with it. That is the caller's record with the same key.
   * With `unlessTwin`, it can also be a duplicate: one with the same caller and fingerprint that is reserved, sent or unknown.
   */
  insert(record: WriteRecord, options: { unlessTwin: boolean }): Promise<WriteRecord | undefined>;
  get(id: string): Promise<WriteRecord | undefined>;
  getByKey(caller: string, key: string): Promise<WriteRecord | undefined>;
  /** Replaces the record if it still has `revision`. Without `next`, deletes it, and its operations if it is a batch. */
  swap(id: string, revision: number, next: WriteRecord | undefined): Promise<boolean>;
  /** Newest first. */
  list(query: RecordQuery): Promise<WriteRecord[]>;
  /** Optional: the id and revision of each record that `list` would give. It spares a batch's undo from reading them again. */
  revisions?(query: RecordQuery): Promise<[id: string, revision: number][]>;
  /** Records whose `prune_at` has passed. They may be summaries, since pruning drops all that a summary lacks. */
  due(now: number, limit: number): Promise<WriteRecord[]>;
};

/** A ledger that lasts as long as the process: for tests, and for keys that need not survive a restart. */
export function memoryLedgerStore(): LedgerStore {
  const records = new Map<string, WriteRecord>();
  const byKey = new Map<string, string>();
  const open = new Set<WriteRecord>();
  const [byParent, byFingerprint] = [groups(), groups()];
  // No record is due before this time, so `due` can skip its search until then.
  let nextDue = Number.POSITIVE_INFINITY;
  const keyOf = (caller: string, key: string) => JSON.stringify([caller, key]);
  // Through JSON, so that it keeps exactly what a database would.
  const copy = <Value>(value: Value): Value => value && JSON.parse(JSON.stringify(value));
  const withKey = (caller: string, key: string) => records.get(byKey.get(keyOf(caller, key)) ?? "");

  const put = (record: WriteRecord) => {
    records.set(record.id, record);
    if (record.key !== undefined) byKey.set(keyOf(record.caller, record.key), record.id);
    if (OPEN.includes(record.state)) open.add(record);
    if (record.parent) byParent.add(record.parent, record);
    byFingerprint.add(record.fingerprint, record);
    nextDue = Math.min(nextDue, record.prune_at ?? nextDue);
  };
  const drop = (record: WriteRecord) => {
    records.delete(record.id);
    if (record.key !== undefined) byKey.delete(keyOf(record.caller, record.key));
    open.delete(record);
    if (record.parent) byParent.delete(record.parent, record);
    byFingerprint.delete(record.fingerprint, record);
  };
  const candidates = ({ parent, fingerprint }: RecordQuery) => {
    if (fingerprint !== undefined) return byFingerprint.get(fingerprint);
    return parent ? byParent.get(parent) : [...records.values()];
  };

  return {
    now: async () => Date.now(),
    async insert(record, { unlessTwin }) {
      const { caller, key, fingerprint } = record;
      const isDuplicate = (other: WriteRecord) => other.caller === caller && other.fingerprint === fingerprint;
      const existing =
        (key === undefined ? undefined : withKey(caller, key)) ??
        (unlessTwin ? [...open].find(isDuplicate) : undefined);
      if (!existing) put(copy(record));
      return copy(existing);
    },
    get: async (id) => copy(records.get(id)),
    getByKey: async (caller, key) => copy(withKey(caller, key)),
    async swap(id, revision, next) {
      const [current, stored] = [records.get(id), copy(next)];
      if (current?.revision !== revision) return false;
      drop(current);
      if (stored) put(stored);
      else byParent.get(id).forEach(drop);
      return true;
    },
    async list(query) {
      const { caller, tool, states, parent, before, after, limit } = query;
      const found = candidates(query).filter(
        (record) =>
          (caller === undefined || record.caller === caller) &&
          (tool === undefined || record.tool === tool) &&
          (states?.includes(record.state) ?? true) &&
          (parent === undefined || (record.parent ?? null) === parent) &&
          (before === undefined || record.id < before) &&
          (after === undefined || record.id > after),
      );
      return copy(found.sort((a, b) => (a.id < b.id ? 1 : -1)).slice(0, limit));
    },
    async due(now, limit) {
      if (now < nextDue) return [];
      const all = [...records.values()];
      nextDue = all.reduce((soonest, { prune_at = soonest }) => Math.min(soonest, prune_at), Number.POSITIVE_INFINITY);
      return copy(all.filter(({ prune_at }) => prune_at !== undefined && prune_at <= now).slice(0, limit));
    },
  };
}

/** An index of records by a value that many can share. */
function groups() {
  const sets = new Map<string, Set<WriteRecord>>();
  return {
    add: (name: string, record: WriteRecord) => sets.set(name, (sets.get(name) ?? new Set()).add(record)),
    delete(name: string, record: WriteRecord) {
      if (sets.get(name)?.delete(record) && sets.get(name)?.size === 0) sets.delete(name);
    },
    get: (name: string) => [...(sets.get(name) ?? [])],
  };
}
