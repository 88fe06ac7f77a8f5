import { join } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import { shorten } from "../processes/output.ts";
import { MINUTE } from "../rules/budget.ts";
import type { Fact, FactOf, Unsaved } from "../rules/events.ts";
import type { RunState } from "../rules/state.ts";
import { headline } from "../rules/text.ts";
import type { StepContext, StepOptions } from "./context.ts";
import { recordPythonPath } from "./python-path.ts";
import { shell } from "./shell.ts";

const MAX_NAMED = 50;

/** Makes the worktree, copies what the loop lists, runs setup and notes the protected files. */
export async function prepare(context: StepContext, state: RunState, options: StepOptions): Promise<Fact> {
  const { workspace, guard } = context;
  await workspace.create(state.snapshot);
  const failure = await runSetup(context, state, options);
  if (failure) {
    const message = `The setup command ${failure.summary}\n${failure.output}`.trim();
    throw new ToolrailError("SETUP_FAILED", message, "Fix that and resume, or change setup and start a new run.");
  }
  await recordPythonPath(context, state.run, options.signal);
  await workspace.seal();
  const { files, unmatched } = await guard.record();
  const snapshot = await workspace.save(state.snapshot, messageOf(state, "Keep what setup changed"));
  const warnings = unmatched.map((pattern) => `protect names ${pattern}, which matches no file`);
  return { type: "prepared", snapshot, protected_files: files, warnings };
}

export type SetupFailure = { summary: string; output: string };

/** Runs the setup commands until one fails. */
export async function runSetup(
  context: StepContext,
  { run, limits }: RunState,
  { signal, onProgress }: StepOptions,
): Promise<SetupFailure | undefined> {
  for (const line of run.loop.setup) {
    onProgress({ activity: line });
    const { code, summary, output } = await shell(context, line, { ms: limits.iteration_minutes * MINUTE, signal });
    signal.throwIfAborted();
    if (code !== 0) return { summary: context.mask(`${line} ${summary}`), output: shorten(output, 2000) };
  }
  return undefined;
}

/** Reverts changes to protected files, then commits the rest. */
export async function save(context: StepContext, state: RunState, unsaved: Unsaved): Promise<FactOf<"saved">> {
  const { workspace, guard } = context;
  const label = `${state.attempts}-${unsaved}`;
  // Without git these are the user's own files, so their edits during a halt are kept.
  if (unsaved === "edits" && !state.run.origin) await guard.record();
  const restored = guard.restore(label);
  const weakened = new Set(restored.filter((path) => guard.wasWeakened(path, label)));
  const reverted = [...weakened].slice(0, MAX_NAMED);
  const undone = restored.filter((path) => !weakened.has(path)).slice(0, MAX_NAMED);
  // Keep copies of the discarded files, in case a person edited the worktree after the crash.
  const keepIn = join(context.folder, "set-aside", label);
  if (unsaved === "leftovers" && state.snapshot) await workspace.discard(state.snapshot, keepIn);
  const removed = (await guard.removeAdditions(label)).slice(0, MAX_NAMED);
  const snapshot = await workspace.save(state.snapshot, messageOf(state, subjectOf(state, unsaved)));
  return { type: "saved", snapshot, reverted, undone, removed };
}

function subjectOf({ run: { loop }, task, iterations, last }: RunState, unsaved: Unsaved): string {
  if (unsaved !== "work") return "Keep edits made while the run was halted";
  const lead = last?.ended === "rate_limited" ? `Part of iteration ${iterations + 1}` : `Iteration ${iterations}`;
  return `${lead}: ${headline(loop.tasks[task]?.task ?? loop.goal)}`;
}

export const messageOf = ({ run }: RunState, subject: string) => `${subject}\n\nLoop ${run.loop.name}, run ${run.id}.`;
