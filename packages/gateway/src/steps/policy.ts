import { type Failure, failure } from "@toolrail/error-shape";
import type { Disabled, Tool } from "@toolrail/schema-core";
import type { Scope } from "../types.ts";

/** Why a tool cannot be called now, if it cannot. */
export function whyDisabled(scope: Scope, tool: Tool): Disabled | undefined {
  if (tool.disabled) return tool.disabled;
  const missing = tool.requires?.filter((variable) => !scope.credentials(variable)) ?? [];
  if (missing.length === 0) return undefined;
  return {
    reason: `missing ${missing.join(", ")}`,
    next_step: `Ask a person to set ${missing.join(" and ")} in the environment or in .env in the Toolrail home, then call again.`,
  };
}

/** Why this call may not go ahead, if it may not. */
export function refusal(scope: Scope, tool: Tool, isReadOnly: boolean): Failure | undefined {
  if (isReadOnly && tool.effect !== "read") {
    return failure(
      "NOT_A_READ",
      `${tool.name} changes data, and read runs only reads`,
      "Use call, with the same arguments.",
      {
        path: "tool",
      },
    );
  }
  const disabled = whyDisabled(scope, tool);
  return disabled && failure("TOOL_DISABLED", `${tool.name} is disabled: ${disabled.reason}`, disabled.next_step);
}
