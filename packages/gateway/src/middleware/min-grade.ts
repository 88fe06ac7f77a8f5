import { toolDisabled } from "../pipeline/admit.ts";
import { operationFailure } from "../pipeline/batch-request.ts";
import type { Middleware, ToolCall } from "../pipeline/types.ts";
import { hasMinGrade, loadTrust, whyBelowMinGrade } from "../trust.ts";

/** Refuses a tool that the policy's `min_grade` disables. Without one in any policy, no grade is looked up. */
export const requireMinGrade: Middleware<ToolCall> = async (call, next) => {
  const { context, tools } = call;
  if (!hasMinGrade(context)) return next();
  const trustOf = await loadTrust(context, tools);
  for (const [index, tool] of tools.entries()) {
    const disabled = whyBelowMinGrade(context, tool, trustOf(tool));
    const refusal = disabled && toolDisabled(tool, disabled);
    if (refusal) return call.kind === "batch" ? operationFailure(call.request, index, refusal.error) : refusal;
  }
  return next();
};
