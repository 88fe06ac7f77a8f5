import { type Failure, failure } from "@toolrail/error-shape";
import type { Disabled, Tool } from "@toolrail/schema-core";
import { isTask } from "@toolrail/schema-core/calls";
import { isAllowed } from "../policy.ts";
import type { Scope } from "../types.ts";

const BY_POLICY = "Do without it, or ask a person to change the policy.";

/** Why a tool cannot be called now, if it cannot. */
export function whyDisabled(scope: Scope, tool: Tool): Disabled | undefined {
  const { policies, task } = scope;
  if (!isAllowed(policies, tool.name, task)) return { reason: "the policy does not allow it", next_step: BY_POLICY };
  if (isTask(tool) && !tool.binding.uses.every((name) => isAllowed(policies, name, task ?? tool.name))) {
    return { reason: "the policy does not allow one of its steps", next_step: BY_POLICY };
  }
  if (tool.effect !== "read" && scope.policies.some(({ read_only }) => read_only)) {
    return { reason: "the policy is read-only", next_step: BY_POLICY };
  }
  if (tool.disabled) return tool.disabled;
  const missing = tool.requires?.filter((variable) => !scope.credentials(variable)) ?? [];
  if (missing.length === 0) return undefined;
  return {
    reason: `missing ${missing.join(", ")}`,
    next_step: `Ask a person to set ${missing.join(" and ")} in the environment or in .env in the Toolrail home, then call again.`,
  };
}

/** Why this call may not go ahead, if it may not. */
export function refusal(scope: Scope, tool: Tool, isReadOnly = false): Failure | undefined {
  const disabled = whyDisabled(scope, tool);
  if (disabled) return failure("TOOL_DISABLED", `${tool.name} is disabled: ${disabled.reason}`, disabled.next_step);
  if (!isReadOnly || tool.effect === "read") return undefined;
  return failure(
    "NOT_A_READ",
    `${tool.name} changes data, and read runs only reads`,
    "Use call, with the same arguments.",
    { path: "tool" },
  );
}

/** Picks the tools that search and list may show. */
export function visibleTo({ policies }: Scope): ((name: string) => boolean) | undefined {
  return policies.some(({ allow, deny }) => allow ?? deny?.length) ? (name) => isAllowed(policies, name) : undefined;
}
