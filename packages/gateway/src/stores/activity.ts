/** Keeps what a policy needs to know of each caller's recent calls. Each method is atomic. */
export type ActivityStore = {
  /** Counts a write for some seconds, unless the caller has `limit` already. Returns whether it was counted. */
  countWrite(caller: string, limit: number, seconds: number): Promise<boolean>;
  /** The seconds for which each of the caller's writes still counts, shortest first. */
  writes(caller: string): Promise<number[]>;
  /** Marks a caller as having read untrusted text, for at least some seconds from now. */
  markUntrusted(caller: string, seconds: number): Promise<void>;
  clearUntrusted(caller: string): Promise<void>;
  /** The callers that are marked, in order of name, or only this one. */
  untrusted(caller?: string): Promise<MarkedCaller[]>;
};

/** A caller that has read untrusted text, and whose writes need a person for `seconds` more. */
export type MarkedCaller = { caller: string; seconds: number };

/** Activity that lasts as long as the process. */
export function memoryActivity(): ActivityStore {
  const writes = new Map<string, number[]>();
  const marks = new Map<string, number>();
  const secondsUntil = (time: number) => (time - Date.now()) / 1000;
  const live = (caller: string) => (writes.get(caller) ?? []).filter((expires) => expires > Date.now());
  return {
    async countWrite(caller, limit, seconds) {
      const counted = live(caller);
      if (counted.length < limit) writes.set(caller, [...counted, Date.now() + seconds * 1000]);
      return counted.length < limit;
    },
    writes: async (caller) =>
      live(caller)
        .map(secondsUntil)
        .sort((a, b) => a - b),
    markUntrusted: async (caller, seconds) =>
      void marks.set(caller, Math.max(marks.get(caller) ?? 0, Date.now() + seconds * 1000)),
    clearUntrusted: async (caller) => void marks.delete(caller),
    untrusted: async (only) =>
      (only === undefined ? [...marks.keys()].sort() : [only])
        .map((caller) => ({ caller, seconds: secondsUntil(marks.get(caller) ?? 0) }))
        .filter(({ seconds }) => seconds > 0),
  };
}
