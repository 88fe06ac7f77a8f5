import { join } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import { shorten } from "../processes/output.ts";
import { MINUTE } from "../rules/budget.ts";
import type { Fact, Unsaved } from "../rules/events.ts";
import type { RunState } from "../rules/state.ts";
import type { StepContext, StepOptions } from "./context.ts";
import { shell } from "./shell.ts";

const MAX_NAMED = 50;

/** Makes the worktree, copies what the loop lists, runs setup and notes the protected files. */
export async function prepare(
  context: StepContext,
  state: RunState,
  { signal, onProgress }: StepOptions,
): Promise<Fact> {
  const { workspace, guard } = context;
  await workspace.create(state.snapshot);
  const ms = state.limits.iteration_minutes * MINUTE;
  for (const line of state.run.loop.setup) {
    onProgress({ activity: line });
    const { code, summary, output } = await shell(context, line, { ms, signal });
    signal.throwIfAborted();
    if (code === 0) continue;
    const message = `The setup command ${line} ${summary}\n${shorten(output, 2000)}`.trim();
    throw new ToolrailError("SETUP_FAILED", message, "Fix that and resume, or change setup and start a new run.");
  }
  await workspace.seal();
  const { files, unmatched } = await guard.record();
  const snapshot = await workspace.save(state.snapshot, messageOf(state, "Keep what setup changed"));
  const warnings = unmatched.map((pattern) => `protect names ${pattern}, which matches no file`);
  return { type: "prepared", snapshot, protected_files: files, warnings };
}

/** Reverts changes to protected files, then commits the rest. */
export async function save(context: StepContext, state: RunState, unsaved: Unsaved): Promise<Fact> {
  const { workspace, guard } = context;
  const label = `${state.attempts}-${unsaved}`;
  // Without git these are the user's own files, so their edits during a halt are kept.
  if (unsaved === "edits" && !state.run.origin) await guard.record();
  const reverted = guard.restore(label).slice(0, MAX_NAMED);
  // Keep copies of the discarded files, in case a person edited the worktree after the crash.
  const keepIn = join(context.folder, "set-aside", label);
  if (unsaved === "leftovers" && state.snapshot) await workspace.discard(state.snapshot, keepIn);
  let removed: string[] = [];
  const filterNew = (paths: string[]) => {
    removed = guard.removeAdditions(paths, label).slice(0, MAX_NAMED);
  };
  const message = messageOf(state, subjectOf(state, unsaved));
  const snapshot = await workspace.save(state.snapshot, message, state.run.loop.protect && filterNew);
  return { type: "saved", snapshot, reverted, removed };
}

function subjectOf({ run: { loop }, task, iterations, last }: RunState, unsaved: Unsaved): string {
  if (unsaved !== "work") return "Keep edits made while the run was halted";
  const [about = ""] = (loop.tasks[task]?.task ?? loop.goal).split("\n");
  const lead = last?.ended === "rate_limited" ? `Part of iteration ${iterations + 1}` : `Iteration ${iterations}`;
  return `${lead}: ${about.length > 56 ? `${about.slice(0, 53)}...` : about}`;
}

const messageOf = ({ run }: RunState, subject: string) => `${subject}\n\nLoop ${run.loop.name}, run ${run.id}.`;
