// Finds out whether the ledger has an earlier write that returned the object which a write claims to have created.

import { isDifferentObject, type RecordedWrite, type UndoContext } from "@toolrail/schema-core/undo";
import { type Address, depthUnder, hasMethod, locate } from "./address.ts";

/** An index starts this much earlier than its first use needs, so that it serves the request's other writes too. */
const MARGIN_MS = 60_000;

type Search = { address: Address; left: unknown; since: number };

/** The id of the oldest write whose object is at each address, and of the oldest whose address is not known yet. */
type Index = { since: number; newest?: string; oldest: Map<string, string>; oldestUnsettled?: string };

const indexes = new WeakMap<object, Index>();
const toKey = ({ origin, parts }: Address) => [origin, ...parts].join("/");

export async function wasGivenBefore(context: UndoContext, write: RecordedWrite, search: Search): Promise<boolean> {
  const { address, left, since } = search;
  // A request goes through the ledger once, and again only for a write that may have a match.
  const { oldest, oldestUnsettled } = await loadIndex(context, write, since);
  if (![oldest.get(toKey(address)), oldestUnsettled].some((id) => id !== undefined && id < write.id)) return false;
  for await (const earlier of context.otherWrites({ before: write.id, since })) {
    const { written, read } = await locate(context, earlier);
    if (hasMethod(earlier.tool, "DELETE") && depthUnder(address, written) === 0) return false;
    if (depthUnder(address, read) === 0 && !isDifferentObject(earlier.plan.left, left)) return true;
  }
  return false;
}

async function loadIndex(context: UndoContext, write: RecordedWrite, since: number): Promise<Index> {
  const known = indexes.get(context.request);
  // A script can go on writing after one of its steps has been rolled back.
  if (known?.newest !== undefined && known.newest >= write.id && known.since <= since) return known;
  // A batch's later writes will be asked about next.
  const before = write.parent === undefined ? write.id : undefined;
  const index: Index = { since: since - MARGIN_MS, newest: before, oldest: new Map() };
  for await (const other of context.otherWrites({ before, since: index.since })) {
    const { id, state } = other.record;
    const { read } = await locate(context, other);
    index.newest ??= id;
    if (read) index.oldest.set(toKey(read), id);
    else if (state === "sent" || state === "unknown") index.oldestUnsettled = id;
  }
  indexes.set(context.request, index);
  return index;
}
