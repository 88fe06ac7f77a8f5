import { ToolrailError, toFailure } from "@toolrail/error-shape";
import type { Loaded, Problem } from "../interfaces.ts";

/** Formats a problem as one line: `file:line: message`. */
export function formatProblem({ file, line, message }: Omit<Problem, "severity">): string {
  return `${file}${line === undefined ? "" : `:${line}`}: ${message}`;
}

/** The error for a file that cannot be used. `toProblem` turns it back. */
export function invalidFile(problem: Omit<Problem, "severity">): ToolrailError {
  const { file, line, message } = problem;
  return new ToolrailError("INVALID_FILE", formatProblem(problem), "Fix the file, then try again.", {
    file,
    ...(line !== undefined && { line }),
    cause: message,
  });
}

/** Throws `INVALID_FILE` for a file that gives no tool, with its first error as the cause. */
export function requireTools({ tools, problems }: Loaded, file: string): void {
  if (tools.length > 0) return;
  const cause = problems.find(({ severity }) => severity === "error") ?? problems[0];
  throw invalidFile(cause ?? { file, message: "describes no tools" });
}

/** Converts whatever was thrown while reading `file` into a problem. */
export function toProblem(thrown: unknown, file: string): Problem {
  const { error } = toFailure(thrown);
  return {
    severity: "error",
    file: String(error.file ?? file),
    ...(typeof error.line === "number" && { line: error.line }),
    message: String(error.cause ?? error.message),
  };
}
