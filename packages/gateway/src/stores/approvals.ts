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
  /** Never shown to a model. An entry point that asks a person uses it to recognise the answer to its own question. */
  secret: string;
};

/** Keeps approvals until they expire. Each method is atomic. */
export type ApprovalStore = {
  /** Adds a pending approval, or returns the one that this caller already has with the same fingerprint. */
  ask(approval: Approval, seconds: number): Promise<Approval>;
  /** Those that are pending, oldest first. Each argument that is given narrows them. */
  pending(id?: string, caller?: string): Promise<Approval[]>;
  /** Grants a pending approval for some seconds, or with 0 drops it. False if it is not pending. */
  answer(id: string, seconds: number): Promise<boolean>;
  /** Uses up a granted approval, and gives its id. */
  take(caller: string, fingerprint: string): Promise<string | undefined>;
  /** Remembers the marks of what a person refused this caller, for some seconds from now. With 0, forgets them. */
  refuse(caller: string, marks: string[], seconds: number): Promise<void>;
  /** Those of `marks` that are remembered for this caller, in any order. */
  refused(caller: string, marks: string[]): Promise<string[]>;
};

/** Approvals that last as long as the process. */
export function memoryApprovals(): ApprovalStore {
  let entries: { approval: Approval; isGranted: boolean; expires: number }[] = [];
  const refusals = new Map<string, number>();
  const live = (isGranted: boolean) => {
    entries = entries.filter(({ expires }) => expires > Date.now());
    return entries.filter((entry) => entry.isGranted === isGranted);
  };
  const find = (isGranted: boolean, caller: string, fingerprint: string) =>
    live(isGranted).find(({ approval }) => approval.caller === caller && approval.fingerprint === fingerprint);

  return {
    async ask(approval, seconds) {
      const earlier = find(false, approval.caller, approval.fingerprint);
      if (!earlier) entries.push({ approval, isGranted: false, expires: Date.now() + seconds * 1000 });
      return earlier?.approval ?? approval;
    },
    pending: async (id, caller) =>
      live(false)
        .map(({ approval }) => approval)
        .filter((each) => each.id === (id ?? each.id) && each.caller === (caller ?? each.caller)),
    async answer(id, seconds) {
      const entry = live(false).find(({ approval }) => approval.id === id);
      return Boolean(entry && Object.assign(entry, { isGranted: true, expires: Date.now() + seconds * 1000 }));
    },
    async take(caller, fingerprint) {
      const entry = find(true, caller, fingerprint);
      if (entry) entry.expires = 0;
      return entry?.approval.id;
    },
    async refuse(caller, marks, seconds) {
      for (const [name, expires] of refusals) if (expires <= Date.now()) refusals.delete(name);
      for (const mark of marks) refusals.set(`${mark} ${caller}`, Date.now() + seconds * 1000);
    },
    refused: async (caller, marks) => marks.filter((mark) => (refusals.get(`${mark} ${caller}`) ?? 0) > Date.now()),
  };
}
