import { type Failure, toFailure } from "@toolrail/error-shape";
import type { UndoRequest } from "@toolrail/idempotency";
import type { Tool } from "@toolrail/schema-core";
import type { UndoPlan } from "@toolrail/schema-core/undo";
import { authorizeRequest } from "../guards/review.ts";
import { admitInner } from "../pipeline/admit.ts";
import { createAuthorizer, createRefusalCheck } from "../pipeline/authorize.ts";
import { openLedger } from "../pipeline/ledger.ts";
import { runMiddleware } from "../pipeline/pipeline.ts";
import type { RequestContext } from "../pipeline/types.ts";
import { withTaskGrants } from "../policy.ts";
import { checkWriteInSelection } from "../selection.ts";
import type { Question, Result } from "../types.ts";
import { loadRestoreRules } from "./context.ts";

/** An older write is undone only with a person's confirmation, because others may rely on its object by then. */
const CONFIRM_AFTER_SECONDS = 10 * 60;

/** Undoes a write. The ledger compares its object with what the write left, asks `allow`, and runs the inverses. */
export function undoOne(context: RequestContext, write_id: string, partial: boolean): Promise<Result> {
  const call = {
    kind: "undo" as const,
    name: "undo",
    request: { write_id },
    tools: [],
    context,
    startedAt: performance.now(),
  };
  return runMiddleware(context.middleware, call, async () => {
    const unknown =
      context.selection !== undefined &&
      typeof write_id === "string" &&
      (await checkWriteInSelection(context, await openLedger(context).find({ write_id })));
    if (unknown) return unknown;
    const tools: Tool[] = [];
    context.consent = { approved: [] };
    const allow: UndoRequest["allow"] = async ({ inverses, age_seconds, doubts }) => {
      const calls: Question["calls"] = [];
      for (const plan of inverses.map(({ input }) => input as UndoPlan).reverse()) {
        if (!plan.call) continue;
        const admitted = await admitInner(withTaskGrants(context, plan.task), plan.call.tool);
        if (!admitted.ok) return admitted;
        tools.push(admitted.tool);
        calls.push(...(await previewInverse(context, admitted.tool, plan)));
      }
      const hasDoubts = doubts.length > 0;
      const question = { undoes: write_id, calls, ...(hasDoubts && { warnings: doubts }) };
      const create = hasDoubts || age_seconds > CONFIRM_AFTER_SECONDS ? createAuthorizer : createRefusalCheck;
      const refusal = await authorizeRequest(context, { tools, question }, create).then(() => undefined, toFailure);
      return hasDoubts ? withDoubts(refusal, doubts) : refusal;
    };

    const result = await openLedger(context).undo({ write_id, caller: context.caller, partial, allow });
    // An undo is a write too, and may have removed what made other calls fail.
    for (const namespace of new Set(result.ok ? tools.map((tool) => tool.namespace) : [])) {
      await context.stores.guard.clearScope(namespace).catch(() => undefined);
    }
    return result.ok ? { ...result, write_id } : result;
  });
}

/** The calls that a plan would send with its inverse `tool`. */
export async function previewInverse(context: RequestContext, tool: Tool, plan: UndoPlan): Promise<Question["calls"]> {
  const { call, more_calls = [], read, restore } = plan;
  if (!call) return [];
  const args =
    restore && read ? (await loadRestoreRules(context, tool)).preview(tool, { call, read, restore }) : call.args;
  return [args, ...more_calls.map((more) => more.args)].map((each) => ({ tool: tool.name, args: each }));
}

/** Tells the caller why a confirmation is needed, so that it can tell the person. */
function withDoubts(refusal: Failure | undefined, warnings: string[]): Failure | undefined {
  return refusal && { ok: false, error: { ...refusal.error, warnings } };
}
