import { readFileSync } from "node:fs";
import { join } from "node:path";
import { shorten } from "../processes/output.ts";
import type { Fact, WorkStep } from "../rules/events.ts";
import type { AgentSpec } from "../rules/loop.ts";
import type { RunState } from "../rules/state.ts";
import { statOf, writeAfresh } from "../workspace/files.ts";
import { askAgent } from "./ask-agent.ts";
import type { Bench, StepOptions } from "./bench.ts";
import { MAX_NOTES, planPrompt, workPrompt } from "./prompts.ts";
import { cleaned } from "./shell.ts";

const MAX_PLAN = 16_000;

/** One iteration: a fresh agent, given the goal, the failing checks and the notes. */
export async function work(bench: Bench, state: RunState, step: WorkStep, options: StepOptions): Promise<Fact> {
  const { iteration, timeout_ms, budget, purpose: role } = step;
  const spec = state.run.loop.agents[step.rung] as AgentSpec;
  const question = { role, iteration, timeout_ms, budget };
  if (role === "plan") {
    const prompt = planPrompt(state);
    const { attempt, unmasked } = await askAgent(bench, state, spec, { ...question, prompt }, options);
    await undoReader(bench, state);
    const plan = attempt.ended === "finished" ? shorten(bench.mask(unmasked).trim(), MAX_PLAN) : undefined;
    return { type: "worked", attempt, notes: state.notes, plan };
  }
  // In a folder of its own, so that a sandbox can be opened to it alone.
  const notes_file = join(bench.folder, "notes", "notes.md");
  writeAfresh(notes_file, state.notes);
  const prompt = workPrompt(state, iteration, notes_file);
  const { attempt, notes } = await askAgent(bench, state, spec, { ...question, prompt, notes_file }, options);
  const written = notes ?? readNotes(notes_file) ?? state.notes;
  return { type: "worked", attempt, notes: cleaned(bench, written).trim().slice(-MAX_NOTES) };
}

/** Undoes whatever an agent that should only have read has changed. Returns whether there was any. */
export async function undoReader({ guard, workspace }: Bench, { attempts, snapshot }: RunState): Promise<boolean> {
  const reverted = guard.restore(`${attempts + 1}-reader`);
  return (snapshot !== undefined && (await workspace.discard(snapshot))) || reverted.length > 0;
}

function readNotes(file: string): string | undefined {
  const stats = statOf(file);
  return stats?.isFile() && stats.size < 2 ** 24 ? readFileSync(file, "utf8") : undefined;
}
