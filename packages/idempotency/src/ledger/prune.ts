import { change } from "./change.ts";
import { opsOf } from "./inspect.ts";
import type { Core } from "./types.ts";

const BODY = {
  args: undefined,
  before: undefined,
  reply: undefined,
  error: undefined,
  inverse: undefined,
  ops: undefined,
  note: undefined,
};

/** Applies retention to up to `limit` records, and gives how many. A key outlives its write's body as a tombstone. */
export async function prune(core: Core, limit: number): Promise<number> {
  const due = await core.store.due(await core.store.now(), limit);
  for (const record of due) {
    const pruned = await change(core, record, ({ prune_at, key, is_pruned }, now) => {
      if (prune_at === undefined || prune_at > now) return undefined;
      return key === undefined || is_pruned ? "delete" : { ...BODY, is_pruned: true };
    });
    if (!pruned || !record.ops) continue;
    for (const op of await opsOf(core, record)) await change(core, op, () => "delete");
  }
  return due.length;
}
