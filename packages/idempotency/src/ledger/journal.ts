// A session's journal is kept as records of the ledger, so it shares the ledger's stores, durability and encryption.
// Their parent is no write, which keeps them out of the history and of every batch.
import { ToolrailError } from "@toolrail/error-shape";
import type { WriteRecord } from "./record.ts";
import { toStoredReply } from "./send.ts";
import type { Context } from "./types.ts";

const MAX_ENTRIES = 10_000;

const journalId = ({ id }: WriteRecord) => `j_${id}`;
const listEntries = ({ store }: Context, session: WriteRecord, summaries = false) =>
  store.list({ parent: journalId(session), limit: MAX_ENTRIES, summaries });

export async function appendToJournal(context: Context, session: WriteRecord, position: number, entry: unknown) {
  const now = await context.store.now();
  const parent = journalId(session);
  const id = `${parent}_${session.attempt}_${position}`;
  const record: WriteRecord = {
    ...{ id, parent, position, caller: session.caller, tool: "journal", fingerprint: id },
    ...{ state: "succeeded", revision: 1, attempt: 1, created_at: now, updated_at: now },
    prune_at: now + context.keepMs,
    reply: toStoredReply(entry),
  };
  await context.store.insert(record, { unlessTwin: false });
}

/** Throws if the journal is incomplete, since the session could then repeat a write with other arguments. */
export async function loadJournal(context: Context, session: WriteRecord): Promise<unknown[]> {
  const records = (await listEntries(context, session)).sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
  const isExpired = records[0]?.position !== 0 && (session.ops?.length ?? 0) > 0;
  if (records.some(({ reply }) => reply?.is_evicted)) throw evicted(session.id);
  if (isExpired || records.some(({ reply }) => reply?.is_dropped))
    throw new ToolrailError(
      "LEDGER_UNAVAILABLE",
      `The journal of ${session.id} has expired, or is encrypted under another secret key. Nothing was sent`,
      "Ask a person to restore the secret key, or check what stands in the history and use a new key for the rest.",
    );
  return records.map(({ reply }) => reply?.data);
}

/** The error for a session that needs a reply which the store has evicted. */
export function evicted(id: string): ToolrailError {
  return new ToolrailError(
    "LEDGER_UNAVAILABLE",
    `${id} cannot go on, because a large reply that it needs has been dropped to make room for newer ones`,
    `Undo ${id}, or check what stands in the history, and use a new key for the rest.`,
  );
}

/** Whatever cannot be deleted now is pruned when it expires. */
export async function deleteJournal(context: Context, session: WriteRecord): Promise<void> {
  try {
    const entries = await listEntries(context, session, true);
    await Promise.all(entries.map(({ id, revision }) => context.store.swap(id, revision, undefined)));
  } catch {}
}
