// What the database stores share about large records: a summary for lists, and a limit on each caller's large replies.
import { checkOptions, isRecord } from "@toolrail/error-shape";
import { toStoredText } from "../json.ts";
import type { WriteRecord } from "./record.ts";
import type { LedgerStore } from "./store.ts";

/** A record, a reply or arguments count as large from this many characters of JSON. */
const LARGE = 64 * 2 ** 10;
const MAX_SHOWN_ARGUMENT = 4 * 2 ** 10;

/** The limits of a ledger in a database. */
export type StoreOptions = {
  /** A large reply is evicted once its caller's newer ones add up to this many MB. 256 by default. */
  reply_megabytes?: number;
};

/** A record as JSON. A large one that is not in progress has a `summary`, and `reply_bytes` if its reply is large. */
export type Serialized = { text: string; isLarge: boolean; summary?: string; reply_bytes?: number };

/** The JSON of each large reply that `copyReply` made. */
const replyTexts = new WeakMap<object, string>();

/** `data` as a record's reply. A large one stays text until it is read, since mostly it is only stored. */
export function copyReply(data: unknown): { data: unknown } {
  const text = toStoredText(data);
  if (text === undefined || text.length < LARGE) return { data: text && JSON.parse(text) };
  let copy: unknown;
  const reply = {
    get data() {
      copy ??= JSON.parse(text);
      return copy;
    },
  };
  replyTexts.set(reply, `{"data":${text}}`);
  return reply;
}

export function serialize(record: WriteRecord): Serialized {
  const { args, reply, inverse } = record;
  // The reply is written out once, to be both measured and stored.
  const replyText = reply ? (replyTexts.get(reply) ?? JSON.stringify(reply)) : "";
  const text = reply
    ? `${JSON.stringify({ ...record, reply: undefined }).slice(0, -1)},"reply":${replyText}}`
    : JSON.stringify(record);
  const isLarge = text.length >= LARGE;
  // Listing a record whose lease has lapsed updates it, which must never be done from a summary.
  if (!isLarge || record.lease) return { text, isLarge };
  const summary = JSON.stringify({
    ...record,
    args: abbreviate(args),
    is_summary: true,
    before: undefined,
    reply: reply && {},
    inverse: inverse && { ...inverse, input: undefined },
  });
  const bytes = Buffer.byteLength(replyText);
  return { text, isLarge, summary, ...(bytes >= LARGE && { reply_bytes: bytes }) };
}

const jsonBytes = (value: unknown) => Buffer.byteLength(JSON.stringify(value) ?? "");
const leftOut = (bytes: number) => `(${Math.round(bytes / 2 ** 10)} KB left out)`;

/** Replaces the long values among large arguments with their sizes. */
function abbreviate(args: unknown): unknown {
  const total = jsonBytes(args);
  if (total < LARGE) return args;
  const shown = Object.entries(isRecord(args) ? args : {}).map(([name, value]) => {
    const bytes = jsonBytes(value);
    return [name, bytes > MAX_SHOWN_ARGUMENT ? leftOut(bytes) : value];
  });
  return shown.length > 0 && jsonBytes(shown) < LARGE ? Object.fromEntries(shown) : leftOut(total);
}

/**
 * SQL for the ids of one caller's replies that are over the limit. `rows` is a FROM clause that selects its large ones.
 * A journal entry is as old as its session, whose id follows its prefix.
 */
export function selectOverLimit(rows: string, options: StoreOptions): string {
  checkOptions(options, { reply_megabytes: "number" }, "options");
  const bytes = Math.min((options.reply_megabytes ?? 256) * 2 ** 20, Number.MAX_SAFE_INTEGER);
  return `SELECT id FROM (
    SELECT id, sum(reply_bytes) OVER (ORDER BY ltrim(id, 'j_') DESC) - reply_bytes AS newer_bytes ${rows}
  ) AS replies WHERE newer_bytes >= ${bytes} LIMIT 100`;
}

/**
 * Drops the replies of these records. Their keys, states and inverses stay, so no write is repeated and no undo is lost. It
 * never throws, because the change that led to it has been committed, and the next large reply tries again.
 */
export async function evictReplies(store: LedgerStore, findIds: () => Promise<{ id: string }[]>): Promise<void> {
  try {
    for (const { id } of await findIds()) {
      const record = await store.get(id);
      // The revision stays, since nothing that a process decides from depends on the reply.
      if (record?.reply && !record.lease)
        await store.swap(id, record.revision, { ...record, reply: { is_dropped: true, is_evicted: true } });
    }
  } catch {}
}
