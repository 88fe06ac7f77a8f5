// The steps that put a task's work on the run's branch, or take it off.
import type { Fact } from "../rules/events.ts";
import { canMerge, countedResults, draftOf, isCandidate } from "../rules/rounds.ts";
import { checksFor, currentTasks, type RunState } from "../rules/state.ts";
import { taskBranch, taskStatus } from "../rules/tasks.ts";
import { headline } from "../rules/text.ts";
import { gitIn } from "../workspace/git.ts";
import { commitTree, mergeTrees } from "../workspace/merge.ts";
import { checkCommit } from "./check.ts";
import type { StepContext, StepOptions } from "./context.ts";
import { messageOf, runSetup } from "./files.ts";

/** The repository that holds a run's branch, and the branch's tip. */
export function branchOf({ folder, supervisor }: StepContext, { run: { origin }, snapshot }: RunState) {
  if (!origin || !snapshot?.commit) throw new Error("A run without git has no branch");
  const git = gitIn(folder, { ...supervisor.env, GIT_DIR: origin.git_dir });
  return { git, origin, tip: { tree: snapshot.tree, commit: snapshot.commit } };
}

/** Tries a task's work on the branch, and commits it there only if the checks allow. */
export async function merge(context: StepContext, state: RunState, task: number, options: StepOptions): Promise<Fact> {
  const fact = await tryMerge(context, state, task, options);
  const isLast = !currentTasks(state).some((other) => other !== task && draftOf(state, other).is_new);
  if (isLast && (fact.type === "merged" || state.merged?.length)) {
    // The merged work may need new packages. A failure here shows in the checks that follow, and a stop must not
    // lose the merge.
    await runSetup(context, state, options).catch(() => {});
  }
  return fact;
}

async function tryMerge(context: StepContext, state: RunState, task: number, options: StepOptions): Promise<Fact> {
  const { git, tip } = branchOf(context, state);
  const { commit = tip.commit } = draftOf(state, task);
  const refusal = { type: "not_merged" as const, task, results: [], conflicts: [], reverted: [] };
  const { tree, conflicts } = await mergeTrees(git, tip.commit, commit);
  if (!tree) throw new Error(`git cannot merge ${commit}, the work on task ${task + 1}`);
  if (conflicts.length > 0) return { ...refusal, conflicts };
  if (!isCandidate(state, task, tree === tip.tree)) return refusal;

  const message = messageOf(state, `Task ${task + 1}: ${headline(state.run.loop.tasks[task]?.task ?? "")}`);
  const trial = { ...state, snapshot: { tree, commit: await commitTree(git, tree, [tip.commit], message) } };
  // This task's agent has not seen the work that was merged earlier in the round.
  const checks = checksFor(state, [...(state.merged ?? []), task]);
  const { reverted, ...checked } = await checkCommit(context, trial, { step: "check", checks }, options);
  const results = countedResults(state, checked.results);
  if (reverted.length > 0 || !canMerge(state, task, results)) return { ...refusal, results, reverted };

  await context.workspace.discard(tip);
  await context.workspace.checkOut(tree);
  const snapshot = await context.workspace.save(tip, message);
  return { type: "merged", task, results, snapshot };
}

/** Sets a stuck task aside. Its unfinished work is taken off the branch, so that later tasks do not build on it. */
export async function setAside(context: StepContext, state: RunState, task: number, reason: string): Promise<Fact> {
  const { tip } = branchOf(context, state);
  const fact = { type: "set_aside" as const, task, reason, snapshot: tip };
  if (state.run.loop.parallel) return { ...fact, commit: draftOf(state, task).commit };
  const { tree } = state.task_start ?? tip;
  if (tree === tip.tree) return fact;
  await context.workspace.checkOut(tree);
  const snapshot = await context.workspace.save(tip, messageOf(state, `Set task ${task + 1} aside`));
  return { ...fact, commit: tip.commit, snapshot };
}

/** Deletes the branches of the parallel tasks that are done. */
export async function dropTaskBranches(context: StepContext, state: RunState): Promise<void> {
  const { git, origin } = branchOf(context, state);
  const done = [...state.run.loop.tasks.keys()].filter((task) => taskStatus(state, task) === "done");
  const input = done.map((task) => `delete refs/heads/${taskBranch(origin.branch, task)}\n`).join("");
  await git(["update-ref", "--stdin"], { input });
}
