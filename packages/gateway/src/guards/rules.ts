// The policy's `rules`, which judge a call by its arguments.

import { ToolrailError } from "@toolrail/error-shape";
import { fingerprint } from "@toolrail/idempotency";
import { type Args, type Tool, toPlainJson } from "@toolrail/schema-core";
import { evaluateCondition, isReference, referencesIn } from "@toolrail/schema-core/calls";
import { resolveCredentials } from "../credentials.ts";
import { orThrow } from "../pipeline/execute.ts";
import { pinnedArgs } from "../pipeline/pins.ts";
import type { RequestContext } from "../pipeline/types.ts";
import { type Rule, rulesFor } from "../policy.ts";

/** The rules that ask a person about a call, as `warnings`, and the caller's arguments that they read. */
export type Match = { warnings: string[]; values: Args };

/** Identifies a match by what the rules read, because the other arguments may not be known when a person is asked. */
export const matchHash = (match: Match) => fingerprint(match);

/**
 * Applies the rules to a call, with its pinned values. Throws `CALL_DENIED` if one denies it or cannot be evaluated. With
 * `isPlanned`, the arguments may refer to replies that have not come, and a rule that may need those is left for later.
 */
export async function applyRules(context: RequestContext, tool: Tool, given: Args, isPlanned = false): Promise<Match> {
  const rules = rulesFor(context.policies, tool.name);
  const match: Match = { warnings: [], values: {} };
  if (rules.length === 0 || (isPlanned && isReference(given))) return match;
  const pins = tool.concealed && orThrow(pinnedArgs(tool, await resolveCredentials(context, tool))).args;
  const args: Args = toPlainJson({ ...pins, ...given });
  const unknown = isPlanned ? Object.keys(args).filter((name) => referencesIn(args[name]).length > 0) : [];

  for (const rule of rules) {
    const { holds, read, problem } = evaluate(rule, args);
    const isUndecided = problem || read.length === 0 ? unknown.length > 0 : read.some((name) => unknown.includes(name));
    if (isUndecided) continue;
    if (problem) {
      const message = `The policy's rule "${rule.when}" cannot be evaluated for ${tool.name}, because ${problem}`;
      const nextStep = "Give each argument that the rule reads, with its usual name and type, or tell a person.";
      throw new ToolrailError("CALL_DENIED", message, nextStep);
    }
    if (!holds) continue;
    const reason = `${tool.name} matches the policy's rule "${rule.when}"`;
    if (rule.action === "deny") {
      const nextStep = "Do not try for the same effect in another way. Go on without it, and say that it was denied.";
      throw new ToolrailError("CALL_DENIED", `${reason}, which denies it`, nextStep);
    }
    match.warnings.push(`${reason}.`);
    for (const name of read) if (Object.hasOwn(given, name)) match.values[name] = args[name];
  }
  return match;
}

function evaluate({ when }: Rule, args: Args): { holds?: boolean; read: string[]; problem?: string } {
  try {
    return evaluateCondition(when, args);
  } catch (error) {
    return { read: [], problem: (error as Error).message };
  }
}
