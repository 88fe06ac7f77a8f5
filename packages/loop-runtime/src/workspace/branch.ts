// The run's branch is all that it adds to the user's repository.

import { join } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import { writeWhole } from "@toolrail/schema-core/files";
import type { Review } from "../rules/events.ts";
import type { Origin } from "../rules/loop.ts";
import { readRecord, remove } from "./files.ts";
import type { Git } from "./git.ts";
import { commitTree, mergeTrees } from "./merge.ts";

export function runBranch(origin: Origin, folder: string, git: Git) {
  const ref = `refs/heads/${origin.branch}`;
  // This is written before the branch moves, so that after a crash the runner can tell its own commit from a person's.
  const intent = join(folder, "publishing.json");

  async function readTip(): Promise<{ tip: string; checkedOut: string }> {
    const listed = await git(["for-each-ref", "--format=%(objectname)%00%(worktreepath)", ref]);
    const [tip = "", checkedOut = ""] = listed.split("\0");
    return { tip, checkedOut };
  }

  async function move(from: string, to: string): Promise<void> {
    writeWhole(intent, JSON.stringify([from, to]));
    // Only this run writes the branch, so a lock on it is a dead runner's.
    remove(join(origin.git_dir, `${ref}.lock`));
    await git(["update-ref", ref, to, from]);
  }

  return {
    /** Commits `tree` after `parent`, unless it is there already. Never overwrites what a person put on the branch. */
    async commit(tree: string, parent: { commit: string; tree: string }, message: string): Promise<string> {
      const { tip, checkedOut } = await readTip();
      const isAhead = tip !== "" && tip !== parent.commit;
      if (isAhead && !readRecord<string[]>(intent)?.includes(tip)) {
        const nextStep = `Start a new run from that branch, or move it back to ${parent.commit} and resume.`;
        throw new ToolrailError("BRANCH_MOVED", `Someone else has moved ${origin.branch}`, nextStep);
      }
      const last = isAhead ? { commit: tip, tree: await git(["rev-parse", `${tip}^{tree}`]) } : parent;
      const commit = tree === last.tree ? last.commit : await commitTree(git, tree, [last.commit], message);
      if (commit === tip) return commit;
      if (checkedOut) {
        const reason = `${origin.branch} is checked out in ${checkedOut}, which a commit would disturb`;
        throw new ToolrailError("BRANCH_IN_USE", reason, "Switch to another branch there, then resume.");
      }
      await move(tip, commit);
      return commit;
    },

    async review(commit: string): Promise<Omit<Review, "not_on_branch">> {
      if (!(await readTip()).tip) await move("", commit);
      const stat = ["diff", "--stat=100", "--stat-count=100", "--no-ext-diff", origin.base, commit, "--"];
      const diff_summary = await git(stat);
      if (!origin.base_branch) return { diff_summary, merge: "unknown", conflicts: [] };
      const { tree, conflicts } = await mergeTrees(git, `refs/heads/${origin.base_branch}`, commit);
      if (!tree) return { diff_summary, merge: "unknown", conflicts: [] };
      return { diff_summary, merge: conflicts.length > 0 ? "conflict" : "clean", conflicts };
    },
  };
}
