// Keeps a worker's copy of a run's files up to date, whichever worker ran the earlier steps.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { performStep, type StepContext, type StepOptions } from "@toolrail/loop-runtime";
import type { Snapshot } from "@toolrail/loop-runtime/decide";
import { gitIn } from "@toolrail/loop-runtime/engine";
import type { Job } from "./protocol.ts";
import { ensureClone, gitRemote, originOf } from "./remote.ts";

export function workerFiles(context: StepContext, { state, first, route }: Job, options: StepOptions) {
  const { workspace, guard, folder } = context;
  const origin = originOf(state.run);
  const git = gitIn(folder, { ...context.supervisor.env, GIT_DIR: origin.git_dir });
  const remote = gitRemote(git, route.remote, state.run);
  // The commit that the worktree was made from or last saved as.
  const marker = join(folder, "held.json");
  const hold = (commit?: string) => writeFileSync(marker, JSON.stringify(commit));
  const holds = (commit?: string) => existsSync(marker) && readFileSync(marker, "utf8") === JSON.stringify(commit);
  const pointBranchAt = (commit = origin.base) => git(["update-ref", `refs/heads/${origin.branch}`, commit]);
  const index = { GIT_DIR: origin.git_dir, GIT_INDEX_FILE: join(folder, "index"), GIT_WORK_TREE: workspace.root };
  const stagedTree = () => gitIn(folder, index)(["write-tree"]).catch(() => undefined);

  /** Runs `prepare` for its worktree and setup alone: nothing is committed, and only `first` says what is protected. */
  async function setUp(snapshot: Snapshot, isFirst: boolean): Promise<void> {
    const quiet: StepContext = {
      ...context,
      workspace: { ...workspace, save: async () => snapshot },
      guard: isFirst ? guard : { ...guard, record: async () => ({ files: 0, unmatched: [] }) },
    };
    const event = await performStep(quiet, { ...state, snapshot }, { step: "prepare" }, options);
    options.signal.throwIfAborted();
    if (event.type === "failed") throw new Error(event.reason);
    await workspace.discard(snapshot);
  }

  /**
   * Sets up the worktree at `snapshot`. If the agent's work has broken setup, it runs setup at `start` and applies the
   * work afterwards.
   */
  async function setUpWork(snapshot: Snapshot, start: Snapshot): Promise<void> {
    try {
      await setUp(snapshot, false);
    } catch (error) {
      if (options.signal.aborted || snapshot.commit === start.commit) throw error;
      await setUp(start, false);
      await gitIn(workspace.root, index)(["read-tree", "-u", "--reset", snapshot.tree]);
      await workspace.discard(snapshot);
    }
  }

  async function rebuild(): Promise<void> {
    const isNew = !existsSync(marker);
    rmSync(marker, { force: true });
    await ensureClone(folder, origin);
    await remote.receive();
    await pointBranchAt(state.snapshot?.commit);
    if (!state.snapshot || !first) return;
    if (isNew) await setUp(first, true);
    if (!isNew || state.snapshot.commit !== first.commit) await setUpWork(state.snapshot, first);
    hold(state.snapshot.commit);
  }

  return {
    remote,
    async sync(): Promise<void> {
      const { snapshot, unsaved } = state;
      if (!snapshot || !holds(snapshot.commit) || !existsSync(workspace.root)) return rebuild();
      if (unsaved) return;
      // An attempt that was cut off here may have left changes, which the run has gone on without.
      // `discard` does not see those that a save had already staged.
      if ((await stagedTree()) !== snapshot.tree) return rebuild();
      await workspace.discard(snapshot);
    },
    async pushSnapshot({ commit = origin.base }: Snapshot): Promise<void> {
      if (commit !== (state.snapshot?.commit ?? origin.base)) await remote.pass(commit);
      hold(commit);
    },
  };
}
