import { recovered } from "./lease.ts";
import { IN_PROGRESS, STANDING, type State, UNSETTLED, type WriteRecord, whyNotUndoable } from "./record.ts";
import { currentOps } from "./roll-back.ts";
import type { Core } from "./types.ts";

/** Where one operation of a batch stands. `failed` and `not_run` changed nothing. */
export type OpState = {
  tool: string;
  handle?: string;
  state: State | "read" | "failed" | "not_run";
  write_id?: string;
};

/** One write or batch, for a person. */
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
  ops?: OpState[];
};

/** Which writes to show, newest first. */
export type HistoryQuery = {
  caller?: string;
  /** Only those that are in progress or wait for a person. */
  unsettled?: boolean;
  /** A write's id, to go on from. */
  before?: string;
  limit?: number;
};

export async function history(core: Core, query: HistoryQuery): Promise<Entry[]> {
  const { caller, unsettled, before, limit = 20 } = query;
  const states = unsettled ? [...UNSETTLED, ...IN_PROGRESS] : undefined;
  const entries: Entry[] = [];
  const found = await core.store.list({ caller, states, before, parent: null, limit });
  for (const stored of found) {
    const record = await recovered(core, stored);
    if (record && (states?.includes(record.state) ?? true)) entries.push(await toEntry(core, record));
  }
  // What a dead process left may turn out to be settled or gone, and a short page would pass for the last.
  if (entries.length === found.length) return entries;
  const rest = await history(core, { ...query, before: found.at(-1)?.id, limit: limit - entries.length });
  return [...entries, ...rest];
}

export async function toEntry(core: Core, record: WriteRecord): Promise<Entry> {
  const { id, created_at, caller, tool, key, args, state, note } = record;
  const standing = (record.ops ? await currentOps(core, record) : [record]).filter((write) =>
    STANDING.includes(write.state),
  );
  const possible = standing.filter((write) => !whyNotUndoable(write));
  const isWhole = possible.length === standing.length || (record.ops !== undefined && !record.reply);
  return {
    write_id: id,
    at: new Date(created_at).toISOString(),
    ...{ caller, tool, key, args, state, note },
    undoable: possible.length > 0 && isWhole && !record.is_pruned && !IN_PROGRESS.includes(state),
    ops: record.ops && (await opStates(core, record)),
  };
}

export async function opStates(core: Core, batch: WriteRecord): Promise<OpState[]> {
  const writes = new Map((await currentOps(core, batch)).map((op) => [op.position, op]));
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
