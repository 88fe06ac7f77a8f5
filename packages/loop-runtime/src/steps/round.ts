import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { toFailure } from "@toolrail/error-shape";
import { writeWhole } from "@toolrail/schema-core/files";
import { advance } from "../rules/advance.ts";
import { UNITS } from "../rules/budget.ts";
import type { Attempt, Fact, RoundStep, Snapshot, TaskIteration, Usage } from "../rules/events.ts";
import { draftOf, taskState } from "../rules/rounds.ts";
import type { RunState } from "../rules/state.ts";
import { taskBranch } from "../rules/tasks.ts";
import { readRecord, remove } from "../workspace/files.ts";
import { createGuard } from "../workspace/guard.ts";
import { commitTree, mergeTrees } from "../workspace/merge.ts";
import { worktree } from "../workspace/worktree.ts";
import type { StepContext, StepOptions } from "./context.ts";
import { messageOf, runSetup, save } from "./files.ts";
import { branchOf } from "./merge.ts";
import { work } from "./work.ts";

type TaskStep = RoundStep["work"][number];

/** Runs one iteration on each of the round's tasks at once, and commits each to the task's own branch. */
export async function round(
  context: StepContext,
  state: RunState,
  step: RoundStep,
  options: StepOptions,
): Promise<Fact> {
  const usages: Usage[] = [];
  const running = step.work.map((one, index) => {
    const onProgress: StepOptions["onProgress"] = ({ activity, usage, output }) => {
      if (usage) usages[index] = usage;
      const named = (text?: string) => text && `Task ${one.task + 1}: ${text}`;
      options.onProgress({ activity: named(activity), output: named(output), usage: sum(usages) });
    };
    const counters = { open: one, attempts: state.attempts + index, iterations: one.iteration - 1 };
    return iterate(context, { ...taskState(state, one.task), ...counters }, one, { ...options, onProgress });
  });
  const iterations = await Promise.all(running);
  for (const { task, commit } of iterations) if (commit) remove(taskFolder(context, task));
  return { type: "round_worked", iterations };
}

function sum(usages: Usage[]): Usage {
  const total: Usage = {};
  for (const unit of UNITS) {
    const amounts = usages.flatMap((usage) => usage[unit] ?? []);
    if (amounts.length > 0) total[unit] = amounts.reduce((one, other) => one + other);
  }
  return total;
}

const taskFolder = ({ folder }: StepContext, task: number) => join(folder, "tasks", `${task + 1}`);

/** It does not throw, so that a failure in one task cannot hide what the others did and spent. */
async function iterate(
  parent: StepContext,
  state: RunState,
  step: TaskStep,
  options: StepOptions,
): Promise<TaskIteration> {
  const { task } = step;
  const supervisor = parent.supervisor.fork();
  let usage: Usage = {};
  try {
    const { origin } = branchOf(parent, state);
    const own = { ...origin, branch: taskBranch(origin.branch, task) };
    const workspace = worktree(state.run, own, taskFolder(parent, task), supervisor.env);
    const context = { ...parent, workspace, supervisor, guard: createGuard(state.run, workspace, parent.folder) };
    const before = { ...state, snapshot: await checkOutTask(context, state, options) };
    const worked = await work(context, before, step, options);
    usage = worked.attempt.usage;
    const saved = await save(context, advance(before, { ...worked, at: Date.now(), ms: 0 }), "work");
    const { snapshot, reverted, undone = [], removed } = saved;
    const files = {
      commit: snapshot.commit,
      changed: snapshot.tree !== before.snapshot.tree,
      reverted,
      undone,
      removed,
    };
    return { task, attempt: worked.attempt, notes: worked.notes, ...files };
  } catch (error) {
    const detail = parent.mask(`task ${task + 1}: ${toFailure(error).error.message}`);
    const attempt: Attempt = { ended: options.signal.aborted ? "interrupted" : "blocked", detail, usage };
    return { task, attempt, notes: state.notes, changed: false, reverted: [], undone: [], removed: [] };
  } finally {
    await supervisor.close();
  }
}

/**
 * Makes a task's worktree: the run's branch with the task's earlier work, unless the two conflict. A worktree that a
 * crash left behind is used again, with whatever its agent had done.
 */
async function checkOutTask(context: StepContext, state: RunState, options: StepOptions): Promise<Snapshot> {
  const { git, origin, tip } = branchOf(context, state);
  const earlier = draftOf(state, state.task).commit;
  const [folder, from] = [taskFolder(context, state.task), `${tip.commit} ${earlier}`];
  const record = join(folder, "start.json");
  const existing = readRecord<{ from: string; start: Snapshot }>(record);
  if (existing?.from === from) return existing.start;

  remove(record);
  const start = { ...tip };
  if (earlier) {
    const { tree, conflicts } = await mergeTrees(git, tip.commit, earlier);
    if (tree && conflicts.length === 0) start.tree = tree;
    const parents = [...new Set([earlier, tip.commit])];
    start.commit = await commitTree(git, start.tree, parents, messageOf(state, `Catch up with ${origin.branch}`));
  }
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  await context.workspace.create(start);
  await git(["update-ref", `refs/heads/${taskBranch(origin.branch, state.task)}`, start.commit]);
  const failure = await runSetup(context, state, options);
  // If the task's own work broke setup, its agent has been told so and must get to fix it.
  if (failure && start.tree === tip.tree) throw new Error(`The setup command ${failure.summary}\n${failure.output}`);
  await context.workspace.seal();
  writeWhole(record, JSON.stringify({ from, start }));
  return start;
}
