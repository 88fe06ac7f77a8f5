// What a person's resume, approval or stop adds to a run's history.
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

/** Refuses caps that are wrong or cannot be measured. */
export async function resumeEvents({ halt, run }: RunState, given: Partial<Caps>): Promise<Fact[]> {
  const caps = Object.fromEntries(Object.entries(given).filter(([, amount]) => amount !== undefined));
  const [issue] = v.safeParse(limits, caps).issues ?? [];
  if (issue)
    throw new ToolrailError("INVALID_ARGUMENT", `${v.getDotPath(issue)} ${issue.message}`, "Correct the limit.");
  const unmeasured = UNITS.find((unit) => unit in caps && !run.measured.includes(unit));
  if (unmeasured) throw unmeasurable(unmeasured, "an agent of this run");
  // Success and drift are final, and only an approval opens a gate: these just give their result again.
  const isFinal = halt && ["succeeded", "drift", "awaiting_approval"].includes(halt.outcome);
  if (isFinal) return [];
  const changed = `${run.loop.file} or its tasks have changed, but this run keeps them as they were. To use the changes, start a new run.`;
  return [{ type: "resumed", caps, ...((await hasChanged(run.loop)) && { warnings: [changed] }) }];
}

/** By what the file means, so that a new comment or a checkout is no change. It may be on another machine. */
async function hasChanged(loop: Loop): Promise<boolean> {
  if (!existsSync(loop.file)) return false;
  const now = await readLoopFile(loop.file).catch(() => null);
  return !isDeepStrictEqual(JSON.parse(JSON.stringify({ ...now, warnings: undefined })), loop);
}

/** Refuses a run that is not at a gate. */
export function approveEvents({ halt, run }: RunState): Fact[] {
  if (halt?.gate) return [{ type: "approved", gate: halt.gate }];
  throw new ToolrailError(
    "NOT_AWAITING_APPROVAL",
    `${run.id} is not waiting at a gate`,
    `See: toolrail loop show ${run.id}`,
  );
}

/** A run that has halted for good has nothing to stop. */
export function stopEvents({ halt }: RunState): Fact[] {
  return !halt || halt.gate ? [{ type: "stop_requested" }] : [];
}
