// A caller's own writes, for an agent that has lost its context or wants to undo its recent work.

import { ToolrailError } from "@toolrail/error-shape";
import type { Entry } from "@toolrail/idempotency";
import { shorten } from "@toolrail/schema-core/calls";
import { openLedger } from "./pipeline/ledger.ts";
import type { RequestContext } from "./pipeline/types.ts";
import { cutToSize } from "./present/cut.ts";
import { maskEntry } from "./secrets/ledger.ts";
import { checkWriteInSelection } from "./selection.ts";
import type { HistoryPage, HistoryStart } from "./stores/continuations.ts";
import type { Result } from "./types.ts";

const PAGE_SIZE = 50;
const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** Which of the caller's writes to list. `since` is a `write_id`, a time with its zone, or an age such as `10m`. */
export type HistoryRequest = { limit?: number; since?: string };

/** One of the caller's writes. A batch has the number of its operations in each state, by tool. */
export type OwnWrite = Omit<Entry, "caller" | "ops"> & { ops?: Record<string, Record<string, number>> };

export async function ownHistory(context: RequestContext, request: HistoryRequest = {}): Promise<Result<OwnWrite[]>> {
  const { limit = 20, since } = request;
  return historyPage(context, { limit, start: since === undefined ? undefined : await findStart(context, since) });
}

export async function historyPage(context: RequestContext, page: HistoryPage): Promise<Result<OwnWrite[]>> {
  const data: OwnWrite[] = [];
  for await (const entry of ownWrites(context, page)) {
    if (data.length >= page.limit) {
      const rest = { ...page, before: data.at(-1)?.write_id };
      return cutToSize(context, { ok: true, data }, { kind: "own_history", page: rest });
    }
    data.push(toOwnWrite(await maskEntry(context.secrets, entry)));
  }
  return cutToSize(context, { ok: true, data });
}

/** The caller's writes, newest first, apart from those that used a tool outside the request's selection. */
export async function* ownWrites(context: RequestContext, { start, before, limit = PAGE_SIZE }: Partial<HistoryPage>) {
  // An entry for a batch reads all its operations. One entry past the limit shows whether there is another page.
  const firstSize = limit > 0 && limit < PAGE_SIZE ? Math.ceil(limit) + 1 : PAGE_SIZE;
  for (let [last, size] = [before, firstSize]; ; size = PAGE_SIZE) {
    const entries = await openLedger(context).history({ caller: context.caller, before: last, limit: size });
    for (const entry of entries) {
      if (start && !start.write_id && Date.parse(entry.at) < start.time) return;
      if (context.selection === undefined || !(await checkWriteInSelection(context, entry))) yield entry;
      if (entry.write_id === start?.write_id) return;
    }
    if (entries.length < size) return;
    last = entries.at(-1)?.write_id;
  }
}

/** Reads `since`. Throws if it is not one of its three forms. */
export async function findStart(context: RequestContext, since: string): Promise<HistoryStart> {
  const text = String(since).trim();
  const [, count, unit = ""] = /^(\d+) ?([smhd])$/i.exec(text) ?? [];
  if (count) return { time: (await context.stores.ledger.now()) - Number(count) * (UNIT_MS[unit.toLowerCase()] ?? 0) };
  const time = /^\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[+-]\d\d:?\d\d)$/i.test(text) ? Date.parse(text) : Number.NaN;
  if (!Number.isNaN(time)) return { time };
  const record = await context.stores.ledger.get(text);
  if (record?.caller === context.caller) return { time: record.created_at, write_id: record.parent ?? record.id };
  throw new ToolrailError(
    "INVALID_ARGUMENT",
    "since must be one of your write_ids, an age such as 10m, or a time with its zone, such as 2026-01-31T09:00:00Z",
    "Call again with one of those.",
    { path: "since", received: text.slice(0, 100) },
  );
}

function toOwnWrite({ caller: _, ops, args, ...entry }: Entry): OwnWrite {
  const counts: NonNullable<OwnWrite["ops"]> = {};
  for (const { tool, state } of ops ?? [])
    counts[tool] = { ...counts[tool], [state]: (counts[tool]?.[state] ?? 0) + 1 };
  return { ...entry, args: shorten(args), ...(ops && { ops: counts }) };
}
