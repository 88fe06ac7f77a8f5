import { ToolrailError, toFailure } from "@toolrail/error-shape";
import {
  type Entry,
  fingerprint as hash,
  type LedgerStore,
  type RecordQuery,
  type WriteRecord,
} from "@toolrail/idempotency";
import { isKeyed, isSealed, open, seal } from "./sealed.ts";
import type { SecretTracker } from "./tracker.ts";

const MAX_COMPARED = 200;
const UNREADABLE = "it held secrets, and is encrypted under a secret key that is missing or different here";

/** What stands in the clear for each field that is encrypted. It is safe to act on, should the key be lost. */
const STAND_INS = {
  before: () => ({}),
  reply: () => ({ is_dropped: true }),
  inverse: () => ({ impossible: UNREADABLE }),
  error: ({ error }: WriteRecord) => ({
    code: error?.code,
    message: `The write failed, and its error cannot be shown: ${UNREADABLE}`,
    next_step: "Tell a person.",
    safe_to_retry: false,
    failed_op: error?.failed_op,
  }),
};
const FIELDS = Object.keys(STAND_INS) as (keyof typeof STAND_INS)[];

/**
 * A ledger store that keeps no secret in the clear. Arguments are masked for good, since a retry brings its own. What
 * replay and undo need is encrypted. The fingerprint is keyed, or it would confirm a guess at a password.
 */
export function protectLedger(store: LedgerStore, secrets: SecretTracker): LedgerStore {
  const { cipher } = secrets;
  /** The stored fingerprints of records that the ledger was given with their plain ones. */
  const keyed = new Map<string, string>();
  /** This request's own writes, and by their plain fingerprints those with secrets in their arguments. */
  const inserted = new Set<string>();
  const withSecrets = new Map<string, WriteRecord>();

  /** For an earlier request's record, whose payloads this one has not seen go by. */
  function noteContents({ tool, reply, before, inverse, error }: WriteRecord): void {
    secrets.note(reply?.data, { tool, side: "output" });
    secrets.note([before, inverse, error]);
  }

  async function close(record: WriteRecord): Promise<WriteRecord> {
    const { id, ops } = record;
    const args = await maskArgs(secrets, record);
    if (!inserted.has(id)) noteContents(record);
    const closed = { ...record, args, fingerprint: keyed.get(id) ?? record.fingerprint };
    if (!secrets.isHolding()) return closed;
    for (const field of FIELDS) {
      const value = record[field];
      if (value === undefined || isSealed(value)) continue;
      const standIn = STAND_INS[field](record);
      // A write that has been sent must be recorded, even if there is no key to keep its reply under.
      Object.assign(closed, { [field]: orElse(() => seal(secrets, value, id, standIn), standIn) });
    }
    // It is a hash of the object's values.
    const closeMark = (mark?: string) =>
      mark && !isKeyed(mark) ? orElse(() => cipher.encrypt(mark, id), undefined) : mark;
    return {
      ...closed,
      note: secrets.mask(record.note),
      ops: ops?.map((op) => ({ ...op, left_as: closeMark(op.left_as) })),
    };
  }

  /** What cannot be decrypted stays as it is stored, so the record can be listed and settled, and loses nothing. */
  function opened(record: WriteRecord): WriteRecord {
    const { id, ops } = record;
    const fields = FIELDS.filter((field) => isSealed(record[field])).map((field) => [
      field,
      orElse(() => open(secrets, record[field], id), record[field]),
    ]);
    const openMark = (mark?: string) =>
      mark && isKeyed(mark) ? orElse(() => cipher.decrypt<string>(mark, id), mark) : mark;
    return {
      ...record,
      ...Object.fromEntries(fields),
      ...(ops && { ops: ops.map((op) => ({ ...op, left_as: openMark(op.left_as) })) }),
    };
  }

  /** The record in the way of `mine`, as the ledger must see it. Without its key, nothing can be said, so it throws. */
  function asRival(rival: WriteRecord, mine: WriteRecord): WriteRecord {
    try {
      const isSame = isKeyed(rival.fingerprint) && cipher.matches(rival.fingerprint, mine.fingerprint);
      for (const value of [rival.reply, rival.error]) open(secrets, value, rival.id);
      noteContents(rival);
      if (isSame) keyed.set(rival.id, rival.fingerprint);
      return opened(isSame ? { ...rival, fingerprint: mine.fingerprint } : rival);
    } catch (thrown) {
      const { code, message, next_step } = toFailure(thrown).error;
      throw new ToolrailError(code, `it may repeat write ${rival.id} (${rival.state}), but ${message}`, next_step);
    }
  }

  /**
   * The writes whose plain fingerprint is `plain`, in any form but `except`. An earlier one may be keyed where this one is
   * not, or the reverse: `sensitive` may have changed, or a secret have been known only from another call of a batch.
   */
  async function findSame(plain: string, query: RecordQuery, except?: string): Promise<WriteRecord[]> {
    const forms = [plain, ...orElse(() => cipher.digests(plain), [])];
    const lists = forms.filter((form) => form !== except).map((fingerprint) => store.list({ ...query, fingerprint }));
    const mine = withSecrets.get(plain);
    return (await Promise.all(mine ? [...lists, findUnderLostKey(mine, query.states)] : lists)).flat();
  }

  /** Without the key that a write was hashed under, it counts as the same if it looks the same when masked. */
  async function findUnderLostKey({ caller, tool, args }: WriteRecord, states: RecordQuery["states"]) {
    const isLost = (digest: string) => isKeyed(digest) && orElse(() => cipher.matches(digest, ""), true);
    const latest = await store.list({ caller, states, limit: MAX_COMPARED });
    return latest.filter(
      (other) => other.tool === tool && hash(other.args) === hash(args) && isLost(other.fingerprint),
    );
  }

  return {
    isRemote: store.isRemote,
    now: () => store.now(),
    async insert(record, options) {
      inserted.add(record.id);
      const stored = await close(record);
      if (stored.args !== record.args) {
        stored.fingerprint = cipher.digest(record.fingerprint);
        keyed.set(record.id, stored.fingerprint);
        withSecrets.set(record.fingerprint, stored);
      }
      const unsettled: RecordQuery = { caller: record.caller, states: ["reserved", "sent", "unknown"], limit: 1 };
      // The store itself looks for the form in which this one is stored.
      const [twin] = options.unlessTwin ? await findSame(record.fingerprint, unsettled, stored.fingerprint) : [];
      if (twin) return opened(twin);
      const rival = await store.insert(stored, options);
      return rival && asRival(rival, record);
    },
    get: (id) => store.get(id).then((record) => record && opened(record)),
    getByKey: (caller, key) => store.getByKey(caller, key).then((record) => record && opened(record)),
    swap: async (id, revision, next) => store.swap(id, revision, next && (await close(next))),
    async list(query) {
      const { fingerprint: plain } = query;
      if (plain === undefined) return (await store.list(query)).map(opened);
      const all = await findSame(plain, query);
      for (const { id, fingerprint } of all) keyed.set(id, fingerprint);
      return all.map((record) => opened({ ...record, fingerprint: plain }));
    },
    due: (now, limit) => store.due(now, limit),
  };
}

/** A write in the history as a person may see it. Those of older releases were stored in the clear. */
export async function maskEntry(tracker: SecretTracker, entry: Entry): Promise<Entry> {
  const secrets = tracker.fork();
  const args = await maskArgs(secrets, entry);
  return { ...entry, args, note: secrets.mask(entry.note) };
}

/** A batch's arguments are its calls, each of which names its own tool. */
async function maskArgs(secrets: SecretTracker, { tool, args, ops = [] }: Entry | WriteRecord): Promise<unknown> {
  await secrets.load([tool, ...ops.map((op) => op.tool)]);
  return secrets.mask(args, tool === "batch" ? undefined : { tool, side: "input" });
}

function orElse<Value>(work: () => Value, fallback: Value): Value {
  try {
    return work();
  } catch {
    return fallback;
  }
}
