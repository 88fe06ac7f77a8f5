import type { Tool } from "@toolrail/schema-core";
import { type Letter, matchesWildcard } from "@toolrail/schema-core/catalog";

/** What callers may do. A pattern is a tool's name or a namespace, in any letter case, with `*` for any characters. */
export type Policy = {
  /** Writes stay visible, and are disabled. */
  read_only?: boolean;
  /** If given, all other tools are hidden and refused. */
  allow?: readonly string[];
  /** Hidden and refused, whatever `allow` says. */
  deny?: readonly string[];
  /** These tools need a person, as destructive tools do. The word `write` stands for every write. */
  confirm?: readonly string[];
  /** These destructive tools need no person. `confirm` wins over it. */
  no_confirm?: readonly string[];
  /** These tools need no person merely because a call is `unchecked`. */
  allow_unchecked?: readonly string[];
  /** Tools with a worse grade, or with none that is current, stay visible and are disabled. */
  min_grade?: Letter;
  /** These tools may run without a current grade. A grade below `min_grade` still disables them. */
  allow_ungraded?: readonly string[];
};

/** The parts of a policy that hold patterns. */
export type PatternList = Exclude<keyof Policy, "read_only" | "min_grade">;

/** What is wrong with a pattern in one of a policy's lists, if anything. */
export function patternProblem(pattern: string, list: PatternList): string | undefined {
  if (!/^[\w*-]+$/.test(pattern)) return "must be a tool's name or a namespace, with * for any characters";
  if (list === "confirm" && /^writes$/i.test(pattern)) return "must be spelled write";
  // It would be taken for a namespace, and so restrict nothing.
  const effects = list === "confirm" ? /^(reads?|destructive)$/i : /^(reads?|writes?|destructive)$/i;
  return effects.test(pattern) ? "must name tools, not an effect" : undefined;
}

/** Whether a tool's name matches any of a policy's patterns. */
export function matchesAny(patterns: readonly string[] | undefined, name: string): boolean {
  const subjects = [name, name.slice(0, name.indexOf("_"))];
  return (patterns ?? []).some((pattern) => subjects.some((subject) => matchesWildcard(pattern, subject)));
}

/** Whether every policy allows a tool. One policy never lifts another's restriction. */
export function isAllowed(policies: readonly Policy[], name: string): boolean {
  return policies.every(({ allow, deny }) => (!allow || matchesAny(allow, name)) && !matchesAny(deny, name));
}

/** The filter for the tools that search and list may show, or undefined if they may show all. */
export function visibilityFilter({ policies }: { policies: Policy[] }): ((name: string) => boolean) | undefined {
  return policies.some(({ allow, deny }) => allow ?? deny?.length) ? (name) => isAllowed(policies, name) : undefined;
}

export function needsConfirmation(policies: readonly Policy[], { name, effect }: Tool): boolean {
  const isListed = ({ confirm }: Policy) =>
    matchesAny(confirm, name) || (effect !== "read" && confirm?.some((pattern) => pattern.toLowerCase() === "write"));
  return (
    policies.some(isListed) ||
    (effect === "destructive" && !policies.some(({ no_confirm }) => matchesAny(no_confirm, name)))
  );
}

/** The policies for a task's steps. What `allow` and `no_confirm` grant to the task, they grant to every step. */
export function grantToSteps(policies: readonly Policy[], task: string): Policy[] {
  return policies.map((policy) => ({
    ...policy,
    ...(matchesAny(policy.allow, task) && { allow: undefined }),
    ...(matchesAny(policy.no_confirm, task) && { no_confirm: ["*"] }),
  }));
}

/** The context in which a task's steps and their inverses run. Without a task, it is the caller's own context. */
export function withTaskGrants<Context extends { callerPolicies: Policy[] }>(
  context: Context,
  task: string | undefined,
): Context {
  const { callerPolicies } = context;
  return { ...context, policies: task === undefined ? callerPolicies : grantToSteps(callerPolicies, task) };
}
