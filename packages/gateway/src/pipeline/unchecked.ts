import type { Tool } from "@toolrail/schema-core";
import { matchesAny } from "../policy.ts";
import type { Plan } from "./types.ts";
import { withQuestionWarning } from "./warnings.ts";

const WARNING = "This call is unchecked: the API's document does not vouch for its arguments.";

/** Makes the plan of an unchecked call need a person, unless a policy allows such calls of its tool. */
export function confirmingUnchecked(plan: Plan, { name }: Tool): Plan {
  const isAllowed = plan.context.policies.some(({ allow_unchecked }) => matchesAny(allow_unchecked, name));
  return isAllowed ? plan : withQuestionWarning(plan, WARNING);
}
