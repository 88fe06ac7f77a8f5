// A run's commits travel through a git remote: under refs of their own between steps, and on its branch when it halts.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import type { Run } from "@toolrail/loop-runtime";
import { type Git, gitIn, type Origin, taskBranch } from "@toolrail/loop-runtime/engine";

export function originOf({ origin }: Pick<Run, "origin">): Origin {
  if (origin) return origin;
  const message = "A loop on Temporal needs git, since its work passes between workers as commits";
  throw new ToolrailError("NOT_A_REPOSITORY", message, "Run it in a repository, without git: false.");
}

/** The URL of the repository's remote of that name. */
export async function remoteUrl({ directory }: Run, name: string): Promise<string> {
  const url = await gitIn(directory)(["remote", "get-url", "--push", "--", name], { accept: [2] });
  if (!url) {
    const nextStep = `Add one that every worker can reach: git remote add ${name} URL`;
    throw new ToolrailError("NO_REMOTE", `The repository has no remote named ${name}`, nextStep);
  }
  if (/^https?:\/\/[^/]*@/i.test(url)) {
    const message = `The URL of ${name} holds a login, which Temporal's history would keep`;
    throw new ToolrailError("NO_REMOTE", message, "Take it out of the URL, and use a git credential helper.");
  }
  // A path may be relative, and workers start elsewhere.
  if (url.includes(":")) return url;
  return resolve(await gitIn(directory)(["rev-parse", "--show-toplevel"]), url);
}

/** Moves commits between `remote` and the repository in `git_dir`. */
export function gitRemote(git: Git, remote: string, { id, origin }: Pick<Run, "id" | "origin">) {
  const { branch, base_branch } = originOf({ origin });
  const [head, passed] = [`refs/heads/${branch}`, `refs/toolrail/${id}`];
  const push = (...specs: string[]) => git(["push", "--quiet", "--no-follow-tags", "--", remote, ...specs]);
  const fetch = (...specs: string[]) =>
    git(["fetch", "--quiet", "--no-tags", "--no-auto-gc", "--no-write-fetch-head", "--", remote, ...specs]);
  const tasks = `${head}-task-*`;
  const list = async (pattern: string) => (await git(["ls-remote", "--", remote, pattern])).match(/refs\/\S+/g) ?? [];
  return {
    /** Pushes a commit under a ref named after it, so that a worker whose lease has expired overwrites nothing. */
    pass: (commit: string) => push(`${commit}:${passed}/${commit}`),
    receive: () => fetch(`+${head}:${passed}-branch`, `+${tasks}:${passed}-task-*`, `+${passed}/*:${passed}/*`),
    /** Pushes the run's branch. It never forces, so that a person's commits on the branch are kept. */
    publish: (commit: string) => push(`${commit}:${head}`),
    /** Pushes the branches of the parallel tasks that are not merged, and deletes those of the rest. */
    async publishTasks(unmerged: { task: number; commit: string }[]) {
      const wanted = new Map(unmerged.map(({ task, commit }) => [taskBranch(head, task), commit]));
      const refs = new Set([...(await list(tasks)), ...wanted.keys()]);
      if (refs.size > 0) await push(...[...refs].map((ref) => `${wanted.get(ref) ?? ""}:${ref}`));
    },
    async dropPassed() {
      const refs = await list(`${passed}/*`);
      if (refs.length > 0) await push(...refs.map((ref) => `:${ref}`));
    },
    fetchBranch: () => fetch(`${head}:${head}`, `${tasks}:${tasks}`),
    /** Fetches the base branch. If the remote lacks it, the report says that the merge is unknown. */
    fetchBase: async () => base_branch && fetch(`+refs/heads/${base_branch}:refs/heads/${base_branch}`).catch(() => {}),
  };
}

/** Makes a worker's own repository for a run, unless it is there. */
export async function ensureClone(folder: string, { git_dir, base }: Origin): Promise<void> {
  if (existsSync(`${git_dir}/HEAD`)) return;
  const format = base.length === 64 ? "sha256" : "sha1";
  const own = ["--initial-branch=toolrail-unused", `--object-format=${format}`];
  await gitIn(folder)(["init", "--quiet", "--bare", "--template=", ...own, git_dir]);
}
