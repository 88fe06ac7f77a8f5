import type { Failure } from "@toolrail/error-shape";
import { isHttp, type Tool } from "@toolrail/schema-core";
import { withoutChecks } from "@toolrail/schema-core/calls";
import { matchesAny, rulesFor } from "../policy.ts";
import type { CallRequest } from "../types.ts";
import type { Plan } from "./types.ts";
import { withQuestionWarning } from "./warnings.ts";

const WARNING = "This call is unchecked: the API's document does not vouch for its arguments.";

/** Makes the plan of an unchecked call need a person, unless a policy allows such calls of its tool. */
export function confirmingUnchecked(plan: Plan, { name }: Tool): Plan {
  const isAllowed = plan.context.policies.some(({ allow_unchecked }) => matchesAny(allow_unchecked, name));
  // An undeclared argument could carry what a rule looks for under another name.
  return isAllowed && rulesFor(plan.context.policies, name).length === 0 ? plan : withQuestionWarning(plan, WARNING);
}

/** Tells how to send an argument that the document lacks. A misspelt one has a better fix, and some can never be sent. */
export function suggestingUnchecked(failed: Failure, tool: Tool, { args, unchecked }: CallRequest): Failure {
  const { code, message, next_step } = failed.error;
  const isUnknown = code === "INVALID_ARGUMENT" && message.endsWith(" is not a known argument");
  if (!isUnknown || unchecked !== undefined || !isHttp(tool)) return failed;
  try {
    withoutChecks(tool, args);
  } catch {
    return failed;
  }
  const advice =
    "If you know that the API takes that argument, use call with unchecked: true, which may need a person.";
  return { ok: false, error: { ...failed.error, next_step: `${next_step} ${advice}` } };
}
