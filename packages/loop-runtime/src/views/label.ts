import type { Check } from "../rules/loop.ts";

/** What a check is called in prompts, progress and the report. */
export function labelOf(check: Check): string {
  if ("run" in check) return check.run;
  const { call, args, select, expect, status } = check;
  const parts = [call, Object.keys(args).length > 0 && JSON.stringify(args), select];
  const wanted = [expect !== undefined && `is ${JSON.stringify(expect)}`, status && `has status ${status}`];
  return [...parts, ...wanted].filter(Boolean).join(" ");
}
