import type { Plan } from "./types.ts";

/** Adds a warning to a plan's question, which then needs a person. */
export function withQuestionWarning(plan: Plan, warning: string): Plan {
  const { approval } = plan;
  if (!approval) return plan;
  const warnings = [...(approval.question.warnings ?? []), warning];
  return { ...plan, approval: { ...approval, question: { ...approval.question, warnings } } };
}
