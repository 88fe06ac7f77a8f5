import { readlinkSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import type { Origin } from "../rules/loop.ts";
import type { RunState } from "../rules/state.ts";
import { some } from "../rules/text.ts";
import { remove, tryLstat } from "../workspace/files.ts";
import { entriesOf, gitIn } from "../workspace/git.ts";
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
    const links = await findOutsideLinks(run.origin, workspace.root, snapshot?.commit);
    if (links.length > 0)
      return await use(clean, { summary: `new links lead out of the repository: ${some(links)}`, output: "" });
    const failure = await runSetup(clean, state, options);
    // Setup can run the agent's code, which must not get to rewrite the tests.
    clean.guard.restore("setup");
    return await use(clean, failure && { ...failure, summary: `setup: ${failure.summary}` });
  } finally {
    remove(folder);
  }
}

/** Finds the symbolic links that the branch adds and that leave the checkout. They would work on this machine only. */
async function findOutsideLinks({ git_dir, base }: Origin, root: string, commit = base): Promise<string[]> {
  const list = ["diff-tree", "-r", "-z", "--name-only", "--no-renames", base, commit];
  return entriesOf(await gitIn(root, { GIT_DIR: git_dir })(list)).filter((path) => {
    const file = join(root, path);
    if (!tryLstat(file)?.isSymbolicLink()) return false;
    return relative(root, resolve(dirname(file), readlinkSync(file))).split("/")[0] === "..";
  });
}
