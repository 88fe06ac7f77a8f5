import { type Failure, failure } from "@toolrail/error-shape";
import type { Disabled, Tool } from "@toolrail/schema-core";
import { isTask } from "@toolrail/schema-core/calls";
import { authEntries, findManaged } from "@toolrail/schema-core/http";
import { credentialFailure, missingCredentials } from "../credentials.ts";
import { grantToSteps, isAllowed } from "../policy.ts";
import { type Found, findInnerTool, findTool } from "./find-tool.ts";
import type { RequestContext } from "./types.ts";

const BY_POLICY = "Do without it, or ask a person to change the policy.";

/** Finds a tool that the caller named, and checks that the caller may run it. */
export async function admit(context: RequestContext, name: string, isReadOnly = false): Promise<Found> {
  return checkAllowed(context, await findTool(context, name), isReadOnly);
}

/** `admit` for a tool that another tool names: a task's step, an inverse or a read-back. */
export async function admitInner(context: RequestContext, name: string, isReadOnly = false): Promise<Found> {
  return checkAllowed(context, await findInnerTool(context, name), isReadOnly);
}

async function checkAllowed(context: RequestContext, found: Found, isReadOnly: boolean): Promise<Found> {
  if (!found.ok) return found;
  const { tool } = found;
  const disabled = await whyDisabled(context, tool);
  if (disabled) return disabled.failure ?? toolDisabled(tool, disabled);
  if (!isReadOnly || tool.effect === "read") return found;
  const message = `${tool.name} changes data, and read runs only reads`;
  return failure("NOT_A_READ", message, "Use call, with the same arguments.", { path: "tool" });
}

/** Why a tool cannot be called now, or undefined if it can. A `failure` replaces the usual error. */
export async function whyDisabled(
  context: RequestContext,
  tool: Tool,
): Promise<(Disabled & { failure?: Failure }) | undefined> {
  const { policies } = context;
  if (!isAllowed(policies, tool.name)) return { reason: "the policy does not allow it", next_step: BY_POLICY };
  if (isTask(tool) && !tool.binding.uses.every((name) => isAllowed(grantToSteps(policies, tool.name), name))) {
    return { reason: "the policy does not allow one of its steps", next_step: BY_POLICY };
  }
  if (tool.effect !== "read" && policies.some(({ read_only }) => read_only)) {
    return { reason: "the policy is read-only", next_step: BY_POLICY };
  }
  if (tool.disabled) return tool.disabled;
  const refusal = await credentialFailure(context, tool);
  if (refusal) return { reason: refusal.error.message, next_step: refusal.error.next_step, failure: refusal };
  const missing = await missingCredentials(context, tool);
  if (missing.length === 0) return undefined;
  return {
    reason: `missing ${missing.join(", ")}`,
    next_step: `Ask a person to set ${missing.join(" and ")} ${context.advice.credentials}, then call again.${loginAdvice(context, tool, missing)}`,
  };
}

/** A token can also come from a sign-in, once that has a client id. */
function loginAdvice({ advice }: RequestContext, tool: Tool, missing: string[]): string {
  const auth = missing.map((variable) => findManaged(authEntries(tool), variable)).find(Boolean);
  if (!advice.cli || auth?.type !== "oauth2" || !auth.client_id_env) return "";
  return ` Or they can set ${auth.client_id_env} and run toolrail login ${tool.namespace}.`;
}

export function toolDisabled({ name }: Tool, { reason, next_step }: Disabled) {
  return failure("TOOL_DISABLED", `${name} is disabled: ${reason}`, next_step);
}
