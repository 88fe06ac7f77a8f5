import type { ToolError } from "@toolrail/error-shape";

/** A run of identical failures of one call. */
export type Streak = {
  scopes: string[];
  version: string;
  signature: string;
  error: ToolError;
  count: number;
  seconds_left: number;
};

/** Where a guard keeps its streaks. Each method is atomic. */
export type GuardStore = {
  /** The call's streak, unless it has expired. */
  get(id: string): Promise<Streak | undefined>;
  /** Extends a live streak that has the same version and signature, or else starts one. Either way its expiry is reset. */
  add(id: string, failure: Omit<Streak, "count">): Promise<void>;
  clear(id: string): Promise<void>;
  clearScope(scope: string): Promise<void>;
};

/** Streaks that last as long as the process. */
export function memoryGuardStore(): GuardStore {
  const streaks = new Map<string, Omit<Streak, "seconds_left"> & { until: number }>();
  const get = (id: string): Streak | undefined => {
    const { until = 0, ...streak } = streaks.get(id) ?? {};
    return until > Date.now() ? ({ ...streak, seconds_left: (until - Date.now()) / 1000 } as Streak) : undefined;
  };
  return {
    get: async (id) => get(id),
    async add(id, { seconds_left, ...failure }) {
      const last = get(id);
      const count = last?.version === failure.version && last.signature === failure.signature ? last.count + 1 : 1;
      // Oldest first, so that expired streaks are found at the front.
      streaks.delete(id);
      for (const [other, { until }] of streaks) {
        if (until > Date.now()) break;
        streaks.delete(other);
      }
      streaks.set(id, { ...failure, count, until: Date.now() + seconds_left * 1000 });
    },
    clear: async (id) => void streaks.delete(id),
    async clearScope(scope) {
      for (const [id, streak] of streaks) if (streak.scopes.includes(scope)) streaks.delete(id);
    },
  };
}
