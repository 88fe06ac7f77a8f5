import { ToolrailError, toFailure } from "@toolrail/error-shape";
import {
  type Entry,
  fingerprint as hash,
  type LedgerStore,
  type RecordQuery,
  type WriteRecord,
} from "@toolrail/idempotency";
import { yieldIfBusy } from "@toolrail/workers";
import { isKeyed, isSealed, open, seal } from "./sealed.ts";
import type { SecretTracker } from "./tracker.ts";

const MAX_COMPARED = 200;
const UNREADABLE = "it held secrets, and is encrypted under a secret key that is missing or different here";

/** The unencrypted placeholder for each encrypted field. If the key is lost, the ledger can safely act on it. */
const PLACEHOLDERS = {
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
const FIELDS = Object.keys(PLACEHOLDERS) as (keyof typeof PLACEHOLDERS)[];

/**
 * A ledger store that keeps no secret in the clear. Arguments are masked irreversibly, since a retry sends them again. What
 * replay and undo need is encrypted. The fingerprint is hashed with the secret key, since a plain hash would let
 * someone check a guessed password.
 */
export function protectLedger(store: LedgerStore, secrets: SecretTracker): LedgerStore {
  const { cipher } = secrets;
  /** By record id, the keyed fingerprint that is stored in place of the plain one that the ledger sees. */
  const keyed = new Map<string, string>();
  /** The ids of this request's own writes. */
  const inserted = new Set<string>();
  /** By plain fingerprint, this request's writes that have secrets in their arguments. */
  const withSecrets = new Map<string, WriteRecord>();

  /** Notes the secrets in a record that an earlier request wrote. */
  function noteContents({ tool, reply, before, inverse, error }: WriteRecord): void {
    secrets.note(reply?.data, { tool, side: "output" });
    secrets.note([before, inverse, error]);
  }

  async function protect(record: WriteRecord): Promise<WriteRecord> {
    const { id, ops } = record;
    const args = await maskArgs(secrets, record);
    if (!inserted.has(id)) noteContents(record);
    const stored = { ...record, args, fingerprint: keyed.get(id) ?? record.fingerprint };
    await secrets.searchInTurns(record.caller);
    // A large reply takes long to store.
    if (record.reply) await yieldIfBusy(record.caller);
    if (!secrets.isHolding()) return stored;
    for (const field of FIELDS) {
      const value = record[field];
      if (value === undefined || isSealed(value)) continue;
      const placeholder = PLACEHOLDERS[field](record);
      // A write that has been sent must be recorded, even if there is no key to keep its reply under.
      Object.assign(stored, { [field]: orElse(() => seal(secrets, value, id, placeholder), placeholder) });
    }
    // `left_as` is a hash of the object's values, so it could confirm a guess at a secret.
    const encryptHash = (mark?: string) =>
      mark && !isKeyed(mark) ? orElse(() => cipher.encrypt(mark, id), undefined) : mark;
    return {
      ...stored,
      note: secrets.mask(record.note),
      ops: ops?.map((op) => ({ ...op, left_as: encryptHash(op.left_as) })),
    };
  }

  /** What cannot be decrypted stays as it is stored, so the record can be listed and settled, and loses nothing. */
  function decrypt(record: WriteRecord): WriteRecord {
    const { id, ops } = record;
    const fields = FIELDS.filter((field) => isSealed(record[field])).map((field) => [
      field,
      orElse(() => open(secrets, record[field], id), record[field]),
    ]);
    if (fields.length === 0 && !ops) return record;
    const decryptHash = (mark?: string) =>
      mark && isKeyed(mark) ? orElse(() => cipher.decrypt<string>(mark, id), mark) : mark;
    return {
      ...record,
      ...Object.fromEntries(fields),
      ...(ops && { ops: ops.map((op) => ({ ...op, left_as: decryptHash(op.left_as) })) }),
    };
  }

  /** Decrypts the record that conflicts with `incoming`. Throws if its key is missing, since the two cannot then be compared. */
  function openExisting(existing: WriteRecord, incoming: WriteRecord): WriteRecord {
    try {
      const isSame = isKeyed(existing.fingerprint) && cipher.matches(existing.fingerprint, incoming.fingerprint);
      for (const value of [existing.reply, existing.error]) open(secrets, value, existing.id);
      noteContents(existing);
      if (isSame) keyed.set(existing.id, existing.fingerprint);
      return decrypt(isSame ? { ...existing, fingerprint: incoming.fingerprint } : existing);
    } catch (thrown) {
      const { code, message, next_step } = toFailure(thrown).error;
      throw new ToolrailError(
        code,
        `it may repeat write ${existing.id} (${existing.state}), but ${message}`,
        next_step,
      );
    }
  }

  /**
   * The writes whose plain fingerprint is `plain`, in any form but `except`. An earlier one may be keyed where this one is
   * not, or the reverse: `sensitive` may have changed, or a secret have been known only from another call of a batch.
   */
  async function findSame(plain: string, query: RecordQuery, except?: string): Promise<WriteRecord[]> {
    const forms = [plain, ...orElse(() => cipher.digests(plain), [])];
    const lists = forms.filter((form) => form !== except).map((fingerprint) => store.list({ ...query, fingerprint }));
    const incoming = withSecrets.get(plain);
    return (await Promise.all(incoming ? [...lists, findUnderLostKey(incoming, query.states)] : lists)).flat();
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
      const stored = await protect(record);
      if (stored.args !== record.args) {
        stored.fingerprint = cipher.digest(record.fingerprint);
        keyed.set(record.id, stored.fingerprint);
        withSecrets.set(record.fingerprint, stored);
      }
      const unsettled: RecordQuery = { caller: record.caller, states: ["reserved", "sent", "unknown"], limit: 1 };
      // The store itself looks for the form in which this one is stored.
      const [duplicate] = options.unlessTwin ? await findSame(record.fingerprint, unsettled, stored.fingerprint) : [];
      if (duplicate) return decrypt(duplicate);
      const existing = await store.insert(stored, options);
      return existing && openExisting(existing, record);
    },
    get: (id) => store.get(id).then((record) => record && decrypt(record)),
    getByKey: (caller, key) => store.getByKey(caller, key).then((record) => record && decrypt(record)),
    swap: async (id, revision, next) => store.swap(id, revision, next && (await protect(next))),
    async list(query) {
      const { fingerprint: plain } = query;
      if (plain === undefined) return (await store.list(query)).map(decrypt);
      const all = await findSame(plain, query);
      for (const { id, fingerprint } of all) keyed.set(id, fingerprint);
      return all.map((record) => decrypt({ ...record, fingerprint: plain }));
    },
    revisions: store.revisions?.bind(store),
    due: (now, limit) => store.due(now, limit),
  };
}

/** A write in the history as a person may see it. Older releases stored writes unmasked. */
export async function maskEntry(tracker: SecretTracker, entry: Entry): Promise<Entry> {
  const secrets = tracker.fork();
  const args = await maskArgs(secrets, entry);
  return { ...entry, args, note: secrets.mask(entry.note) };
}

/** A batch's arguments are its calls, each of which names its own tool. */
async function maskArgs(
  secrets: SecretTracker,
  { caller, tool, args, ops = [] }: Entry | WriteRecord,
): Promise<unknown> {
  await secrets.load([tool, ...ops.map((op) => op.tool)]);
  await secrets.searchInTurns(caller);
  return secrets.mask(args, tool === "batch" ? undefined : { tool, side: "input" });
}

function orElse<Value>(work: () => Value, fallback: Value): Value {
  try {
    return work();
  } catch {
    return fallback;
  }
}
