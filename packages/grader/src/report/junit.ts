import { type Grade, isBelow, type Letter } from "@toolrail/schema-core/catalog";
import type { Graded } from "../types.ts";
import { markup } from "./markup.ts";

/** A JUnit XML report. A tool fails with an F, or below `least`; one that is ungraded is skipped. */
export function junitReport(title: string, tools: readonly Graded[], least: Letter = "D"): string {
  const isFailure = ({ grade, pretest }: Grade) =>
    pretest === "failed" || (grade !== "ungraded" && isBelow(grade, least));
  const count = (test: (grade: Grade) => boolean) => tools.filter(({ grade }) => test(grade)).length;
  const skipped = count(({ grade }) => grade === "ungraded");
  const totals = markup`name="${title}" tests="${tools.length}" failures="${count(isFailure)}" errors="0" skipped="${skipped}"`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${totals}>
  <testsuite ${totals}>${tools.map((tool) => testCase(title, tool, isFailure(tool.grade), least))}
  </testsuite>
</testsuites>
`.text;
}

function testCase(title: string, { grade: tool, drift }: Graded, isFailure: boolean, least: Letter) {
  const { name, grade, pretest, reason, findings, evidence } = tool;
  const seconds = evidence.calls.reduce((sum, { duration_ms }) => sum + duration_ms, 0) / 1000;
  const lines = [
    `Grade ${grade}. ${reason}.`,
    ...findings.map(({ code, message, fix }) => `${code}: ${message}. ${fix}`),
    ...drift.map((change) => `Drift: ${change}`),
  ].join("\n");
  const [type, message] =
    pretest === "failed" ? [evidence.code, reason] : ["GRADE_TOO_LOW", `${grade} is below ${least}`];
  const verdict = [
    isFailure && markup`<failure type="${type}" message="${message}">${lines}</failure>`,
    grade === "ungraded" && markup`<skipped message="${reason}"/>`,
  ];
  return markup`
    <testcase classname="${title}" name="${name}" time="${seconds}">${verdict}<system-out>${lines}</system-out></testcase>`;
}
