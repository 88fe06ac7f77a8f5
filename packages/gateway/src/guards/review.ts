// What the rules, the budget and untrusted text say about a whole request, before any of it is sent.

import type { Tool } from "@toolrail/schema-core";
import { isTask } from "@toolrail/schema-core/calls";
import { createAuthorizer } from "../pipeline/authorize.ts";
import type { ApprovalRequest, Authorize, Plan, RequestContext } from "../pipeline/types.ts";
import { hasGuards } from "../policy.ts";
import { requireBudget } from "./budget.ts";
import { applyRules, matchHash } from "./rules.ts";
import { markIfUntrusted, UNTRUSTED_WARNING, writesAfterUntrusted } from "./untrusted.ts";

/** Returns the step that authorizes a plan, or undefined if there is nothing to do. `tools` are those that it names. */
export function authorizePlan({ context, approval }: Plan, tools: Tool[]): Authorize | undefined {
  if (!hasGuards(context.policies)) return approval && createAuthorizer(context, approval);
  return async () => {
    if (approval) await authorizeRequest(context, approval);
    await markIfUntrusted(context, approval?.tools ?? tools);
  };
}

/** Throws if a dry run's request would be denied. It asks no person, and changes nothing. */
export async function reviewDryRun({ context, approval }: Plan): Promise<void> {
  if (approval) await (context.approve ? authorizeRequest : review)(context, approval);
}

/** Throws unless a request may go ahead. `create` makes its usual step, for when no guard asks for a person. */
export async function authorizeRequest(
  context: RequestContext,
  request: ApprovalRequest,
  create = createAuthorizer,
): Promise<void> {
  const { warnings, matched } = await review(context, request);
  const question = { ...request.question, warnings: [...(request.question.warnings ?? []), ...warnings] };
  await (warnings.length > 0 ? createAuthorizer(context, { ...request, question }) : create(context, request))?.();
  if (context.consent) Object.assign(context.consent, { request, approved: matched });
}

/** Throws if the request is denied or over its budget. Returns the reasons to ask a person, and each match of a rule. */
async function review(context: RequestContext, { tools, question }: ApprovalRequest) {
  const warnings = new Set<string>();
  const matched: string[] = [];
  const unused = [...tools];
  for (const { tool: name, args } of hasGuards(context.policies) ? question.calls : []) {
    // Two steps may use one tool with different pins, so each call takes the next tool of its name.
    const index = unused.findIndex((each) => each.name === name);
    const tool = index < 0 ? tools.find((each) => each.name === name) : unused.splice(index, 1)[0];
    const match = tool && (await applyRules(context, tool, args, true));
    if (!match?.warnings.length) continue;
    for (const warning of match.warnings) warnings.add(warning);
    matched.push(matchHash(match));
  }
  const writes = tools.filter((tool) => tool.effect !== "read" && !isTask(tool));
  if (!question.undoes) await requireBudget(context, writes.length);
  if (await writesAfterUntrusted(context, tools)) warnings.add(UNTRUSTED_WARNING);
  return { warnings: [...warnings], matched };
}
