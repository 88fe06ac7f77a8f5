import type { Failure } from "@toolrail/error-shape";
import type { UndoRequest } from "@toolrail/idempotency";
import type { Tool } from "@toolrail/schema-core";
import type { UndoPlan } from "@toolrail/schema-core/undo";
import { outsideSelection } from "../selection.ts";
import { admitInner } from "../steps/admit.ts";
import { confirm, confirmIfRefused } from "../steps/confirm.ts";
import { observed } from "../steps/emit.ts";
import { ledgerOf } from "../steps/record.ts";
import type { Question, Result, Scope } from "../types.ts";
import { loadRestoreRules } from "./context.ts";

/** An older write is undone only with a person's confirmation, because others may rely on its object by then. */
const CONFIRM_AFTER_SECONDS = 10 * 60;

export function undo(scope: Scope, write_id: string): Promise<Result> {
  return observed(scope, "undo", async () => {
    const unknown =
      scope.selection !== undefined &&
      typeof write_id === "string" &&
      (await outsideSelection(scope, await ledgerOf(scope).find({ write_id })));
    if (unknown) return unknown;
    const tools: Tool[] = [];
    const allow: UndoRequest["allow"] = async ({ inverses, age_seconds, doubts }) => {
      const calls: Question["calls"] = [];
      for (const { call, read, restore, task } of inverses.map(({ input }) => input as UndoPlan).reverse()) {
        if (!call) continue;
        const admitted = await admitInner({ ...scope, task }, call.tool);
        if (!admitted.ok) return admitted;
        const { tool } = admitted;
        tools.push(tool);
        const args =
          restore && read ? (await loadRestoreRules(scope, tool)).preview(tool, { call, read, restore }) : call.args;
        calls.push({ tool: tool.name, args });
      }
      const question = { undoes: write_id, calls };
      if (doubts.length > 0) return withDoubts(await confirm(scope, tools, { ...question, warnings: doubts }), doubts);
      return age_seconds > CONFIRM_AFTER_SECONDS
        ? confirm(scope, tools, question)
        : confirmIfRefused(scope, tools, question);
    };

    const result = await ledgerOf(scope).undo({ write_id, caller: scope.caller, allow });
    // An undo is a write too, and may have removed what made other calls fail.
    for (const namespace of new Set(result.ok ? tools.map((tool) => tool.namespace) : [])) {
      await scope.stores.guard.clearScope(namespace).catch(() => undefined);
    }
    return result.ok ? { ...result, write_id } : result;
  });
}

/** Tells the caller why a confirmation is needed, so that it can tell the person. */
function withDoubts(refusal: Failure | undefined, warnings: string[]): Failure | undefined {
  return refusal && { ok: false, error: { ...refusal.error, warnings } };
}
