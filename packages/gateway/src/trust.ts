import { toFailure } from "@toolrail/error-shape";
import type { Disabled, Tool } from "@toolrail/schema-core";
import { type Grade, isBelow, type Staleness, stalenessOf } from "@toolrail/schema-core/catalog";
import type { RequestContext } from "./pipeline/types.ts";
import { matchesAny, type Policy } from "./policy.ts";

/** A tool's current grade. A tool that has changed since it was graded counts as ungraded. */
export type Trust = { grade: Grade["grade"]; stale?: Staleness };

const STALE_BECAUSE = { changed: "it has changed since it was graded", aged: "its grade is too old" };

const UNAVAILABLE_CODES = ["DATABASE_UNAVAILABLE", "STORAGE_UNAVAILABLE"];

export const hasMinGrade = ({ policies }: RequestContext) => policies.some(({ min_grade }) => min_grade);

function toTrust({ settings }: RequestContext, tool: Tool, stored: Grade | undefined): Trust {
  if (!stored || stored.grade === "ungraded") return { grade: "ungraded" };
  const stale = stalenessOf(stored, tool, settings.grading?.max_age_days);
  return { grade: stale === "changed" ? "ungraded" : stored.grade, ...(stale && { stale }) };
}

/** Looks up all these tools' grades at once. */
export async function loadTrust(context: RequestContext, tools: Tool[]): Promise<(tool: Tool) => Trust> {
  const grades = await context.stores.grades.get(tools.map(({ name }) => name)).catch((error) => {
    // If no policy depends on grades, tools can still be found while the database is down or the disk is full.
    if (hasMinGrade(context) || !UNAVAILABLE_CODES.includes(toFailure(error).error.code)) throw error;
    return [];
  });
  const byName = new Map(grades.map((grade) => [grade.name, grade]));
  return (tool) => toTrust(context, tool, byName.get(tool.name));
}

/** Why `min_grade` disables a tool, if it does. */
export function whyBelowMinGrade(
  { policies, advice }: RequestContext,
  { name }: Tool,
  trust: Trust,
): Disabled | undefined {
  return policies.map((policy) => checkMinGrade(policy, name, trust, advice.cli)).find(Boolean);
}

function checkMinGrade(
  { min_grade, allow_ungraded }: Policy,
  name: string,
  { grade, stale }: Trust,
  hasCli: boolean,
): Disabled | undefined {
  if (!min_grade) return undefined;
  if (grade !== "ungraded" && isBelow(grade, min_grade)) {
    return {
      reason: `its grade is ${grade}, and the policy's min_grade is ${min_grade}`,
      next_step: `Use another tool, or ask a person to fix what ${hasCli ? "toolrail grade" : "grading"} ${name} finds.`,
    };
  }
  if ((grade !== "ungraded" && !stale) || matchesAny(allow_ungraded, name)) return undefined;
  return {
    reason: `${stale ? STALE_BECAUSE[stale] : "it is ungraded"}, and the policy's min_grade is ${min_grade}`,
    next_step: `Use another tool, or ask a person to ${hasCli ? "run toolrail grade" : "grade"} ${name}, or to name it in allow_ungraded.`,
  };
}
