import { fingerprint } from "../fingerprint.ts";
import { STANDING, type WriteRecord } from "./record.ts";
import type { Core, Write } from "./types.ts";

/** The newest is nearly always the one. An older one matters only if a person has just settled it. */
const MAX_CANDIDATES = 20;

/**
 * The caller's identical write that stands and ended recently, if there is one. `record` must be in the store already:
 * it then holds back every later twin without a key, so none can succeed unseen between this look and the send.
 */
export async function findDuplicate(
  core: Core,
  record: WriteRecord,
  { seconds, unless, parts = [] }: NonNullable<Write["refuse_duplicate"]>,
): Promise<WriteRecord | undefined> {
  const { caller, created_at } = record;
  for (const hash of new Set([record.fingerprint, ...parts.map(({ tool, args }) => fingerprint([tool, args]))])) {
    const identical = await core.store.list({ caller, fingerprint: hash, states: STANDING, limit: MAX_CANDIDATES });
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
