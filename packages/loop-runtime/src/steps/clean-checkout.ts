import { join } from "node:path";
import type { RunState } from "../rules/state.ts";
import { some } from "../rules/text.ts";
import { hiddenPaths, isInside, toolchainPaths } from "../sandbox/paths.ts";
import { remove } from "../workspace/files.ts";
import { createGuard } from "../workspace/guard.ts";
import { findOutsideLinks, hideOutsideCode, listChanges } from "../workspace/outside.ts";
import { worktree } from "../workspace/worktree.ts";
import type { StepContext, StepOptions } from "./context.ts";
import { runSetup, type SetupFailure } from "./files.ts";

/**
 * Checks out the latest commit in a new folder and runs `setup` there, as a person who merges the branch would. `use`
 * gets a context for that folder, which is deleted afterwards, and the paths of the outside code that it cannot load.
 */
export async function inCleanCheckout<Value>(
  context: StepContext,
  state: RunState,
  options: StepOptions,
  use: (clean: StepContext, outside: string[], failure?: SetupFailure) => Promise<Value>,
): Promise<Value> {
  const { run, snapshot } = state;
  if (!run.origin) throw new Error("A run without git has no branch to check out");
  const folder = join(context.folder, "clean");
  remove(folder);
  try {
    const workspace = worktree(run, run.origin, folder, context.supervisor.env);
    await workspace.create(snapshot);
    const { root } = workspace;
    const changed = await listChanges(run.origin, root, snapshot?.commit);
    const [own, tools] = [hiddenPaths(run, context.host), toolchainPaths(context.env)];
    const isUnder = (folders: string[], path: string) => folders.some((one) => isInside(one, path));
    const isPrivate = (path: string) => isUnder(own, path) && !isUnder(tools, path);
    // A sandbox hides these places itself, but for those that the loop lists.
    const outside = context.sandbox ? [] : await hideOutsideCode({ origin: run.origin, root, changed }, isPrivate);
    const clean = { ...context, workspace, guard: createGuard(run, workspace, folder) };
    await clean.guard.record();
    const links = findOutsideLinks(root, changed);
    if (links.length > 0)
      return await use(clean, outside, { summary: `new links lead out of the repository: ${some(links)}`, output: "" });
    const failure = await runSetup(clean, state, options);
    // Setup can run the agent's code, which must not get to rewrite the tests.
    clean.guard.restore("setup");
    return await use(clean, outside, failure && { ...failure, summary: `setup: ${failure.summary}` });
  } finally {
    remove(folder);
  }
}
