import type { Question } from "../types.ts";

/** A request that waits for a person, or that has been approved and not yet sent again. */
export type Approval = {
  id: string;
  caller: string;
  /** A hash of exactly what was asked. */
  fingerprint: string;
  question: Question;
  /** The hashes to remember if it is refused. By default that is the fingerprint alone. */
  marks?: string[];
  /** When it was first asked for. A request from an older release has no time. */
  asked_at?: string;
  /** Never shown to a model. An entry point that asks a person uses it to recognise the answer to its own question. */
  secret: string;
};

/** A person's answer to an approval, and what has become of it. */
export type Decision = Omit<Approval, "secret"> & {
  state: "approved" | "used" | "withdrawn" | "refused";
  at: string;
  /** The person's name, if the entry point knows it. */
  by?: string;
  /** Why it was refused. The caller is told. */
  reason?: string;
};

/** For how long a store keeps a decision. */
export const DECISION_MS = 7 * 24 * 60 * 60 * 1000;

/** The limit on one caller's pending approvals, which a person is shown all at once. */
export const MAX_PENDING_BYTES = 8 * 2 ** 20;

/** Whether an approval, as JSON, may join its caller's pending ones. A first one always may, so that any can be asked. */
export const hasRoom = (pendingBytes: number, json: string) =>
  pendingBytes === 0 || pendingBytes + Buffer.byteLength(json) <= MAX_PENDING_BYTES;

/** Keeps approvals until they expire. Each method is atomic. */
export type ApprovalStore = {
  /**
   * Adds a pending approval, or returns the one that this caller already has with the same fingerprint. It returns
   * undefined if the caller's pending approvals leave no room for it.
   */
  ask(approval: Approval, seconds: number): Promise<Approval | undefined>;
  /** Those that are pending, oldest first. Each argument that is given narrows them. */
  pending(id?: string, caller?: string): Promise<Approval[]>;
  /** Grants a pending approval for some seconds, or with 0 drops it, and keeps `decision`. False if it is not pending. */
  answer(id: string, seconds: number, decision?: Decision): Promise<boolean>;
  /** Uses up a granted approval, and gives its id. Its decision becomes `used`. */
  take(caller: string, fingerprint: string): Promise<string | undefined>;
  /** Drops a granted approval, whose decision becomes `withdrawn`. False if it has been used or has expired. */
  withdraw(id: string): Promise<boolean>;
  /** The latest decisions, of all callers or of one, newest first. */
  decisions(limit: number, caller?: string): Promise<Decision[]>;
  /** Remembers the marks of what a person refused this caller, for some seconds from now. With 0, forgets them. */
  refuse(caller: string, marks: string[], seconds: number): Promise<void>;
  /** Those of `marks` that are remembered for this caller, in any order. */
  refused(caller: string, marks: string[]): Promise<string[]>;
  /** Takes on telling a person of `subject`, for some seconds. False if it is taken, unless `isRenewal` is set. */
  claimNotice(subject: string, seconds: number, isRenewal?: boolean): Promise<boolean>;
};

/** Approvals that last as long as the process. */
export function memoryApprovals(): ApprovalStore {
  let entries: { approval: Approval; isGranted: boolean; expires: number; bytes: number }[] = [];
  const refusals = new Map<string, number>();
  const notices = new Map<string, number>();
  let decisions: Decision[] = [];
  const live = (isGranted: boolean) => {
    entries = entries.filter(({ expires }) => expires > Date.now());
    return entries.filter((entry) => entry.isGranted === isGranted);
  };
  const find = (isGranted: boolean, caller: string, fingerprint: string) =>
    live(isGranted).find(({ approval }) => approval.caller === caller && approval.fingerprint === fingerprint);
  const end = (entry: (typeof entries)[number] | undefined, state: Decision["state"]) => {
    if (entry) entry.expires = 0;
    decisions = decisions.map((each) => (each.id === entry?.approval.id ? { ...each, state } : each));
    return entry?.approval.id;
  };

  return {
    async ask(approval, seconds) {
      const earlier = find(false, approval.caller, approval.fingerprint);
      if (earlier) return earlier.approval;
      const json = JSON.stringify(approval);
      const own = live(false).filter((entry) => entry.approval.caller === approval.caller);
      if (
        !hasRoom(
          own.reduce((sum, { bytes }) => sum + bytes, 0),
          json,
        )
      )
        return undefined;
      entries.push({
        approval,
        isGranted: false,
        expires: Date.now() + seconds * 1000,
        bytes: Buffer.byteLength(json),
      });
      return approval;
    },
    pending: async (id, caller) =>
      live(false)
        .map(({ approval }) => approval)
        .filter((each) => each.id === (id ?? each.id) && each.caller === (caller ?? each.caller)),
    async answer(id, seconds, decision) {
      const entry = live(false).find(({ approval }) => approval.id === id);
      if (entry && decision)
        decisions = [decision, ...decisions.filter(({ at }) => Date.parse(at) + DECISION_MS > Date.now())];
      return Boolean(entry && Object.assign(entry, { isGranted: true, expires: Date.now() + seconds * 1000 }));
    },
    take: async (caller, fingerprint) => end(find(true, caller, fingerprint), "used"),
    async withdraw(id) {
      const entry = live(true).find(({ approval }) => approval.id === id);
      return end(entry, "withdrawn") !== undefined;
    },
    decisions: async (limit, caller) =>
      decisions.filter((each) => each.caller === (caller ?? each.caller)).slice(0, limit),
    async refuse(caller, marks, seconds) {
      for (const [name, expires] of refusals) if (expires <= Date.now()) refusals.delete(name);
      for (const mark of marks) refusals.set(`${mark} ${caller}`, Date.now() + seconds * 1000);
    },
    refused: async (caller, marks) => marks.filter((mark) => (refusals.get(`${mark} ${caller}`) ?? 0) > Date.now()),
    async claimNotice(subject, seconds, isRenewal) {
      for (const [name, expires] of notices) if (expires <= Date.now()) notices.delete(name);
      if (notices.has(subject) && !isRenewal) return false;
      notices.set(subject, Date.now() + seconds * 1000);
      return true;
    },
  };
}
