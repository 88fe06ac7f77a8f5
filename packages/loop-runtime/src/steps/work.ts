import { join } from "node:path";
import { shorten } from "../processes/output.ts";
import type { FactOf, WorkStep } from "../rules/events.ts";
import type { AgentSpec } from "../rules/loop.ts";
import type { RunState } from "../rules/state.ts";
import { readText, replaceFile } from "../workspace/files.ts";
import { askAgent } from "./ask-agent.ts";
import { readClaim } from "./claim.ts";
import type { StepContext, StepOptions } from "./context.ts";
import { MAX_NOTES, planPrompt, workPrompt } from "./prompts.ts";
import { cleaned } from "./shell.ts";

const MAX_PLAN = 16_000;

/** One iteration: a fresh agent, given the goal, the failing checks and the notes. */
export async function work(
  context: StepContext,
  state: RunState,
  step: WorkStep & { task?: number },
  options: StepOptions,
): Promise<FactOf<"worked">> {
  const { iteration, timeout_ms, budget, purpose: role } = step;
  const spec = state.run.loop.agents[step.rung] as AgentSpec;
  const question = { role, iteration, timeout_ms, budget };
  if (role === "plan") {
    const prompt = planPrompt(state);
    const { attempt, unmasked } = await askAgent(context, state, spec, { ...question, prompt }, options);
    await revertReadOnlyAgent(context, state);
    const plan = attempt.ended === "finished" ? shorten(context.mask(unmasked).trim(), MAX_PLAN) : undefined;
    return { type: "worked", attempt, notes: state.notes, plan };
  }
  // The notes have their own folder, so that an agent's sandbox can be given access to nothing else.
  const notes_file = join(context.folder, "notes", step.task === undefined ? "" : `task-${step.task + 1}`, "notes.md");
  replaceFile(notes_file, state.notes);
  const prompt = workPrompt(state, iteration, notes_file);
  const task = state.run.loop.tasks[state.task];
  const { attempt, notes, unmasked } = await askAgent(
    { ...context, env: { ...context.env, TOOLRAIL_LOOP_TASK: task && `${state.task + 1}` } },
    state,
    spec,
    { ...question, prompt, notes_file },
    options,
  );
  const written = notes ?? readText(notes_file) ?? state.notes;
  const claim = task?.checks.length === 0 ? readClaim(unmasked) : undefined;
  return {
    type: "worked",
    attempt: { ...attempt, ...(claim && { claim }) },
    notes: cleaned(context, written).trim().slice(-MAX_NOTES),
  };
}

/** Reverts any changes by an agent that should have been read-only. Returns whether there were any. */
export async function revertReadOnlyAgent(
  { guard, workspace }: StepContext,
  { attempts, snapshot }: RunState,
): Promise<boolean> {
  const reverted = guard.restore(`${attempts + 1}-reader`);
  return (snapshot !== undefined && (await workspace.discard(snapshot))) || reverted.length > 0;
}
