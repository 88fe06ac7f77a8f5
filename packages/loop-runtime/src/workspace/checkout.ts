// The user's own checkout, which is only ever read.
import { join, relative } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import type { Loop, Origin } from "../rules/loop.ts";
import { some } from "../rules/text.ts";
import { entriesOf, type Git, gitIn } from "./git.ts";

type Found = { origin?: Origin; warnings: string[] };

/** Where a run started in `directory` will branch from, and what its worktree will lack. */
export async function inspectCheckout(loop: Loop, directory: string, runId: string): Promise<Found> {
  const git = gitIn(directory);
  const place = loop.git === false ? undefined : await locate(git, loop, directory);
  if (!place) return { warnings: [`Running without git, in ${directory} itself: nothing is committed`] };

  const base = await git(["rev-parse", "--quiet", "--verify", "HEAD^{commit}"], { accept: [1] });
  if (!base) {
    throw new ToolrailError(
      "NO_COMMIT",
      "This repository has no commit to branch from",
      "Commit once, then run again.",
    );
  }
  const base_branch = (await git(["branch", "--show-current"])) || undefined;
  const name = loop.name.replace(/[^\w-]+/g, "-").slice(0, 40);
  const { top, ...location } = place;
  const origin = { ...location, base, base_branch, branch: `toolrail/${name}/${runId}` };

  const copied = new Set((await filesToCopy(loop, directory)).map((file) => join(directory, file)));
  const status = await git(["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal"]);
  const lacking = entriesOf(status)
    .map((entry) => entry.slice(3))
    .filter((file) => ![loop.file, loop.task_file].includes(join(top, file)) && !copied.has(join(top, file)))
    .map((file) => relative(directory, join(top, file)) || ".");
  const warning = `The run starts from the last commit, so it lacks your uncommitted changes to: ${some(lacking, 20)}`;
  return { origin, warnings: lacking.length > 0 ? [warning] : [] };
}

async function locate(git: Git, loop: Loop, directory: string) {
  try {
    const where = ["--path-format=absolute", "--git-common-dir", "--show-toplevel", "--show-prefix"];
    const [git_dir = "", top = "", prefix = ""] = (await git(["rev-parse", ...where])).split("\n");
    return { git_dir, top, prefix };
  } catch (error) {
    const isAboutApi = [loop, ...loop.tasks].some(({ checks }) => checks.some((check) => "call" in check));
    if (!/not a git repository|ENOENT/.test((error as Error).message)) throw error;
    if (isAboutApi && loop.git === undefined && !loop.parallel) return undefined;
    throw new ToolrailError(
      "NOT_A_REPOSITORY",
      `${directory} is not in a git repository, or git is not installed`,
      "Run the loop in a repository. To let the agent work in this folder itself, with no commits, set git: false.",
    );
  }
}

/** The untracked files that `copy` names, relative to `directory`. A pattern that names none is refused. */
export async function filesToCopy(loop: Loop, directory: string): Promise<string[]> {
  const files: string[] = [];
  for (const pattern of loop.copy) {
    const found = entriesOf(await gitIn(directory)(["ls-files", "-z", "--others", "--", `:(glob)${pattern}`]));
    if (found.length === 0) {
      throw new ToolrailError(
        "NOTHING_TO_COPY",
        `copy names ${pattern}, and no ignored or untracked file in ${directory} matches it`,
        "Create the file, or take it out of copy. Committed files are in the worktree already.",
      );
    }
    for (const file of found) files.push(file);
  }
  return files;
}
