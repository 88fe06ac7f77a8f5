import { IN_PROGRESS, type WriteRecord } from "./record.ts";
import type { Context } from "./types.ts";

/** Decides how to update a record. It returns the changed fields, "delete", or undefined to leave the record alone. */
export type Decision = (current: WriteRecord, now: number) => Partial<WriteRecord> | "delete" | undefined;

/** Updates a record by compare-and-swap, and decides again if another process changed it first. Returns undefined if it made no update. */
export async function updateRecord(
  context: Context,
  record: WriteRecord,
  decide: Decision,
): Promise<WriteRecord | undefined> {
  for (let current: WriteRecord | undefined = record; current; current = await context.store.get(record.id)) {
    const now = await context.store.now();
    const decision = decide(current, now);
    if (!decision) return undefined;
    const next =
      decision === "delete" ? undefined : nextRevision(context, { ...current, updated_at: now, ...decision });
    if (await context.store.swap(current.id, current.revision, next)) return next ?? current;
  }
  return undefined;
}

function nextRevision(context: Context, record: WriteRecord): WriteRecord {
  const lease = IN_PROGRESS.includes(record.state) ? record.lease : undefined;
  return { ...record, revision: record.revision + 1, lease, prune_at: pruneAt(context, record) };
}

/** Unsettled writes and stale keys never expire, and a batch's operations are pruned with their batch. */
function pruneAt({ keepMs, keepKeysMs }: Context, record: WriteRecord): number | undefined {
  if (record.parent || !["succeeded", "rejected", "stopped", "undone"].includes(record.state)) return undefined;
  if (!record.is_pruned) return record.updated_at + keepMs;
  return record.is_stale ? undefined : record.created_at + keepKeysMs;
}

/** The fields that mark a write as undone. */
export const undoneFields = (note?: string) => ({ state: "undone", is_stale: true, note }) as const;
