import { type Finding, type Grade, type Judgement, LETTERS, type PretestCall } from "@toolrail/schema-core/catalog";
import type { Graded } from "../types.ts";
import { type Markup, markup } from "./markup.ts";
import { STYLE } from "./style.ts";

/** One HTML page that loads nothing and runs nothing. */
export function htmlReport(title: string, tools: readonly Graded[]): string {
  const grades = tools.map(({ grade }) => grade);
  const where = (pretest: Grade["pretest"]) => tools.filter(({ grade }) => grade.pretest === pretest);
  const [failed, passed, notRun] = [where("failed"), where("passed"), where("not_run")];
  const worstFirst = passed.toSorted((a, b) => (a.grade.score ?? 0) - (b.grade.score ?? 0));
  const latest =
    grades
      .map(({ graded_at }) => graded_at)
      .sort()
      .at(-1) ?? "";
  const tile = (letter: string) =>
    markup`<div class="tile ${letter}"><b>${grades.filter(({ grade }) => grade === letter).length}</b>${letter}</div>`;

  const sections = [
    section(
      "Failed",
      failed.map((tool, index) => entry(tool, index === 0)),
    ),
    section("Drifted since the last run", tools.filter(({ drift }) => drift.length > 0).map(driftRow)),
    section("The commonest findings", commonFindings(grades)),
    section(
      "Passed",
      worstFirst.map((tool) => entry(tool)),
    ),
    section("Not run", byCause(notRun), notRun.length),
  ];

  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Grades for ${title}</title>
<style>${STYLE}</style>
<h1>Grades for ${title}</h1>
<p class="soft">${passed.length} passed the pretest, ${failed.length} failed and ${notRun.length} not run · ${dateOf(latest)}</p>
<div class="tiles">${[...LETTERS, "ungraded"].map(tile)}</div>
${sections}
</html>
`.text;
}

const dateOf = (iso: string) => `${iso.slice(0, 16).replace("T", " ")} UTC`;

const section = (heading: string, rows: Markup[], count = rows.length) =>
  rows.length > 0 && markup`<h2>${heading} <span>${count}</span></h2>\n<div class="list">${rows}</div>`;

const heading = ({ name, grade }: Grade) =>
  markup`<span class="badge ${grade}" title="${grade}">${grade === "ungraded" ? "–" : grade}</span><code>${name}</code>`;

const driftRow = ({ grade, drift }: Graded) =>
  markup`<div class="row">${heading(grade)}<span class="soft">${drift.join("; ")}</span></div>`;

function commonFindings(grades: Grade[]): Markup[] {
  const byCode = new Map<string, { fix: string; names: Set<string> }>();
  for (const { name, findings } of grades) {
    for (const { code, fix } of findings)
      byCode.set(code, { fix, names: (byCode.get(code)?.names ?? new Set<string>()).add(name) });
  }
  return [...byCode]
    .sort(([, a], [, b]) => b.names.size - a.names.size)
    .map(([code, { fix, names }]) => markup`<div class="row">${tally(names.size, code, fix)}</div>`);
}

function byCause(tools: Graded[]): Markup[] {
  const codeOf = ({ grade }: Graded) => grade.evidence.code;
  return [...new Set(tools.map(codeOf))]
    .map((code) => ({ code, group: tools.filter((tool) => codeOf(tool) === code) }))
    .sort((a, b) => b.group.length - a.group.length)
    .map(({ code, group }) => {
      const summary = markup`<summary class="row">${tally(group.length, code, group[0]?.grade.next_step)}</summary>`;
      return markup`<details>${summary}<div class="group">${group.map((tool) => entry(tool))}</div></details>`;
    });
}

const tally = (count: number, code: string, advice = "") =>
  markup`<span class="count">${count}</span><code>${code}</code><span class="soft">${advice}</span>`;

function entry({ grade }: Graded, isOpen = false): Markup {
  const { pretest, score, reason, next_step, findings, judgement, evidence, graded_at, tool_hash } = grade;
  const codes = [...new Set(findings.map(({ code }) => code))].join(", ") || "no findings";
  const gist = pretest === "passed" ? `${score?.toFixed(2)} · ${codes}` : reason;
  return markup`
<details${isOpen && markup` open`}><summary class="row">${heading(grade)}<span class="soft">${gist}</span></summary><div class="body">
${next_step && markup`<p>${next_step}</p>`}${findings.map(findingBlock)}${judgement && judgementBlock(judgement)}
${evidence.calls.length > 0 && markup`<table><tr><th>Call<th>Status<th>Time<th>Arguments from${evidence.calls.map(callRow)}</table>`}
<p class="soft">Graded ${dateOf(graded_at)} · <code>${tool_hash.slice(0, 19)}</code></p></div></details>`;
}

const findingBlock = ({ code, message, fix }: Finding) =>
  markup`<div class="finding"><code>${code}</code> ${message}.<br><b>Fix:</b> ${fix}</div>`;

const judgementBlock = ({ judge, when_to_use: when, parameters }: Judgement) =>
  markup`<div class="finding">Judged by ${judge}<br><b>When to use, ${when.score}:</b> ${when.reasoning}<br><b>Parameters, ${parameters.score}:</b> ${parameters.reasoning}</div>`;

function callRow({ code, status, media_type, duration_ms, arguments: origins }: PretestCall): Markup {
  const sources = Object.entries(origins).map(([name, origin]) => `${name}: ${origin}`);
  return markup`<tr><td><code>${code}</code><td>${status} ${media_type}<td>${duration_ms} ms<td>${sources.join(", ") || "none needed"}`;
}
