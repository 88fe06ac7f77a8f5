import { opsOf } from "./inspect.ts";
import { recovered } from "./lease.ts";
import { STANDING, type State, type WriteRecord, whyNotUndoable } from "./record.ts";
import type { Core } from "./types.ts";
import { settleUndo, undoWrite } from "./undo-write.ts";

/** A batch's writes as they really stand, in order. */
export async function currentOps(core: Core, batch: WriteRecord): Promise<WriteRecord[]> {
  const records = await Promise.all((await opsOf(core, batch)).map((op) => recovered(core, op)));
  return records.filter((op) => op !== undefined);
}

/** Undoes, last first, each of a batch's writes that can be. Only a conflict stops the rest. */
export async function rollBack(core: Core, batch: WriteRecord): Promise<{ state: State; warnings: string[] }> {
  const warnings = new Set<string>();
  for (const op of (await currentOps(core, batch)).reverse()) {
    if (op.state === "undo_unknown") await settleUndo(core, op);
    if (!STANDING.includes(op.state) || whyNotUndoable(op)) continue;
    const result = await undoWrite(core, op);
    for (const warning of result.ok ? (result.warnings ?? []) : [result.error.message]) {
      warnings.add(`Operation ${op.position}: ${warning}`);
    }
    // What somebody has changed may live inside what an earlier write made, and would be deleted with it.
    if (!result.ok && result.error.code === "UNDO_CONFLICT") break;
  }
  return { state: stateAfterRollBack(await currentOps(core, batch)), warnings: [...warnings] };
}

export function stateAfterRollBack(ops: WriteRecord[]): State {
  const left = ops.filter(({ state }) => state !== "undone" && state !== "rejected");
  if (left.length === 0) return "undone";
  if (left.some(({ state }) => !STANDING.includes(state))) return "unknown";
  return left.some(({ state }) => state === "undo_conflict") ? "undo_conflict" : "undo_failed";
}
