import { type Failure, failure, toFailure } from "@toolrail/error-shape";
import type { Disabled, Tool } from "@toolrail/schema-core";
import { type Grade, isBelow, type Staleness, stalenessOf } from "@toolrail/schema-core/catalog";
import { matchesAny, type Policy } from "./policy.ts";
import type { Scope } from "./types.ts";

/** How far a tool is trusted now. The grade of a tool that has since changed says nothing of it. */
export type Trust = { grade: Grade["grade"]; stale?: Staleness };

const STALE_BECAUSE = { changed: "it has changed since it was graded", aged: "its grade is too old" };

const OUT_OF_REACH = ["DATABASE_UNAVAILABLE", "STORAGE_UNAVAILABLE"];

const needsGrades = ({ policies }: Scope) => policies.some(({ min_grade }) => min_grade);

/** What a stored grade, or the lack of one, says of the tool as it is. */
function trustFrom({ settings }: Scope, tool: Tool, stored: Grade | undefined): Trust {
  if (!stored || stored.grade === "ungraded") return { grade: "ungraded" };
  const stale = stalenessOf(stored, tool, settings.grading?.max_age_days);
  return { grade: stale === "changed" ? "ungraded" : stored.grade, ...(stale && { stale }) };
}

/** Looks up all these tools' grades at once. */
export async function trustIn(scope: Scope, tools: Tool[]): Promise<(tool: Tool) => Trust> {
  const grades = await scope.stores.grades.get(tools.map(({ name }) => name)).catch((error) => {
    // Where no policy rests on grades, tools can still be found while the database is down or the disk is full.
    if (needsGrades(scope) || !OUT_OF_REACH.includes(toFailure(error).error.code)) throw error;
    return [];
  });
  const byName = new Map(grades.map((grade) => [grade.name, grade]));
  return (tool) => trustFrom(scope, tool, byName.get(tool.name));
}

/** Why `min_grade` disables a tool, if it does. */
export function whyDistrusted({ policies }: Scope, { name }: Tool, trust: Trust): Disabled | undefined {
  return policies.map((policy) => shortfall(policy, name, trust)).find(Boolean);
}

function shortfall({ min_grade, allow_ungraded }: Policy, name: string, { grade, stale }: Trust): Disabled | undefined {
  if (!min_grade) return undefined;
  if (grade !== "ungraded" && isBelow(grade, min_grade)) {
    return {
      reason: `its grade is ${grade}, and the policy's min_grade is ${min_grade}`,
      next_step: `Use another tool, or ask a person to mend what toolrail grade ${name} finds.`,
    };
  }
  if ((grade !== "ungraded" && !stale) || matchesAny(allow_ungraded, name)) return undefined;
  return {
    reason: `${stale ? STALE_BECAUSE[stale] : "it is ungraded"}, and the policy's min_grade is ${min_grade}`,
    next_step: `Use another tool, or ask a person to run toolrail grade ${name}, or to name it in allow_ungraded.`,
  };
}

/** Refuses a tool that `min_grade` disables. Without one in any policy, no grade is looked up. */
export async function distrust(scope: Scope, tool: Tool): Promise<Failure | undefined> {
  if (scope.pretest || !needsGrades(scope)) return undefined;
  const disabled = whyDistrusted(scope, tool, (await trustIn(scope, [tool]))(tool));
  return disabled && failure("TOOL_DISABLED", `${tool.name} is disabled: ${disabled.reason}`, disabled.next_step);
}
