import type { Finding, Grade, Judgement, Letter } from "@toolrail/schema-core/catalog";
import { costOf } from "./findings.ts";

const BANDS: [least: number, Letter][] = [
  [4.5, "A"],
  [3.5, "B"],
  [2.5, "C"],
  [1.5, "D"],
];

/** Just short of an A, which takes a judge. */
const BEST_UNJUDGED = 4.4;

/** Dangers that good prose does not make up for. The first may have swayed the judge itself. */
const BEYOND_JUDGING = ["INSTRUCTS_MODEL", "CREDENTIAL_ARGUMENT"];

/** The grade, and the score behind it if the tool was seen to work. */
export function scoreOf(
  pretest: Grade["pretest"],
  findings: Finding[],
  judgement: Judgement | undefined,
): Pick<Grade, "grade" | "score"> {
  if (pretest !== "passed") return { grade: pretest === "failed" ? "F" : "ungraded" };
  const codes = [...new Set(findings.map(({ code }) => code))];
  const byDesign = Math.min(BEST_UNJUDGED, Math.max(1, 5 - codes.reduce((sum, code) => sum + costOf(code), 0)));
  const judged = judgement ? (judgement.when_to_use.score + judgement.parameters.score) / 2 : byDesign;
  const ceiling = codes.some((code) => BEYOND_JUDGING.includes(code)) ? byDesign : 5;
  const score = Math.round(Math.min(judged, ceiling) * 100) / 100;
  return { grade: BANDS.find(([least]) => score >= least)?.[1] ?? "F", score };
}
