import { entriesOf, type Git } from "./git.ts";

/** Merges two commits without touching any file or ref. There is no `tree` if git cannot merge them at all. */
export async function mergeTrees(
  git: Git,
  ours: string,
  theirs: string,
): Promise<{ tree?: string; conflicts: string[] }> {
  const merge = ["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs];
  const [tree, ...conflicts] = entriesOf(await git(merge, { accept: [1, 128, 129] }));
  return { tree, conflicts: conflicts.slice(0, 100) };
}

/** Makes a commit that no ref points to yet. */
export const commitTree = (git: Git, tree: string, parents: string[], message: string) =>
  git(["commit-tree", "--no-gpg-sign", ...parents.flatMap((parent) => ["-p", parent]), tree], { input: message });

/** Whether merging `work` would still change `base`. It is false after a squash or a rebase, or if `work` is gone. */
export async function isUnmerged(git: Git, base: string, work: string): Promise<boolean> {
  const { tree } = await mergeTrees(git, base, work);
  return tree !== undefined && tree !== (await git(["rev-parse", `${base}^{tree}`]));
}
