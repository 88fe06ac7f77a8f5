import { randomUUID } from "node:crypto";
import type { HistoryQuery } from "@toolrail/idempotency";
import { setUnparsedData } from "@toolrail/schema-core/calls";
import { yieldIfBusy } from "@toolrail/workers";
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

/** What one `put` stored is deleted, whole, once its caller has stored this much since. */
export const MAX_CALLER_BYTES = 64 * 2 ** 20;
/** About what a token and its index entries take. */
const ROW_BYTES = 200;

const DATA_MARK = randomUUID();

/** JSON in which a part's data has a line to itself, so that it can be passed on without being parsed. */
function toText(continuation: Continuation): string {
  if (continuation.kind !== "part" || continuation.result.data === undefined) return JSON.stringify(continuation);
  const { result } = continuation;
  const [before, after] = JSON.stringify({ ...continuation, result: { ...result, data: DATA_MARK } }).split(
    `"${DATA_MARK}"`,
  );
  return `${before}\n${JSON.stringify(result.data)}\n${after}`;
}

/** Reads one of the texts that `serialize` gives. */
export function deserialize(text: string): Continuation {
  const [before, data, after] = text.split("\n");
  if (data === undefined) return JSON.parse(text);
  const part = JSON.parse(`${before}null${after}`);
  setUnparsedData(part.result, data);
  return part;
}

/** Continuations as JSON, by token, and their size in all. */
export async function serialize(caller: string, byToken: Map<string, Continuation>) {
  const texts = new Map<string, string>();
  let bytes = 0;
  for (const [token, continuation] of byToken) {
    if (texts.size > 0) await yieldIfBusy(caller);
    const text = toText(continuation);
    texts.set(token, text);
    bytes += ROW_BYTES + Buffer.byteLength(text);
  }
  return { texts, bytes };
}

/** Keeps continuations for their caller until they expire or are evicted. Reading one does not use it up. */
export type ContinuationStore = {
  put(caller: string, byToken: Map<string, Continuation>, seconds: number): Promise<void>;
  get(caller: string, token: string): Promise<Continuation | undefined>;
};

/** Continuations that last as long as the process. */
export function memoryContinuations(): ContinuationStore {
  type Entry = { caller: string; expires: number; caller_bytes: number; text: string };
  const entries = new Map<string, Entry>();
  /** Each caller's tokens, oldest first, and how many bytes it has stored since it had none. */
  const callers = new Map<string, { tokens: Set<string>; bytes: number }>();

  function deleteWhile(tokens: Iterable<string>, isOver: (entry: Entry) => boolean): void {
    for (const token of tokens) {
      const entry = entries.get(token);
      if (!entry || !isOver(entry)) return;
      entries.delete(token);
      const own = callers.get(entry.caller)?.tokens;
      if (own?.delete(token) && own.size === 0) callers.delete(entry.caller);
    }
  }

  return {
    async put(caller, byToken, seconds) {
      const { texts, bytes } = await serialize(caller, byToken);
      deleteWhile(entries.keys(), ({ expires }) => expires <= Date.now());
      const own = callers.get(caller) ?? { tokens: new Set(), bytes: 0 };
      callers.set(caller, own);
      own.bytes += bytes;
      for (const [token, text] of texts) {
        entries.set(token, { caller, expires: Date.now() + seconds * 1000, caller_bytes: own.bytes, text });
        own.tokens.add(token);
      }
      deleteWhile(own.tokens, ({ caller_bytes }) => caller_bytes <= own.bytes - MAX_CALLER_BYTES);
    },
    async get(caller, token) {
      const entry = entries.get(token);
      return entry?.caller === caller && entry.expires > Date.now() ? deserialize(entry.text) : undefined;
    },
  };
}
