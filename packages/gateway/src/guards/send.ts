// The checks on a call's final values. Middleware does not see a task's steps or an inverse, but every send comes here.

import { ToolrailError } from "@toolrail/error-shape";
import type { Args, Tool } from "@toolrail/schema-core";
import { isTask } from "@toolrail/schema-core/calls";
import { requireApproval } from "../pipeline/authorize.ts";
import type { RequestContext } from "../pipeline/types.ts";
import { hasGuards } from "../policy.ts";
import { spendBudget } from "./budget.ts";
import { applyRules, matchHash } from "./rules.ts";

/** Throws unless a call may be sent. It uses up the call's approval, and its part of the budget. */
export async function guardSend(context: RequestContext, tool: Tool, args: Args): Promise<void> {
  if (!hasGuards(context.policies)) return;
  const hash = await confirmByRules(context, tool, args);
  // An inverse keeps its approval, because it may take several attempts.
  if (context.purpose) return;
  const { approved = [] } = context.consent ?? {};
  if (hash) approved.splice(approved.indexOf(hash), 1);
  if (tool.effect !== "read" && !isTask(tool)) await spendBudget(context);
}

/** Applies the rules, and asks about a match that was not known when the request was authorized. Returns a match's hash. */
export async function confirmByRules(context: RequestContext, tool: Tool, args: Args): Promise<string | undefined> {
  const match = await applyRules(context, tool, args);
  const { consent, purpose } = context;
  if (match.warnings.length === 0 || purpose === "read_back" || consent?.isContinuation) return undefined;
  if (!consent?.request || (purpose === "inverse" && !consent.request.question.undoes)) {
    const message = `${match.warnings.join(" ")} That needs a person, and a rollback asks nobody`;
    throw new ToolrailError("CONFIRMATION_REQUIRED", message, "Use undo, which asks.");
  }
  const hash = matchHash(match);
  if (consent.approved.includes(hash)) return hash;
  // The question is the request as it was written, since the ids that its writes make would differ in a retry.
  const warnings = [...match.warnings, `It is about to be sent with ${JSON.stringify(match.values)}.`];
  await requireApproval(
    context,
    { ...consent.request, question: { ...consent.request.question, warnings } },
    tool.name,
  );
  consent.approved.push(hash);
  return hash;
}
