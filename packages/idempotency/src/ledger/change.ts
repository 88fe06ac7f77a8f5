import { IN_PROGRESS, type WriteRecord } from "./record.ts";
import type { Core } from "./types.ts";

/** What to make of a record: changed fields, its deletion, or nothing if it is no longer in a state to change. */
export type Decision = (current: WriteRecord, now: number) => Partial<WriteRecord> | "delete" | undefined;

/** Applies a decision atomically, deciding again if another process got there first. Gives nothing if it declined. */
export async function change(core: Core, record: WriteRecord, decide: Decision): Promise<WriteRecord | undefined> {
  for (let current: WriteRecord | undefined = record; current; current = await core.store.get(record.id)) {
    const now = await core.store.now();
    const decision = decide(current, now);
    if (!decision) return undefined;
    const next = decision === "delete" ? undefined : revised(core, { ...current, updated_at: now, ...decision });
    if (await core.store.swap(current.id, current.revision, next)) return next ?? current;
  }
  return undefined;
}

function revised(core: Core, record: WriteRecord): WriteRecord {
  const lease = IN_PROGRESS.includes(record.state) ? record.lease : undefined;
  return { ...record, revision: record.revision + 1, lease, prune_at: pruneAt(core, record) };
}

/** Unsettled writes and stale keys never expire, and a batch's operations go with their batch. */
function pruneAt({ keepMs, keepKeysMs }: Core, record: WriteRecord): number | undefined {
  if (record.parent || !["succeeded", "rejected", "undone"].includes(record.state)) return undefined;
  if (!record.is_pruned) return record.updated_at + keepMs;
  return record.is_stale ? undefined : record.created_at + keepKeysMs;
}

/** The fields that mark a write as undone. */
export const undoneFields = (note?: string) => ({ state: "undone", is_stale: true, note }) as const;
