import type { RunData, RunSummary, Schedule } from "@toolrail/loop-runtime";
import { describeCost } from "@toolrail/loop-runtime/decide";
import { clean, columns, paint, plural, type View } from "@toolrail/terminal";

const COLOURS: Record<string, "green" | "cyan" | "yellow"> = {
  succeeded: "green",
  running: "cyan",
  active: "cyan",
  awaiting_approval: "yellow",
  stopped: "yellow",
};

const badge = (status: string) => paint(COLOURS[status] ?? "red", status);

export function resultView(data: RunData & Partial<RunSummary>): string[] {
  const { run_id, outcome, status = outcome ?? "", iterations, branch, report, cost, reason, next_step } = data;
  const next = status === "interrupted" ? `Its runner is gone. To go on: toolrail loop resume ${run_id}` : next_step;
  // A run that failed just now has its reason and next step printed as the error.
  const isExplained = outcome !== "succeeded" && data.status === undefined;
  const rows = [
    ["run", `${run_id}  ${badge(status)} after ${plural(iterations, "iteration")}`],
    ["now", data.activity && clean(data.activity)],
    ["why", !isExplained && reason && clean(reason)],
    ["branch", branch && clean(branch)],
    ["cost", describeCost(cost) ?? "unknown"],
    ["report", outcome && clean(report)],
  ];
  const lines = columns(rows.flatMap(([name, value]) => (value ? [[paint("dim", `${name}`), value]] : [])));
  return next && !isExplained ? [...lines, paint("cyan", `→ ${next}`)] : lines;
}

export const showView: View<RunSummary & { timeline: { at: string; text: string }[] }> = (data) => [
  ...data.timeline.map(({ at, text }) => `${paint("dim", new Date(at).toTimeString().slice(0, 8))}  ${clean(text)}`),
  "",
  ...resultView(data),
];

export const listView: View<RunSummary[]> = (runs) => {
  if (runs.length === 0) return ["No runs yet. Start one with: toolrail loop run FILE"];
  return columns(
    runs.map(({ run_id, name, status, iterations, cost, started_at }) => [
      run_id,
      clean(name),
      badge(status),
      plural(iterations, "iteration"),
      describeCost(cost) ?? "unknown",
      paint("dim", new Date(started_at).toLocaleString()),
    ]),
  );
};

export const schedulesView: View<Schedule[]> = (schedules) => {
  if (schedules.length === 0) return ["No schedules. Start one with: toolrail loop schedule FILE"];
  return columns(
    schedules.map(({ id, name, status, schedule, next_run, file }) => [
      id,
      clean(name),
      badge(status),
      clean(schedule),
      next_run ? new Date(next_run).toLocaleString() : "",
      paint("dim", clean(file)),
    ]),
  );
};

/** The result of a command that continues in the background. */
export type Detached = { run_id?: string; branch?: string | null; next_run?: string; pid: number; log: string };

export const detachedView: View<Detached> = ({ run_id, next_run = "", log }) =>
  run_id
    ? [`${run_id} is running in the background`, paint("cyan", `→ toolrail loop show ${run_id} --follow`)]
    : [
        `The next run is at ${new Date(next_run).toLocaleString()}. The log is ${clean(log)}`,
        paint("cyan", "→ To end it, see toolrail loop schedules, and run toolrail loop unschedule ID"),
      ];
