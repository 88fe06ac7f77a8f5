import type { Grade } from "@toolrail/schema-core/catalog";

/** How a grade differs from the last one, in words. */
export function describeDrift(before: Grade | undefined, now: Grade): string[] {
  if (!before) return [];
  const onlyIn = (grade: Grade, other: Grade) => {
    const others = new Set(other.findings.map(({ code }) => code));
    return [...new Set(grade.findings.map(({ code }) => code))].filter((code) => !others.has(code)).join(", ");
  };
  const [added, gone] = [onlyIn(now, before), onlyIn(before, now)];
  const [oldFields, fields] = [before.evidence.fields_hash, now.evidence.fields_hash];
  return [
    before.grade !== now.grade && `grade ${before.grade} → ${now.grade}`,
    before.pretest !== now.pretest && `pretest ${before.pretest} → ${now.pretest}`,
    before.tool_hash !== now.tool_hash && "the tool changed",
    oldFields && fields && oldFields !== fields && "the reply's fields changed",
    added && `new: ${added}`,
    gone && `gone: ${gone}`,
  ].filter((line): line is string => Boolean(line));
}
