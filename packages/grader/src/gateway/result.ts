import { type Failure, failure } from "@toolrail/error-shape";
import { type Grade, isBelow, type Letter } from "@toolrail/schema-core/catalog";
import type { Grading } from "../types.ts";

/** A grade, with how it differs from the last. `reused` marks a pretest that was still current. */
export type GradeRow = Grade & { reused: boolean; drift: string[] };

/** Once grading has run, `data` holds the grades even if there is an error. */
export type GradeResult = ({ ok: true } | Failure) & { data?: GradeRow[]; warnings?: string[] };

type RunStatus = { least?: Letter; isCancelled: boolean; unsaved: Failure[] };

/** The most serious failure becomes the error. Any other failure to save becomes a warning. */
export function toResult(grading: Grading, { least, isCancelled, unsaved }: RunStatus): GradeResult {
  const { tools, left_write } = grading;
  const data = tools.map(({ grade, ...run }) => ({ ...grade, ...run }));
  const cancelled = isCancelled && failure("CANCELLED", "Grading was stopped", "Run it again: what is done is kept.");
  const error =
    (left_write && undoFailed(left_write)) || unsaved[0] || cancelled || (least && checkThreshold(data, least));
  const warnings = [...grading.warnings, ...unsaved.flatMap((each) => (each === error ? [] : each.error.message))];
  return { ...(error || { ok: true }), data, ...(warnings.length > 0 && { warnings }) };
}

function undoFailed({ tool, write_id }: NonNullable<Grading["left_write"]>): Failure {
  return failure(
    "UNDO_FAILED",
    `A write by ${tool} may still stand, so no more writes were run`,
    "Find it with toolrail history --caller grader, and put it right.",
    { write_id, safe_to_retry: false },
  );
}

/** An ungraded tool is neither a pass nor a failure, but a run that graded nothing has shown nothing. */
function checkThreshold(grades: Grade[], least: Letter): Failure | undefined {
  if (grades.every(({ grade }) => grade === "ungraded")) {
    return failure("GRADE_TOO_LOW", "No tool could be graded", "See each tool's reason.");
  }
  const below = grades.filter(({ grade }) => grade !== "ungraded" && isBelow(grade, least));
  if (below.length === 0) return undefined;
  const count = below.length === 1 ? `${below[0]?.name} is` : `${below.length} tools are`;
  return failure("GRADE_TOO_LOW", `${count} graded below ${least}`, "Fix the findings, then grade again with --force.");
}
