import { fingerprint } from "../fingerprint.ts";
import { IN_EFFECT, type WriteRecord } from "./record.ts";
import type { Context, Write } from "./types.ts";

/** The newest identical write is nearly always the duplicate. An older one matters only if a person has just settled it. */
const MAX_CANDIDATES = 20;

/**
 * Finds a recent identical write of the same caller that is still in effect. `record` must already be in the store, where
 * it blocks later duplicates without a key, so that none can succeed between this check and the send.
 */
export async function findDuplicate(
  context: Context,
  record: WriteRecord,
  { seconds, unless, parts = [] }: NonNullable<Write["refuse_duplicate"]>,
): Promise<WriteRecord | undefined> {
  const { caller, created_at } = record;
  for (const hash of new Set([record.fingerprint, ...parts.map(({ tool, args }) => fingerprint([tool, args]))])) {
    const identical = await context.store.list({ caller, fingerprint: hash, states: IN_EFFECT, limit: MAX_CANDIDATES });
    const found = identical.find(
      (earlier) =>
        earlier.fingerprint === hash &&
        !earlier.is_pruned &&
        created_at - earlier.updated_at < seconds * 1000 &&
        !unless?.(earlier.inverse),
    );
    if (found) return found;
  }
  return undefined;
}
