import { recover } from "./lease.ts";
import { IN_EFFECT, IN_PROGRESS, type State, UNSETTLED, type WriteRecord, whyNotUndoable } from "./record.ts";
import { loadCurrentOps } from "./roll-back.ts";
import type { Context } from "./types.ts";

/** The state of one operation of a batch. `failed` and `not_run` changed nothing. */
export type OpState = {
  tool: string;
  handle?: string;
  state: State | "read" | "failed" | "not_run";
  write_id?: string;
};

/** One write or batch, as the history shows it. */
export type Entry = {
  write_id: string;
  at: string;
  caller: string;
  tool: string;
  key?: string;
  args?: unknown;
  state: State;
  undoable: boolean;
  note?: string;
  /** The batch or script that it is part of. */
  parent?: string;
  /** It counts as succeeded, but only part of it is in effect. */
  is_partial?: true;
  ops?: OpState[];
};

/** Which writes to show, newest first. */
export type HistoryQuery = {
  caller?: string;
  /** Only writes with this tool. These include the operations of batches and scripts, each as an entry of its own. */
  tool?: string;
  /** Only those that are in progress or wait for a person. */
  unsettled?: boolean;
  /** Lists only writes older than the one with this id, for paging. */
  before?: string;
  limit?: number;
};

export async function history(context: Context, query: HistoryQuery): Promise<Entry[]> {
  const { caller, tool, unsettled, before, limit = 20 } = query;
  const states = unsettled ? [...UNSETTLED, ...IN_PROGRESS] : undefined;
  const entries: Entry[] = [];
  const parent = tool === undefined ? null : undefined;
  const found = await context.store.list({ caller, tool, states, before, parent, limit, summaries: true });
  for (const stored of found) {
    const record = await recover(context, stored);
    if (record && (states?.includes(record.state) ?? true)) entries.push(await toEntry(context, record));
  }
  // Recovering a dead process's record can drop it from the page. Fill the page, or it would look like the last one.
  if (entries.length === found.length) return entries;
  const rest = await history(context, { ...query, before: found.at(-1)?.id, limit: limit - entries.length });
  return [...entries, ...rest];
}

export async function toEntry(context: Context, record: WriteRecord): Promise<Entry> {
  const { id, created_at, caller, tool, key, args, state, note, parent } = record;
  const writes = record.ops ? await loadCurrentOps(context, record, { summaries: true }) : [record];
  const status = writes.filter((write) => IN_EFFECT.includes(write.state));
  const isPartial = record.ops && state === "succeeded" && (record.error || record.is_stale);
  const possible = status.filter((write) => !whyNotUndoable(write));
  const isWhole = possible.length === status.length || (record.ops !== undefined && !record.reply);
  return {
    write_id: id,
    at: new Date(created_at).toISOString(),
    ...{ caller, tool, key, args, state, note },
    undoable: possible.length > 0 && isWhole && !record.is_pruned && !IN_PROGRESS.includes(state) && !parent,
    ...(parent && { parent }),
    ...(isPartial && { is_partial: true }),
    ops: record.ops && toOpStates(record, writes),
  };
}

export async function loadOpStates(context: Context, batch: WriteRecord): Promise<OpState[]> {
  return toOpStates(batch, await loadCurrentOps(context, batch, { summaries: true }));
}

function toOpStates(batch: WriteRecord, ops: WriteRecord[]): OpState[] {
  const writes = new Map(ops.map((op) => [op.position, op]));
  const failed = batch.error?.failed_op;
  const reached = batch.reply
    ? Number.POSITIVE_INFINITY
    : Number(failed ?? Math.max(-1, ...[...writes.keys()].map(Number)));
  return (batch.ops ?? []).map(({ tool, handle, is_read }, position): OpState => {
    const write = writes.get(position);
    const named = { tool, ...(handle && { handle }) };
    if (write) return { ...named, state: write.state, write_id: write.id };
    if (position === failed) return { ...named, state: "failed" };
    return { ...named, state: is_read && position < reached ? "read" : "not_run" };
  });
}
