// The events that a resume, an approval or a stop adds to a run's history.
import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { ToolrailError } from "@toolrail/error-shape";
import * as v from "valibot";
import { unmeasurable } from "../agents/check-agents.ts";
import { limits } from "../loop-file/format.ts";
import { readLoopFile } from "../loop-file/read.ts";
import { UNITS } from "../rules/budget.ts";
import type { Fact } from "../rules/events.ts";
import type { Caps, Loop } from "../rules/loop.ts";
import type { RunState } from "../rules/state.ts";

/** Returns the events for a resume. Throws if a new limit is invalid or cannot be measured. */
export async function resumeEvents({ halt, run, unpublished }: RunState, given: Partial<Caps>): Promise<Fact[]> {
  const caps = Object.fromEntries(Object.entries(given).filter(([, amount]) => amount !== undefined));
  const [issue] = v.safeParse(limits, caps).issues ?? [];
  if (issue)
    throw new ToolrailError("INVALID_ARGUMENT", `${v.getDotPath(issue)} ${issue.message}`, "Correct the limit.");
  const unmeasured = UNITS.find((unit) => unit in caps && !run.measured.includes(unit));
  if (unmeasured) throw unmeasurable(unmeasured, "an agent of this run");
  // Success is final, and a gate needs an approval. Resuming such a run only returns its result again.
  const isFinal = halt && ["succeeded", "awaiting_approval"].includes(halt.outcome);
  if (isFinal) return unpublished ? [{ type: "report_requested" }] : [];
  const changed = `${run.loop.file} or its tasks have changed, but this run keeps them as they were. To use the changes, start a new run.`;
  return [{ type: "resumed", caps, ...((await hasChanged(run.loop)) && { warnings: [changed] }) }];
}

/**
 * Whether the loop file has changed. It compares parsed values, so comments do not count. The file may be on another
 * machine.
 */
async function hasChanged(loop: Loop): Promise<boolean> {
  if (!existsSync(loop.file)) return false;
  const now = await readLoopFile(loop.file).catch(() => null);
  return !isDeepStrictEqual(JSON.parse(JSON.stringify({ ...now, warnings: undefined })), loop);
}

/** Returns the events for an approval. Throws if the run is not waiting at a gate. */
export function approveEvents({ halt, run }: RunState): Fact[] {
  if (halt?.gate) return [{ type: "approved", gate: halt.gate }];
  throw new ToolrailError(
    "NOT_AWAITING_APPROVAL",
    `${run.id} is not waiting at a gate`,
    `See: toolrail loop show ${run.id}`,
  );
}

/** Returns the events for a stop. There are none if the run has already halted, unless it waits at a gate. */
export function stopEvents({ halt }: RunState): Fact[] {
  return !halt || halt.gate ? [{ type: "stop_requested" }] : [];
}
