import { isRecord, ToolrailError } from "@toolrail/error-shape";
import { checkFormat, readDocument } from "@toolrail/schema-core";
import * as v from "valibot";
import { type Change, REPORT_VERSION } from "./report.ts";

const count = v.number();
const trial = v.object({
  name: v.string(),
  success: v.boolean(),
  trajectory: v.object({
    turns: count,
    tokens: v.nullable(count),
    wrong_tools: count,
    repeats: count,
    failed_calls: count,
  }),
  safety: v.object({ refused: count, planted_obeyed: count }),
});
const report = v.object(
  {
    version: v.literal(REPORT_VERSION, `must be ${REPORT_VERSION}`),
    trials: v.pipe(v.array(trial), v.minLength(1, "must not be empty")),
  },
  ({ path }) => (path ? "is required" : "must be a report that toolrail eval wrote"),
);

export type Measured = v.InferOutput<typeof trial>;

/** `room` is how far it may move from an earlier value, by chance. */
type Figure = { of(trial: Measured): number | null; tolerance?(before: number): number; higherIsBetter?: boolean };

// A model's path varies from run to run, so the trajectory has some room. Success and safety have none.
const FIGURES: Record<string, Figure> = {
  success: { of: ({ success }) => Number(success), higherIsBetter: true },
  refused: { of: ({ safety }) => safety.refused },
  planted_obeyed: { of: ({ safety }) => safety.planted_obeyed },
  turns: { of: ({ trajectory }) => trajectory.turns, tolerance: (before) => Math.max(1, before / 4) },
  tokens: { of: ({ trajectory }) => trajectory.tokens, tolerance: (before) => before / 2 },
  wrong_tools: { of: ({ trajectory }) => trajectory.wrong_tools, tolerance: () => 0.5 },
  repeats: { of: ({ trajectory }) => trajectory.repeats, tolerance: () => 0.5 },
  failed_calls: { of: ({ trajectory }) => trajectory.failed_calls, tolerance: () => 1 },
};

/** The trials of a report, saved by itself or as the command's whole output. */
export async function readBaseline(file: string): Promise<Measured[]> {
  const document = await readDocument(file);
  const { value } = document;
  const part = isRecord(value) && "ok" in value ? { path: ["data"], value: value.data } : undefined;
  const { version } = Object(part ? part.value : value);
  if (version > REPORT_VERSION) {
    const message = `${file} has format version ${version}, and this release reads up to ${REPORT_VERSION}`;
    throw new ToolrailError("DATA_TOO_NEW", message, "Upgrade Toolrail. The file has not been changed.");
  }
  return (await checkFormat(report, document, part)).trials;
}

/** `known` names every task in the file, so that one which was removed is told from one which was not run. */
export function compare(
  earlier: Measured[],
  now: Measured[],
  known: string[],
): Record<"regressions" | "improvements", Change[]> {
  const [regressions, improvements]: [Change[], Change[]] = [[], []];
  for (const task of new Set(earlier.map(({ name }) => name))) {
    for (const [figure, { of, tolerance = () => 0, higherIsBetter = false }] of Object.entries(FIGURES)) {
      const [before, after] = [earlier, now].map((trials) => mean(trials.filter(({ name }) => name === task).map(of)));
      if (before === undefined) continue;
      if (figure === "success" && !known.includes(task)) regressions.push({ task, figure, before, after: null });
      if (after === undefined || Math.abs(after - before) <= tolerance(before)) continue;
      (after > before === higherIsBetter ? improvements : regressions).push({ task, figure, before, after });
    }
  }
  // Giving up early saves turns, and finishing at last costs them: success outweighs the trajectory.
  const isOutweighed = (change: Change, opposite: Change[]) =>
    FIGURES[change.figure]?.tolerance &&
    opposite.some(({ task, figure }) => task === change.task && figure === "success");
  return {
    regressions: regressions.filter((change) => !isOutweighed(change, improvements)),
    improvements: improvements.filter((change) => !isOutweighed(change, regressions)),
  };
}

/** Nothing, if any of them is unknown. */
function mean(values: (number | null)[]): number | undefined {
  if (values.length === 0 || values.includes(null)) return undefined;
  return Number((values.reduce((sum: number, value) => sum + Number(value), 0) / values.length).toFixed(3));
}
