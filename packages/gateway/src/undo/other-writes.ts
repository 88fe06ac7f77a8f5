// Lists the writes that an undo's rules compare a write with. Each write of a batch is compared with much the same later
// ones, so a request keeps those that it has read, and asks the store only whether they have changed.

import { setImmediate } from "node:timers/promises";
import { type LedgerStore, type RecordQuery, STATES, type WriteRecord } from "@toolrail/idempotency";
import type { Args } from "@toolrail/schema-core";
import { jsonBytes } from "@toolrail/schema-core/calls";
import { type OtherWrite, type UndoContext, type UndoPlan, withPins } from "@toolrail/schema-core/undo";
import type { RequestContext } from "../pipeline/types.ts";

const PAGE_SIZE = 200;
const MAX_KEPT_BYTES = 8 * 2 ** 20;
/** The undo of a single write lists the later ones this often, and gains too little to keep them. */
const LISTS_BEFORE_KEEPING = 2;
const MAYBE_IN_EFFECT = STATES.filter((state) => !["reserved", "rejected", "undone"].includes(state));

type Listed = { record: WriteRecord; write?: OtherWrite };
type Kept = { byId: Map<string, Listed>; bytes: number; lists: number };

/** Each request has its own view of the store. */
const keptByRequest = new WeakMap<LedgerStore, Kept>();

export async function* listOtherWrites(
  context: RequestContext,
  { after, before, since = 0 }: Parameters<UndoContext["otherWrites"]>[0],
): AsyncIterable<OtherWrite> {
  const { ledger } = context.stores;
  const kept = after === undefined ? undefined : findKept(ledger);
  for (let last = before; ; ) {
    const query = { after, before: last, states: MAYBE_IN_EFFECT, limit: PAGE_SIZE, summaries: true };
    const page: Listed[] = kept
      ? await loadPage(ledger, query, kept)
      : (await ledger.list(query)).map((record) => ({ record }));
    for (const listed of page) {
      const { record } = listed;
      if (record.created_at < since) return;
      if (record.ops) continue;
      if (!record.is_summary) listed.write ??= await toOtherWrite(context, record);
      // Large records are loaded one at a time and not kept, since a page of them could fill the memory.
      const write = record.is_summary ? await toOtherWrite(context, await ledger.get(record.id)) : listed.write;
      if (write) yield write;
    }
    if (page.length < PAGE_SIZE) return;
    last = page.at(-1)?.record.id;
    // SQLite answers without a turn of the event loop, so a long list would hold up other callers.
    await setImmediate();
  }
}

function findKept(ledger: LedgerStore): Kept | undefined {
  const kept = keptByRequest.get(ledger) ?? { byId: new Map<string, Listed>(), bytes: 0, lists: 0 };
  keptByRequest.set(ledger, kept);
  return ++kept.lists > LISTS_BEFORE_KEEPING ? kept : undefined;
}

async function loadPage(ledger: LedgerStore, query: RecordQuery, kept: Kept): Promise<Listed[]> {
  const find = (id: string, revision: number) => {
    const listed = kept.byId.get(id);
    return listed?.record.revision === revision ? listed : undefined;
  };
  const known =
    kept.bytes > 0 ? (await ledger.revisions?.(query))?.map(([id, revision]) => find(id, revision)) : undefined;
  if (known?.every((listed) => listed !== undefined)) return known;

  const keep = (listed: Listed) => {
    if (kept.bytes > MAX_KEPT_BYTES) return listed;
    kept.bytes += jsonBytes(listed.record);
    kept.byId.set(listed.record.id, listed);
    return listed;
  };
  return (await ledger.list(query)).map((record) => find(record.id, record.revision) ?? keep({ record }));
}

async function toOtherWrite(context: RequestContext, record?: WriteRecord): Promise<OtherWrite | undefined> {
  if (!record || record.is_pruned) return undefined;
  const tool = await context.catalog.lookup(record.tool, { isInner: true });
  const plan = (record.inverse?.input ?? {}) as UndoPlan;
  const args = { ...(record.args as Args) };
  return tool && { record, tool, args: tool.concealed ? withPins(tool, args) : args, plan };
}
