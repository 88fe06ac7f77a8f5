import type { Problem } from "@toolrail/schema-core";

/** The most problems that `add` and `refresh` show. `check` lists all of them. */
export const MAX_PROBLEMS_SHOWN = 20;

export function errorsFirst(problems: Problem[]): Problem[] {
  return problems.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
}
