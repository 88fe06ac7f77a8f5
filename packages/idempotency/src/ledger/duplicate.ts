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
  { caller, fingerprint, created_at }: WriteRecord,
  { seconds, unless }: NonNullable<Write["refuse_duplicate"]>,
): Promise<WriteRecord | undefined> {
  const identical = await core.store.list({ caller, fingerprint, states: STANDING, limit: MAX_CANDIDATES });
  return identical.find(
    (earlier) =>
      earlier.fingerprint === fingerprint &&
      !earlier.is_pruned &&
      created_at - earlier.updated_at < seconds * 1000 &&
      !unless?.(earlier.inverse),
  );
}
