// Keeps a worker's copy of a run's files in step with the run, whichever worker had the steps before.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Bench, performStep, type Snapshot, type StepOptions } from "@toolrail/loop-runtime";
import { gitIn, readRecord, remove, writeWhole } from "@toolrail/loop-runtime/engine";
import type { Job } from "./protocol.ts";
import { ensureClone, exchange, originOf } from "./remote.ts";

export function workerFiles(bench: Bench, { state, first, route }: Job, options: StepOptions) {
  const { workspace, guard, folder } = bench;
  const origin = originOf(state.run);
  const git = gitIn(folder, { ...bench.supervisor.env, GIT_DIR: origin.git_dir });
  const remote = exchange(git, route.remote, state.run);
  // The commit that the worktree was made from or last saved as.
  const marker = join(folder, "held.json");
  const pointBranchAt = (commit = origin.base) => git(["update-ref", `refs/heads/${origin.branch}`, commit]);
  const index = { GIT_DIR: origin.git_dir, GIT_INDEX_FILE: join(folder, "index") };
  const stagedTree = () => gitIn(folder, index)(["write-tree"]).catch(() => undefined);

  /** Runs `prepare` for its worktree and setup alone: nothing is committed, and only `first` says what is protected. */
  async function layOut(snapshot: Snapshot, isFirst: boolean): Promise<void> {
    const quiet: Bench = {
      ...bench,
      workspace: { ...workspace, save: async () => snapshot },
      guard: isFirst ? guard : { ...guard, record: async () => ({ files: 0, unmatched: [] }) },
    };
    const event = await performStep(quiet, { ...state, snapshot }, { step: "prepare" }, options);
    options.signal.throwIfAborted();
    if (event.type === "failed") throw new Error(event.reason);
    await workspace.discard(snapshot);
  }

  async function rebuild(): Promise<void> {
    const isNew = !existsSync(marker);
    remove(marker);
    await ensureClone(folder, origin);
    await remote.receive();
    await pointBranchAt(state.snapshot?.commit);
    if (!state.snapshot || !first) return;
    if (isNew) await layOut(first, true);
    if (!isNew || state.snapshot.commit !== first.commit) await layOut(state.snapshot, false);
    writeWhole(marker, JSON.stringify(state.snapshot.commit));
  }

  return {
    remote,
    async catchUp(): Promise<void> {
      const { snapshot, unsaved } = state;
      if (!snapshot || readRecord(marker) !== snapshot.commit || !existsSync(workspace.root)) return rebuild();
      if (unsaved) return;
      // An attempt that was cut off here may have left changes, which the run has gone on without.
      // `discard` does not see those that a save had already staged.
      if ((await stagedTree()) !== snapshot.tree) return rebuild();
      await workspace.discard(snapshot);
    },
    async handOn({ commit = origin.base }: Snapshot): Promise<void> {
      if (commit !== (state.snapshot?.commit ?? origin.base)) await remote.pass(commit);
      writeWhole(marker, JSON.stringify(commit));
    },
  };
}
