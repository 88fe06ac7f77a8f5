import { assess } from "./impact.ts";
import { loadOps } from "./inspect.ts";
import { recover } from "./lease.ts";
import { IN_EFFECT, type State, type WriteRecord, whyNotUndoable } from "./record.ts";
import type { Context, Remaining, Undone } from "./types.ts";
import { settleUndo, undoWrite } from "./undo-write.ts";

/** A batch's writes in order, after recovering any whose process has died. */
export async function loadCurrentOps(
  context: Context,
  batch: WriteRecord,
  options?: { summaries: boolean },
): Promise<WriteRecord[]> {
  const records = await Promise.all((await loadOps(context, batch, options)).map((op) => recover(context, op)));
  return records.filter((op) => op !== undefined);
}

/** The result of a rollback. `outcome` is set if every operation's undo has one, so that nothing is left to send. */
type RollbackResult = { state: State; warnings: string[]; outcome?: Undone["data"]["state"]; remaining: Remaining[] };

const HELD_BACK = "Undoing it could remove a later operation's object, which somebody has changed.";

/**
 * Undoes a batch's undoable writes in reverse order. It stops at a conflict, or with `partial` goes on with the
 * writes that the conflict does not depend on.
 */
export async function rollBack(
  context: Context,
  batch: WriteRecord,
  accepted: string[] = [],
  partial = false,
): Promise<RollbackResult> {
  const warnings = new Set<string>();
  const outcomes = new Map<string, RollbackResult["outcome"]>();
  const reasons = new Map<string, string | undefined>();
  let hasConflict = false;
  for (const op of (await loadCurrentOps(context, batch)).reverse()) {
    const isUndoable = IN_EFFECT.includes(op.state) && !whyNotUndoable(op);
    if (!isUndoable && op.state !== "undo_unknown") continue;
    if (hasConflict && isUndoable && !(await assess(context, op).catch(() => undefined))?.is_independent) {
      reasons.set(op.id, HELD_BACK);
      continue;
    }
    const result = await (isUndoable ? undoWrite(context, op, accepted) : settleUndo(context, op));
    if (result.ok) outcomes.set(op.id, result.data.state);
    reasons.set(op.id, result.ok ? result.warnings?.join(" ") : result.error.message);
    for (const warning of result.ok ? (result.warnings ?? []) : [result.error.message]) {
      warnings.add(`Operation ${op.position}: ${warning}`);
    }
    // What somebody has changed may live inside what an earlier write made, and would be deleted with it.
    hasConflict ||= !result.ok && result.error.code === "UNDO_CONFLICT";
    if (hasConflict && !partial) break;
  }
  const ops = await loadCurrentOps(context, batch);
  const left = ops.filter(isRemaining).map(({ id }) => outcomes.get(id));
  const outcome = left.length === 0 ? "undone" : left.includes("undoing") ? "undoing" : "not_found";
  const remaining = ops.filter(isRemaining).map((op) => ({
    write_id: op.id,
    tool: op.tool,
    position: op.position,
    reason: reasons.get(op.id) ?? whyNotUndoable(op) ?? `It is ${op.state}.`,
  }));
  return {
    state: stateAfterRollBack(ops),
    remaining,
    warnings: [...warnings],
    ...(!left.includes(undefined) && { outcome }),
  };
}

const isRemaining = ({ state }: WriteRecord) => state !== "undone" && state !== "rejected";

export function stateAfterRollBack(ops: WriteRecord[]): State {
  const left = ops.filter(isRemaining);
  if (left.length === 0) return "undone";
  if (left.some(({ state }) => !IN_EFFECT.includes(state))) return "unknown";
  return left.some(({ state }) => state === "undo_conflict") ? "undo_conflict" : "undo_failed";
}
