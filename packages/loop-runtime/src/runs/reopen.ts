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
import type { Caps, Gate, Loop } from "../rules/loop.ts";
import type { RunState } from "../rules/state.ts";

const MAX_MESSAGES = 50;
const MAX_MESSAGE_LENGTH = 4000;

/** New limits for the whole run, and a message for its agents. */
export type ResumeOptions = { caps?: Partial<Caps>; message?: string };

/** With `gate`, the approval is refused if the run waits at another. `message` is for the run's agents. */
export type ApproveOptions = { gate?: Gate; message?: string };

/** Returns the events for a message, if there is one. Throws if it is invalid or no agent could read it. */
export function messageEvents({ halt, run, messages = [] }: RunState, message: string | undefined): Fact[] {
  if (message === undefined) return [];
  const refuse = (why: string, nextStep: string) => new ToolrailError("INVALID_ARGUMENT", why, nextStep);
  const text = typeof message === "string" ? message.trim() : "";
  if (!text || text.length > MAX_MESSAGE_LENGTH) throw refuse("A message must be 1 to 4,000 characters", "Correct it.");
  if (halt?.outcome === "succeeded") throw refuse(`${run.id} has succeeded, and takes no message`, "Start a new run.");
  if (messages.length >= MAX_MESSAGES) {
    throw refuse(`${run.id} already has ${MAX_MESSAGES} messages`, "Put them in the goal, and start a new run.");
  }
  return [{ type: "message", text }];
}

/** Returns the events for a resume. Throws if a new limit is invalid or cannot be measured. */
export async function resumeEvents(state: RunState, given: Partial<Caps> = {}, message?: string): Promise<Fact[]> {
  const { halt, run, unpublished } = state;
  const messages = messageEvents(state, message);
  const caps = Object.fromEntries(Object.entries(given).filter(([, amount]) => amount !== undefined));
  const [issue] = v.safeParse(limits, caps).issues ?? [];
  if (issue)
    throw new ToolrailError("INVALID_ARGUMENT", `${v.getDotPath(issue)} ${issue.message}`, "Correct the limit.");
  const unmeasured = UNITS.find((unit) => unit in caps && !run.measured.includes(unit));
  if (unmeasured) throw unmeasurable(unmeasured, "an agent of this run");
  // Success is final. A run at a gate goes back to work only for a message, and then returns to the gate.
  const isFinal = halt?.outcome === "succeeded" || (halt?.gate && messages.length === 0);
  if (isFinal) return unpublished ? [{ type: "report_requested" }] : [];
  const changed = `${run.loop.file} or its tasks have changed, but this run keeps them as they were. To use the changes, start a new run.`;
  return [...messages, { type: "resumed", caps, ...((await hasChanged(run.loop)) && { warnings: [changed] }) }];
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

/** Returns the events for an approval. Throws if the run is not waiting at a gate, or waits at another than `gate`. */
export function approveEvents(state: RunState, { gate, message }: ApproveOptions = {}): Fact[] {
  const { halt, run } = state;
  const waiting = halt?.gate;
  if (waiting && (gate ?? waiting) === waiting)
    return [...messageEvents(state, message), { type: "approved", gate: waiting }];
  const why = waiting ? `waits at the ${waiting} gate, not at ${gate}` : "is not waiting at a gate";
  throw new ToolrailError("NOT_AWAITING_APPROVAL", `${run.id} ${why}`, `See: toolrail loop show ${run.id}`);
}

/** Returns the events for a stop. There are none if the run has already halted, unless it waits at a gate. */
export function stopEvents({ halt }: RunState): Fact[] {
  return !halt || halt.gate ? [{ type: "stop_requested" }] : [];
}
