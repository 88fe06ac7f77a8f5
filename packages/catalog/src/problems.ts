import type { Problem } from "@toolrail/schema-core";

/** `check` lists the rest. */
export const MAX_PROBLEMS_SHOWN = 20;

export function errorsFirst(problems: Problem[]): Problem[] {
  return problems.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
}
