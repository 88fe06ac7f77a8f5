import type { GradeRow } from "@toolrail/home";
import type { Grade } from "@toolrail/schema-core/catalog";
import { clean, columns, paint, plural, type View } from "@toolrail/terminal";

const COLOURS = { A: "green", B: "green", C: "yellow", D: "yellow", F: "red", ungraded: "dim" } as const;
/** Failures come last, where they are seen without scrolling. */
const ORDER = ["not_run", "passed", "failed"];

export const gradeOf = ({ grade }: Pick<Grade, "grade">) => paint(COLOURS[grade], grade);

export const gradesView: View<GradeRow[]> = (rows) => {
  const sorted = rows.toSorted((a, b) => ORDER.indexOf(a.pretest) - ORDER.indexOf(b.pretest));
  const table = sorted.map((row) => [
    paint("bold", row.name),
    gradeOf(row),
    row.score?.toFixed(2) ?? "",
    row.pretest === "passed" ? [...new Set(row.findings.map(({ code }) => code))].join(", ") : clean(row.reason),
  ]);
  const [only] = rows.length === 1 ? rows : [];
  const drifted = rows.filter(({ drift }) => drift.length > 0);
  return [
    ...columns(table),
    ...(only ? detailsOf(only) : section("To fix", commonFixes(rows))),
    ...section(
      "Drifted since the last run",
      columns(drifted.map(({ name, drift }) => [`  ${name}`, drift.join("; ")])),
    ),
    "",
    ...summaryOf(rows),
  ];
};

const section = (heading: string, lines: string[]) => (lines.length > 0 ? ["", paint("bold", heading), ...lines] : []);

function detailsOf({ findings, next_step, judgement }: GradeRow): string[] {
  const judged = (["when_to_use", "parameters"] as const).flatMap((name) =>
    judgement ? clean(`  ${name} ${judgement[name].score}: ${judgement[name].reasoning}`) : [],
  );
  return [
    ...(next_step ? [paint("cyan", `  → ${next_step}`)] : []),
    ...findings.flatMap(({ code, message, fix }) => [
      `  ${paint("yellow", code)} ${clean(message)}`,
      paint("cyan", `    → ${fix}`),
    ]),
    ...judged,
  ];
}

function commonFixes(rows: GradeRow[]): string[] {
  const counts = new Map<string, { count: number; fix: string }>();
  for (const { findings, next_step, evidence } of rows) {
    const fixes = new Map(findings.map(({ code, fix }) => [code, fix]));
    if (next_step) fixes.set(evidence.code, next_step);
    for (const [code, fix] of fixes) counts.set(code, { count: (counts.get(code)?.count ?? 0) + 1, fix });
  }
  const sorted = [...counts].sort(([, a], [, b]) => b.count - a.count);
  return columns(sorted.map(([code, { count, fix }]) => [`  ${count}`, paint("yellow", code), clean(fix)]));
}

function summaryOf(rows: GradeRow[]): string[] {
  const count = (pretest: string) => rows.filter((row) => row.pretest === pretest).length;
  const reused = rows.filter((row) => row.reused).length;
  return [
    `${plural(rows.length, "tool")}: ${count("passed")} passed, ${count("failed")} failed, ${count("not_run")} not run`,
    ...(reused > 0 ? [paint("dim", `${plural(reused, "pretest")} kept from before. --force runs them again.`)] : []),
    ...(rows.length > 1
      ? [paint("dim", "toolrail grade TOOL shows one tool's findings, and --html FILE shows all.")]
      : []),
  ];
}
