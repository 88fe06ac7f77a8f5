import type { Tool } from "@toolrail/schema-core";
import { matchesAny, rulesFor } from "../policy.ts";
import type { Plan } from "./types.ts";
import { withQuestionWarning } from "./warnings.ts";

const WARNING = "This call is unchecked: the API's document does not vouch for its arguments.";

/** Makes the plan of an unchecked call need a person, unless a policy allows such calls of its tool. */
export function confirmingUnchecked(plan: Plan, { name }: Tool): Plan {
  const isAllowed = plan.context.policies.some(({ allow_unchecked }) => matchesAny(allow_unchecked, name));
  // An undeclared argument could carry what a rule looks for under another name.
  return isAllowed && rulesFor(plan.context.policies, name).length === 0 ? plan : withQuestionWarning(plan, WARNING);
}
