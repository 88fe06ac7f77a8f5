import { opsOf } from "./inspect.ts";
import { recovered } from "./lease.ts";
import { STANDING, type State, type WriteRecord, whyNotUndoable } from "./record.ts";
import type { Core, Undone } from "./types.ts";
import { settleUndo, undoWrite } from "./undo-write.ts";

/** A batch's writes as they really stand, in order. */
export async function currentOps(core: Core, batch: WriteRecord): Promise<WriteRecord[]> {
  const records = await Promise.all((await opsOf(core, batch)).map((op) => recovered(core, op)));
  return records.filter((op) => op !== undefined);
}

/** What a rollback came to. `outcome` is set if every operation's undo has one, so that nothing is left to send. */
type RolledBack = { state: State; warnings: string[]; outcome?: Undone["data"]["state"] };

/** Undoes, last first, each of a batch's writes that can be. Only a conflict stops the rest. */
export async function rollBack(core: Core, batch: WriteRecord, accepted: string[] = []): Promise<RolledBack> {
  const warnings = new Set<string>();
  const outcomes = new Map<string, RolledBack["outcome"]>();
  for (const op of (await currentOps(core, batch)).reverse()) {
    const isUndoable = STANDING.includes(op.state) && !whyNotUndoable(op);
    if (!isUndoable && op.state !== "undo_unknown") continue;
    const result = await (isUndoable ? undoWrite(core, op, accepted) : settleUndo(core, op));
    if (result.ok) outcomes.set(op.id, result.data.state);
    for (const warning of result.ok ? (result.warnings ?? []) : [result.error.message]) {
      warnings.add(`Operation ${op.position}: ${warning}`);
    }
    // What somebody has changed may live inside what an earlier write made, and would be deleted with it.
    if (!result.ok && result.error.code === "UNDO_CONFLICT") break;
  }
  const ops = await currentOps(core, batch);
  const left = ops.filter(isLeft).map(({ id }) => outcomes.get(id));
  const outcome = left.length === 0 ? "undone" : left.includes("undoing") ? "undoing" : "not_found";
  return { state: stateAfterRollBack(ops), warnings: [...warnings], ...(!left.includes(undefined) && { outcome }) };
}

const isLeft = ({ state }: WriteRecord) => state !== "undone" && state !== "rejected";

export function stateAfterRollBack(ops: WriteRecord[]): State {
  const left = ops.filter(isLeft);
  if (left.length === 0) return "undone";
  if (left.some(({ state }) => !STANDING.includes(state))) return "unknown";
  return left.some(({ state }) => state === "undo_conflict") ? "undo_conflict" : "undo_failed";
}
