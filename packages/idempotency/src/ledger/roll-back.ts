import { loadOps } from "./inspect.ts";
import { recover } from "./lease.ts";
import { IN_EFFECT, type State, type WriteRecord, whyNotUndoable } from "./record.ts";
import type { Context, Undone } from "./types.ts";
import { settleUndo, undoWrite } from "./undo-write.ts";

/** A batch's writes in order, after recovering any whose process has died. */
export async function loadCurrentOps(context: Context, batch: WriteRecord): Promise<WriteRecord[]> {
  const records = await Promise.all((await loadOps(context, batch)).map((op) => recover(context, op)));
  return records.filter((op) => op !== undefined);
}

/** The result of a rollback. `outcome` is set if every operation's undo has one, so that nothing is left to send. */
type RollbackResult = { state: State; warnings: string[]; outcome?: Undone["data"]["state"] };

/** Undoes a batch's undoable writes in reverse order. It stops only at a conflict. */
export async function rollBack(context: Context, batch: WriteRecord, accepted: string[] = []): Promise<RollbackResult> {
  const warnings = new Set<string>();
  const outcomes = new Map<string, RollbackResult["outcome"]>();
  for (const op of (await loadCurrentOps(context, batch)).reverse()) {
    const isUndoable = IN_EFFECT.includes(op.state) && !whyNotUndoable(op);
    if (!isUndoable && op.state !== "undo_unknown") continue;
    const result = await (isUndoable ? undoWrite(context, op, accepted) : settleUndo(context, op));
    if (result.ok) outcomes.set(op.id, result.data.state);
    for (const warning of result.ok ? (result.warnings ?? []) : [result.error.message]) {
      warnings.add(`Operation ${op.position}: ${warning}`);
    }
    // What somebody has changed may live inside what an earlier write made, and would be deleted with it.
    if (!result.ok && result.error.code === "UNDO_CONFLICT") break;
  }
  const ops = await loadCurrentOps(context, batch);
  const left = ops.filter(isRemaining).map(({ id }) => outcomes.get(id));
  const outcome = left.length === 0 ? "undone" : left.includes("undoing") ? "undoing" : "not_found";
  return { state: stateAfterRollBack(ops), warnings: [...warnings], ...(!left.includes(undefined) && { outcome }) };
}

const isRemaining = ({ state }: WriteRecord) => state !== "undone" && state !== "rejected";

export function stateAfterRollBack(ops: WriteRecord[]): State {
  const left = ops.filter(isRemaining);
  if (left.length === 0) return "undone";
  if (left.some(({ state }) => !IN_EFFECT.includes(state))) return "unknown";
  return left.some(({ state }) => state === "undo_conflict") ? "undo_conflict" : "undo_failed";
}
