import type { HistoryQuery } from "@toolrail/idempotency";
import type { CallRequest, Success } from "../types.ts";

/** The first write to list: the earliest time, and the id if one was given. */
export type HistoryStart = { time: number; write_id?: string };

/** Where a list of writes goes on. An age has been turned into a time, so that it does not move between pages. */
export type HistoryPage = { limit: number; start?: HistoryStart; before?: string };

/** What a `next` token stands for. */
export type Continuation =
  | { kind: "part"; result: Success }
  | { kind: "page"; request: CallRequest; page: unknown }
  | { kind: "list"; namespace?: string; subject?: string; after: string; limit: number }
  | { kind: "history"; query: HistoryQuery }
  | { kind: "own_history"; page: HistoryPage };

/** Keeps continuations for their caller until they expire. Reading one does not use it up. */
export type ContinuationStore = {
  put(caller: string, byToken: Map<string, Continuation>, seconds: number): Promise<void>;
  get(caller: string, token: string): Promise<Continuation | undefined>;
};

/** Continuations that last as long as the process. */
export function memoryContinuations(): ContinuationStore {
  const entries = new Map<string, { caller: string; expires: number; continuation: Continuation }>();
  return {
    async put(caller, byToken, seconds) {
      for (const [token, { expires }] of entries) {
        if (expires > Date.now()) break;
        entries.delete(token);
      }
      const expires = Date.now() + seconds * 1000;
      for (const [token, continuation] of byToken) entries.set(token, { caller, expires, continuation });
    },
    async get(caller, token) {
      const entry = entries.get(token);
      return entry?.caller === caller && entry.expires > Date.now() ? structuredClone(entry.continuation) : undefined;
    },
  };
}
