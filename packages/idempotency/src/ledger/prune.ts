import { loadOps } from "./inspect.ts";
import type { Context } from "./types.ts";
import { updateRecord } from "./update-record.ts";

const BODY = {
  args: undefined,
  before: undefined,
  reply: undefined,
  error: undefined,
  inverse: undefined,
  ops: undefined,
  note: undefined,
};

/** Applies retention to up to `limit` records, and returns how many. A keyed record stays as a tombstone without its data. */
export async function prune(context: Context, limit: number): Promise<number> {
  const due = await context.store.due(await context.store.now(), limit);
  for (const record of due) {
    const pruned = await updateRecord(context, record, ({ prune_at, key, is_pruned }, now) => {
      if (prune_at === undefined || prune_at > now) return undefined;
      return key === undefined || is_pruned ? "delete" : { ...BODY, is_pruned: true };
    });
    if (!pruned || !record.ops) continue;
    for (const op of await loadOps(context, record)) await updateRecord(context, op, () => "delete");
  }
  return due.length;
}
