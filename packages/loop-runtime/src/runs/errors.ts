// The errors that every engine throws when it cannot start or continue a run.
import { ToolrailError } from "@toolrail/error-shape";
import { isTooNew, RUN_VERSION, type Run } from "../rules/loop.ts";

/** The `UNKNOWN_RUN` error. */
export function unknownRun(id: string): ToolrailError {
  return new ToolrailError("UNKNOWN_RUN", `There is no run ${id}`, "See the runs with: toolrail loop list");
}

/** The `RUN_IN_PROGRESS` error, for what needs a run that has halted. */
export function runInProgress(id: string): ToolrailError {
  const nextStep = `Watch it with toolrail loop show ${id}, or stop it with toolrail loop stop ${id}`;
  return new ToolrailError("RUN_IN_PROGRESS", `${id} is running`, nextStep);
}

/** The `LOOP_BUSY` error. `holder` is the run that is under way, if that is known. */
export function loopBusy(holder = "RUN"): ToolrailError {
  const nextStep = `Wait for it, or stop it with: toolrail loop stop ${holder}`;
  return new ToolrailError("LOOP_BUSY", "A run of this loop is under way, and runs never overlap", nextStep);
}

/** Throws `DATA_TOO_NEW` for a run that a later release started. */
export function requireReadable(run: Pick<Run, "id" | "version">): void {
  if (!isTooNew(run)) return;
  const message = `${run.id} has format version ${run.version}, and this release reads up to ${RUN_VERSION}`;
  throw new ToolrailError("DATA_TOO_NEW", message, "Upgrade Toolrail. The run has not been changed.");
}
