import { checkOptions, type OptionRules } from "@toolrail/error-shape";
import type { Tool } from "@toolrail/schema-core";
import { type Finding, type Grade, type Judgement, type Letter, toolHash } from "@toolrail/schema-core/catalog";
import { checkDesign } from "./design/check.ts";
import { describeDrift } from "./drift.ts";
import { costOf } from "./findings.ts";
import { judgeTools } from "./judge/ask.ts";
import { pretestTools, type Tested } from "./pretest/pretest.ts";
import type { GradeOptions, Grading } from "./types.ts";
import { listSome, normalize } from "./words.ts";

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

const OPTIONS: OptionRules<GradeOptions> = {
  call: "function",
  callable: "function",
  undo: "function",
  search: "function",
  judge: "any",
  judgements: "object",
  neighbours: "list",
  inner: "list",
  previous: "list",
  force: "boolean",
  values: "object",
  max_age_days: "number",
  concurrency: "number",
  requests_per_second: "number",
  signal: "object",
  onProgress: "function",
};

/**
 * Grades tools of one namespace. It runs the design checks, then the pretest, then the judge on those that passed.
 *
 * @example
 * const { tools: graded } = await gradeTools(tools, { call: async () => ({ ok: true, data: { id: 1 } }) });
 * for (const { grade } of graded) console.log(grade.name, grade.grade);
 */
export async function gradeTools(tools: readonly Tool[], options: GradeOptions = {}): Promise<Grading> {
  checkOptions(options, OPTIONS, "options");
  const { judge, judgements: imported, force } = options;
  const previous = new Map(options.previous?.map((grade) => [grade.name, grade]));
  const design = await checkDesign(tools, options);
  const { resultFor, warnings, left_write } = await pretestTools(tools, previous, options);

  const lastJudgement = (tool: Tool) => {
    const last = previous.get(tool.name);
    return last?.tool_hash === toolHash(tool) ? last.judgement : undefined;
  };
  const needsJudging = (tool: Tool) =>
    resultFor(tool).pretest === "passed" && !imported?.has(tool.name) && (force || !lastJudgement(tool));
  const judged = judge && (await judgeTools(tools.filter(needsJudging), judge, options));

  return {
    tools: tools.map((tool) => {
      const { reused, ...tested } = resultFor(tool);
      const judgement = imported?.get(tool.name) ?? judged?.judgements.get(tool.name) ?? lastJudgement(tool);
      const grade = toGrade(tool, tested, design.get(tool.name) ?? [], judgement);
      return { grade, reused, drift: describeDrift(previous.get(tool.name), grade) };
    }),
    warnings: [...unusedValueWarnings(options.neighbours ?? tools, options), ...warnings, ...(judged?.warnings ?? [])],
    ...(left_write && { left_write }),
  };
}

function toGrade(tool: Tool, tested: Omit<Tested, "reused">, design: Finding[], judgement?: Judgement): Grade {
  const isNew = ({ code }: Finding) => !tested.findings.some((seen) => seen.code === code);
  const findings = [...tested.findings, ...design.filter(isNew)];
  return {
    name: tool.name,
    ...computeScore(tested.pretest, findings, judgement),
    ...tested,
    findings,
    ...(judgement && { judgement }),
    tool_hash: toolHash(tool),
  };
}

function unusedValueWarnings(tools: readonly Tool[], { values = {} }: GradeOptions): string[] {
  const known = new Set(tools.flatMap(({ input }) => Object.keys(input.properties).map(normalize)));
  const unused = Object.keys(values).filter((name) => !known.has(normalize(name)));
  return unused.length > 0 ? [`No tool has a parameter named ${listSome(unused)}`] : [];
}

/** The grade, and the score behind it if the tool was seen to work. */
function computeScore(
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
