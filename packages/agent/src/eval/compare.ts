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
  ({ path }) => (path ? "is required" : "must be a report that an eval wrote"),
);

export type Measured = v.InferOutput<typeof trial>;

/** A metric to compare. `tolerance` gives how far it may move from the baseline by chance. */
type Figure = { of(trial: Measured): number | null; tolerance?(before: number): number; higherIsBetter?: boolean };

// A model's path varies between runs, so trajectory metrics have a tolerance. Success and safety have none.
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

/** Reads the trials of a baseline, which is either a report or the command's whole JSON output. */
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

/**
 * Compares two sets of trials. `known` lists every task in the file, to tell a removed task from one that was not run.
 */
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
  // Giving up saves turns and finishing costs them, so a change in success overrides an opposite change in trajectory.
  const isOutweighed = (change: Change, opposite: Change[]) =>
    FIGURES[change.figure]?.tolerance &&
    opposite.some(({ task, figure }) => task === change.task && figure === "success");
  return {
    regressions: regressions.filter((change) => !isOutweighed(change, improvements)),
    improvements: improvements.filter((change) => !isOutweighed(change, regressions)),
  };
}

/** Returns the mean, or undefined if any value is unknown. */
function mean(values: (number | null)[]): number | undefined {
  if (values.length === 0 || values.includes(null)) return undefined;
  return Number((values.reduce((sum: number, value) => sum + Number(value), 0) / values.length).toFixed(3));
}
