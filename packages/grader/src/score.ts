import type { Finding, Grade, Judgement, Letter } from "@toolrail/schema-core/catalog";
import { costOf } from "./findings.ts";

const BANDS: [least: number, Letter][] = [
  [4.5, "A"],
  [3.5, "B"],
  [2.5, "C"],
  [1.5, "D"],
];

/** This is just below an A, which requires a judge. */
const MAX_UNJUDGED_SCORE = 4.4;

/** These findings cap the judge's score. Injected instructions may have influenced the judge itself. */
const SECURITY_FINDINGS = ["INSTRUCTS_MODEL", "CREDENTIAL_ARGUMENT"];

/** The grade, and the score behind it if the tool was seen to work. */
export function computeScore(
  pretest: Grade["pretest"],
  findings: Finding[],
  judgement: Judgement | undefined,
): Pick<Grade, "grade" | "score"> {
  if (pretest !== "passed") return { grade: pretest === "failed" ? "F" : "ungraded" };
  const codes = [...new Set(findings.map(({ code }) => code))];
  const byDesign = Math.min(MAX_UNJUDGED_SCORE, Math.max(1, 5 - codes.reduce((sum, code) => sum + costOf(code), 0)));
  const judged = judgement ? (judgement.when_to_use.score + judgement.parameters.score) / 2 : byDesign;
  const ceiling = codes.some((code) => SECURITY_FINDINGS.includes(code)) ? byDesign : 5;
  const score = Math.round(Math.min(judged, ceiling) * 100) / 100;
  return { grade: BANDS.find(([least]) => score >= least)?.[1] ?? "F", score };
}
