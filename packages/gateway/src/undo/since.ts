import { failure, type ToolError } from "@toolrail/error-shape";
import type { Entry, Remaining, Undone } from "@toolrail/idempotency";
import { findStart, ownWrites } from "../history.ts";
import type { RequestContext } from "../pipeline/types.ts";
import { cutToSize } from "../present/cut.ts";
import type { Result } from "../types.ts";
import { undoOne } from "./undo.ts";

const MAX_WRITES = 200;

/** What to undo: one write, or all of the caller's writes from `since` on. With `partial`, as much of that as can be. */
export type UndoRequest = { write_id?: string; since?: string; partial?: boolean };

export async function undo(context: RequestContext, request: string | UndoRequest): Promise<Result> {
  const { write_id, since, partial = false } = typeof request === "string" ? { write_id: request } : (request ?? {});
  if (write_id !== undefined && since === undefined) return undoOne(context, write_id, partial);
  if (since !== undefined && write_id === undefined) return undoSince(context, since, partial);
  const nextStep = "Give the write_id from a write's result, or since, as in 10m.";
  return failure("INVALID_ARGUMENT", "Exactly one of write_id and since is required", nextStep, { path: "write_id" });
}

/** Undoes the caller's writes, newest first. Each goes through every check that it would alone. */
async function undoSince(context: RequestContext, since: string, partial: boolean): Promise<Result> {
  const writes: Entry[] = [];
  for await (const entry of ownWrites(context, { start: await findStart(context, since) })) {
    if (entry.state !== "undone" && entry.state !== "rejected") writes.push(entry);
    if (writes.length <= MAX_WRITES) continue;
    const message = `More than ${MAX_WRITES} writes were made since then. Nothing was undone`;
    return failure("INVALID_ARGUMENT", message, "Undo the latest first, with a later since.", { path: "since" });
  }
  // An unsettled write is left to its own undo, which says what to do about it.
  const blocking = !partial && writes.find(({ undoable, state }) => !undoable && state === "succeeded");
  if (blocking) {
    const { write_id, tool } = blocking;
    const message = `Write ${write_id} (${tool}) cannot be undone, so nothing was`;
    return failure("NOT_UNDOABLE", message, "Pass partial: true to undo the others.", { write_id });
  }

  const undone: string[] = [];
  const remaining: Remaining[] = [];
  const warnings: string[] = [];
  for (const { write_id, tool } of writes) {
    const result = context.signal?.aborted
      ? failure("CANCELLED", "The undo was cancelled", "Send it again if it is still wanted.")
      : await undoOne({ ...context, eventFields: {} }, write_id, partial);
    if (!result.ok && !partial) return { ok: false, error: withProgress(result.error, undone) };
    if (!result.ok) {
      remaining.push({ write_id, tool, reason: `${result.error.message} (${result.error.next_step})` });
      continue;
    }
    const { state, remaining: left } = result.data as Undone["data"];
    if (state === "undone") undone.push(write_id);
    else remaining.push(...(left ?? [{ write_id, tool, reason: result.warnings?.join(" ") ?? state }]));
    if (state === "undone") warnings.push(...(result.warnings ?? []).map((warning) => `${write_id}: ${warning}`));
  }
  const data = remaining.length > 0 ? { state: "partly_undone", undone, remaining } : { state: "undone", undone };
  return cutToSize(context, { ok: true, data, ...(warnings.length > 0 && { warnings }) });
}

function withProgress(error: ToolError, undone: string[]): ToolError {
  const progress = `It stopped at this write, after undoing ${undone.length} later ones. The earlier ones still stand.`;
  return { ...error, warnings: [...[error.warnings ?? []].flat().map(String), progress] };
}
