import type { Tool } from "@toolrail/schema-core";
import { isTask } from "@toolrail/schema-core/calls";
import { type Letter, matchesWildcard } from "@toolrail/schema-core/catalog";

/** What callers may do. A pattern is a tool's name or a namespace, in any letter case, with `*` for any characters. */
export type Policy = {
  /** Writes stay visible, and are disabled. */
  read_only?: boolean;
  /** If given, all other tools are hidden and refused. */
  allow?: readonly string[];
  /** Hidden and refused, whatever `allow` says. */
  deny?: readonly string[];
  /** These tools need a person, as destructive tools do. `write` stands for every write, and `irreversible` for each with no inverse. */
  confirm?: readonly string[];
  /** These destructive tools need no person. `confirm` wins over it. */
  no_confirm?: readonly string[];
  /** These tools need no person merely because a call is `unchecked`. */
  allow_unchecked?: readonly string[];
  /** Tools with a worse grade, or with none that is current, stay visible and are disabled. */
  min_grade?: Letter;
  /** These tools may run without a current grade. A grade below `min_grade` still disables them. */
  allow_ungraded?: readonly string[];
  /** Each denies a call, or asks a person, by the values of its arguments. */
  rules?: readonly Rule[];
  /** The most writes that each caller may send in any hour. */
  writes_per_hour?: number;
  /** These tools return strangers' words. After a caller has used one, its writes need a person. */
  untrusted?: readonly string[];
  /** How long that lasts after the latest use. 8 by default. */
  untrusted_hours?: number;
};

/** A rule on arguments. `tool` is a pattern, and `when` is JMESPath over a call's arguments. */
export type Rule = { tool: string; when: string; action: "confirm" | "deny" };

/** The parts of a policy that hold patterns. */
export type PatternList = Exclude<
  keyof Policy,
  "read_only" | "min_grade" | "rules" | "writes_per_hour" | "untrusted_hours"
>;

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

/** The rules of every policy that apply to a tool. */
export function rulesFor(policies: readonly Policy[], name: string): Rule[] {
  return policies.flatMap(({ rules = [] }) => rules.filter(({ tool }) => matchesAny([tool], name)));
}

/** Whether any policy judges calls by their arguments or by the caller's earlier calls. */
export function hasGuards(policies: readonly Policy[]): boolean {
  return policies.some(({ rules, writes_per_hour, untrusted }) => rules || untrusted || writes_per_hour !== undefined);
}

/** Whether a write has an inverse, or a candidate for one, that the policies would let run. */
export function hasAllowedInverse(policies: readonly Policy[], tool: Tool): boolean {
  return (tool.undo ?? []).some((undo) => {
    const inverse = undo.kind === "update" ? tool.name : undo.inverse?.tool;
    return inverse !== undefined && isAllowed(policies, inverse);
  });
}

/** Whether a tool needs a person once it is known to have no inverse, although it does not until then. */
export const needsConfirmationIfIrreversible = (policies: readonly Policy[], tool: Tool) =>
  needsConfirmation(policies, { ...tool, undo: undefined }) && !needsConfirmation(policies, tool);

export function needsConfirmation(policies: readonly Policy[], tool: Tool): boolean {
  const { name, effect } = tool;
  // A task is judged by its steps.
  const standsForIt = (word: string) =>
    /^write$/i.test(word) || (/^irreversible$/i.test(word) && !isTask(tool) && !hasAllowedInverse(policies, tool));
  const isListed = ({ confirm }: Policy) =>
    matchesAny(confirm, name) || (effect !== "read" && confirm?.some(standsForIt));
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
