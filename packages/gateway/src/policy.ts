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
  /** Needs a person, as well as the destructive tools. The word `write` stands for every write. */
  confirm?: readonly string[];
  /** Destructive, and needs no person. `confirm` wins over it. */
  no_confirm?: readonly string[];
  /** Tools with a worse grade, or with none that is current, stay visible and are disabled. */
  min_grade?: Letter;
  /** Spared by `min_grade` for lacking a current grade, though not for a bad one. */
  allow_ungraded?: readonly string[];
};

/** The parts of a policy that hold patterns. */
export type PatternList = Exclude<keyof Policy, "read_only" | "min_grade">;

/** What is wrong with a pattern in one of a policy's lists, if anything. */
export function patternFault(pattern: string, list: PatternList): string | undefined {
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

/** Policies only narrow each other: every one must allow a tool. */
export function isAllowed(policies: readonly Policy[], name: string, task?: string): boolean {
  return policies.every(({ allow, deny }) => (!allow || isGranted(allow, name, task)) && !matchesAny(deny, name));
}

export function needsConfirmation(policies: readonly Policy[], { name, effect }: Tool, task?: string): boolean {
  const isListed = ({ confirm }: Policy) =>
    matchesAny(confirm, name) || (effect !== "read" && confirm?.some((pattern) => pattern.toLowerCase() === "write"));
  return (
    policies.some(isListed) ||
    (effect === "destructive" && !policies.some(({ no_confirm }) => isGranted(no_confirm, name, task)))
  );
}

/** A grant to a task extends to its steps. A restriction on a step is never lifted that way. */
function isGranted(patterns: readonly string[] | undefined, name: string, task: string | undefined): boolean {
  return matchesAny(patterns, name) || (task !== undefined && matchesAny(patterns, task));
}
