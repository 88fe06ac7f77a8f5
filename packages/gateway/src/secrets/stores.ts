import { yieldIfBusy } from "@toolrail/workers";
import type { Approval, Decision } from "../stores/approvals.ts";
import type { Stores } from "../stores/types.ts";
import type { Question } from "../types.ts";
import { protectLedger } from "./ledger.ts";
import { isKeyed, open, seal } from "./sealed.ts";
import type { SecretTracker } from "./tracker.ts";

const STATE = Symbol("state");

type State = { stores: Stores; secrets: SecretTracker; made: Partial<Stores> };

const VIEWS: { [Name in keyof Stores]-?: (state: State) => Stores[Name] } = {
  ledger: ({ stores, secrets, made }) => (made.ledger ??= protectLedger(stores.ledger, secrets)),
  guard: ({ stores, secrets }) => protectGuard(stores.guard, secrets),
  approvals: ({ stores, secrets, made }) => (made.approvals ??= protectApprovals(stores.approvals, secrets)),
  continuations: ({ stores, secrets }) => protectContinuations(stores.continuations, secrets),
  cache: ({ stores, secrets }) => stores.cache && protectCache(stores.cache, secrets),
  grades: ({ stores }) => stores.grades,
  activity: ({ stores }) => stores.activity,
};

// These are getters, since a home chooses and opens each store at its first use. All requests share them: V8 keeps a new
// getter until its next full collection, and with it the request's whole reply.
const GETTERS: PropertyDescriptorMap = {};
for (const [name, view] of Object.entries(VIEWS)) {
  GETTERS[name] = {
    enumerable: true,
    get(this: { [STATE]: State }) {
      return view(this[STATE]);
    },
  };
}

/**
 * One request's view of the stores. Once the request has come across a secret, what it stores is masked or encrypted,
 * and its hashes are keyed. Any other request's records are as they would be without this, and need no key.
 */
export function protectStores(stores: Stores, secrets: SecretTracker): Stores {
  const view: object = { [STATE]: { stores, secrets, made: {} } };
  return Object.defineProperties(view, GETTERS) as Stores;
}

/** A question as a person may see it. */
export async function maskQuestion(secrets: SecretTracker, question: Question): Promise<Question> {
  await secrets.load(question.calls.map(({ tool }) => tool));
  return secrets.mask(question);
}

const keyedHash = (secrets: SecretTracker, hash: string) =>
  secrets.isHolding() && !isKeyed(hash) ? secrets.cipher.digest(hash) : hash;

/** Maps a hash to its stored form. The form stays the same for the whole request, even if a reply brings secrets later. */
function stableHashes(secrets: SecretTracker): (hash: string) => string {
  const known = new Map<string, string>();
  return (hash) => {
    const stored = known.get(hash) ?? keyedHash(secrets, hash);
    known.set(hash, stored);
    return stored;
  };
}

function protectGuard(store: Stores["guard"], secrets: SecretTracker): Stores["guard"] {
  const stored = stableHashes(secrets);
  return {
    async get(id) {
      const streak = await store.get(stored(id));
      return streak && { ...streak, error: open(secrets, streak.error, id) };
    },
    async add(id, failure) {
      const { error, signature } = failure;
      const placeholder = {
        code: error.code,
        message: "It is encrypted",
        next_step: "Tell a person.",
        safe_to_retry: false,
      };
      const sealed = secrets.isHolding() && {
        error: seal(secrets, error, id, placeholder),
        signature: keyedHash(secrets, signature),
      };
      return store.add(stored(id), { ...failure, ...sealed });
    },
    clear: async (id) => store.clear(stored(id)),
    clearScope: (scope) => store.clearScope(scope),
  };
}

/** A grant is found by its fingerprint, so the question itself is only ever shown, and is masked irreversibly. */
function protectApprovals(store: Stores["approvals"], secrets: SecretTracker): Stores["approvals"] {
  const plain = new Map<string, string>();
  /** Each form in which a hash may have been stored: plain, or keyed if that request held secrets. */
  const forms = (hash: string) => {
    const all = [hash, ...secrets.cipher.digests(hash)];
    for (const form of all) plain.set(form, hash);
    return all;
  };
  const shown = async <Stored extends Approval | Decision>(approval: Stored) => ({
    ...approval,
    fingerprint: plain.get(approval.fingerprint) ?? approval.fingerprint,
    question: await maskQuestion(secrets.fork(), approval.question),
  });
  return {
    async ask(approval, seconds) {
      const question = await maskQuestion(secrets, approval.question);
      const marks = approval.marks?.map((mark) => keyedHash(secrets, mark));
      return store.ask(
        { ...approval, question, marks, fingerprint: keyedHash(secrets, approval.fingerprint) },
        seconds,
      );
    },
    pending: async (id, caller) => Promise.all((await store.pending(id, caller)).map(shown)),
    answer: (id, seconds, decision) => store.answer(id, seconds, decision),
    withdraw: (id) => store.withdraw(id),
    async decisions(limit, caller) {
      const all = await Promise.all((await store.decisions(limit, caller)).map(shown));
      return all.map((each) => ({ ...each, marks: each.marks?.map((mark) => plain.get(mark) ?? mark) }));
    },
    claimNotice: (...claim) => store.claimNotice(...claim),
    async take(caller, fingerprint) {
      for (const form of forms(fingerprint)) {
        const id = await store.take(caller, form);
        if (id) return id;
      }
      return undefined;
    },
    refuse: async (caller, marks, seconds) =>
      store.refuse(caller, seconds > 0 ? marks.map((mark) => keyedHash(secrets, mark)) : marks.flatMap(forms), seconds),
    refused: async (caller, marks) =>
      (await store.refused(caller, marks.flatMap(forms))).map((form) => plain.get(form) ?? form),
  };
}

function protectContinuations(store: Stores["continuations"], secrets: SecretTracker): Stores["continuations"] {
  return {
    async put(caller, byToken, seconds) {
      await secrets.searchInTurns(caller);
      if (!secrets.isHolding()) return store.put(caller, byToken, seconds);
      const placeholder = {
        kind: "part" as const,
        result: { ok: true as const, warnings: ["This part is encrypted."] },
      };
      const sealed = new Map(byToken);
      for (const [token, each] of byToken) {
        await yieldIfBusy(caller);
        sealed.set(token, seal(secrets, each, token, placeholder));
      }
      return store.put(caller, sealed, seconds);
    },
    get: async (caller, token) => open(secrets, await store.get(caller, token), token),
  };
}

function protectCache(store: NonNullable<Stores["cache"]>, secrets: SecretTracker): Stores["cache"] {
  const stored = stableHashes(secrets);
  return {
    async get(namespace, key) {
      const { generation, hit } = await store.get(namespace, stored(key));
      return { generation, hit: hit && { ...hit, reply: open(secrets, hit.reply, key) } };
    },
    async put({ key, reply, ...entry }) {
      const kept = secrets.isHolding()
        ? seal(secrets, reply, key, { ok: true as const, status: reply.status, data: undefined })
        : reply;
      return store.put({ ...entry, key: stored(key), reply: kept });
    },
    drop: (namespace) => store.drop(namespace),
  };
}
