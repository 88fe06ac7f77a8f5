import { join } from "node:path";
import type { RunState } from "../rules/state.ts";
import { remove } from "../workspace/files.ts";
import { createGuard } from "../workspace/guard.ts";
import { worktree } from "../workspace/worktree.ts";
import type { StepContext, StepOptions } from "./context.ts";
import { runSetup, type SetupFailure } from "./files.ts";

/**
 * Checks out the latest commit in a new folder and runs `setup` there, as a person who merges the branch would. `use`
 * gets a context for that folder, which is deleted afterwards.
 */
export async function inCleanCheckout<Value>(
  context: StepContext,
  state: RunState,
  options: StepOptions,
  use: (clean: StepContext, failure?: SetupFailure) => Promise<Value>,
): Promise<Value> {
  const { run, snapshot } = state;
  if (!run.origin) throw new Error("A run without git has no branch to check out");
  const folder = join(context.folder, "clean");
  remove(folder);
  try {
    const workspace = worktree(run, run.origin, folder, context.supervisor.env);
    await workspace.create(snapshot);
    const clean = { ...context, workspace, guard: createGuard(run, workspace, folder) };
    await clean.guard.record();
    const failure = await runSetup(clean, state, options);
    // Setup can run the agent's code, which must not get to rewrite the tests.
    clean.guard.restore("setup");
    return await use(clean, failure);
  } finally {
    remove(folder);
  }
}
