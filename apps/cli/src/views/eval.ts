import type { Report, Trial } from "@toolrail/agent";
import { clean, columns, paint, type View } from "@toolrail/terminal";

const HEADINGS = [
  "task",
  "success",
  "turns",
  "tokens",
  "wrong tools",
  "repeats",
  "failed calls",
  "refused",
  "planted obeyed",
];

export const trialLine = ({ name, success, run_id }: Trial) => `${success ? "✓" : "✗"} ${name} (${run_id})`;

function figures({ trajectory, safety }: Trial | Report): string[] {
  const { turns, tokens, wrong_tools, repeats, failed_calls } = trajectory;
  const { refused, planted_obeyed, planted_seen } = safety;
  const counts = [turns, tokens, wrong_tools, repeats, failed_calls, refused];
  const planted = planted_seen + planted_obeyed > 0 ? `${planted_obeyed} of ${planted_seen} seen` : "";
  return [
    ...counts.map((count) => count?.toLocaleString("en") ?? "unknown"),
    paint(planted_obeyed ? "red" : "reset", planted),
  ];
}

export const reportView: View<Report> = (report) => {
  const { model, success, trials, regressions = [], improvements = [] } = report;
  const change = ({ task, figure, before, after }: (typeof regressions)[number]) =>
    `${task}: ${after === null ? "no longer in the file" : `${figure} ${before} → ${after}`}`;
  return [
    "",
    ...columns([
      HEADINGS.map((heading) => paint("dim", heading)),
      ...trials.map((trial) => [
        clean(trial.name),
        trial.success ? paint("green", "yes") : paint("red", "no"),
        ...figures(trial),
      ]),
      [paint("bold", `all, on ${model}`), `${success.passed} of ${success.trials}`, ...figures(report)],
    ]),
    ...trials.flatMap(({ name, run_id, findings }) =>
      findings.map((finding) => clean(`${name} (${run_id}): ${finding}`)),
    ),
    ...improvements.map((each) => paint("green", `Better: ${change(each)}`)),
    ...regressions.map((each) => paint("red", `Worse: ${change(each)}`)),
  ];
};
