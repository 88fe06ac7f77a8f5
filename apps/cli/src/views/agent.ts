import type { Entry, Memory, RunData, RunRecord, RunSummary } from "@toolrail/agent";
import { clean, columns, paint, plural, type View } from "@toolrail/terminal";

const oneLine = (text: string) => clean(text.replace(/\s+/g, " "));
const time = (at: string) => at.slice(0, 16).replace("T", " ");

/** Prints progress on stderr. Each entry stays on one line, so that untrusted text cannot pose as another step. */
export function showLines(lines: string[]): void {
  for (const line of lines) process.stderr.write(`${paint("dim", line.replaceAll("\n", " "))}\n`);
}

export const runView: View<RunData> = ({ run_id, answer, turns, usage, seconds, writes }) => {
  const tokens = `${usage.estimated ? "about " : ""}${plural(usage.input_tokens + usage.output_tokens, "token")}`;
  return [
    ...(answer === undefined ? [] : ["", clean(answer)]),
    "",
    ...writes.map(({ write_id, tool, undoable }) =>
      paint("dim", `Wrote ${tool}: ${write_id}${undoable ? ", undoable" : ""}`),
    ),
    paint("dim", `${run_id}: ${plural(turns, "turn")}, ${tokens}, ${seconds} s`),
  ];
};

export const recordView =
  (describe: (step: Entry) => string[]): View<RunRecord> =>
  (run, result) => [
    paint("bold", run.task),
    ...run.steps
      .flatMap((step) => ("error" in step ? `${step.error.code}: ${step.error.message}` : describe(step)))
      .map(clean),
    ...runView(run, result),
  ];

export const runsView: View<RunSummary[]> = (runs) =>
  runs.length === 0
    ? ["No runs."]
    : columns(
        runs.map(({ run_id, at, caller, state, task }) => [
          paint("bold", run_id),
          time(at),
          oneLine(caller),
          paint(state === "answered" ? "green" : "yellow", state),
          oneLine(task).slice(0, 60),
        ]),
      );

export const memoriesView: View<Memory[]> = (memories) =>
  memories.length === 0
    ? ["Nothing is remembered."]
    : columns(
        memories.map(({ id, at, caller, text }) => [paint("bold", id), time(at), oneLine(caller), oneLine(text)]),
      );
