import { existsSync, mkdirSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { writeWhole } from "@toolrail/schema-core/files";
import type { Origin, Run } from "../rules/loop.ts";
import { agentRepository } from "./agent-repository.ts";
import { runBranch } from "./branch.ts";
import { filesToCopy } from "./checkout.ts";
import { copy, foldersAbove, isBehindLink, isWithin, readRecord, remove, setAside, tryLstat } from "./files.ts";
import { diffCommits, entriesOf, gitIn } from "./git.ts";
import type { Workspace } from "./workspace.ts";

const MAX_DIFF = 100_000;

/**
 * A worktree in the run's folder. The runner reads it through an index of its own and commits straight to the user's
 * repository, so nothing that the agent does with git changes what is saved.
 */
export function worktree(run: Run, origin: Origin, folder: string, env: NodeJS.ProcessEnv): Workspace {
  const [root, index, localFile] = [join(folder, "worktree"), join(folder, "index"), join(folder, "local.json")];
  const directory = resolve(root, origin.prefix);
  const repository = gitIn(folder, { ...env, GIT_DIR: origin.git_dir, GIT_INDEX_FILE: index });
  const git = gitIn(root, { ...env, GIT_DIR: origin.git_dir, GIT_WORK_TREE: root, GIT_INDEX_FILE: index });
  const agents = agentRepository(origin, folder, root);
  const branch = runBranch(origin, folder, repository);
  /** Copied or ignored at the start, and so never committed or cleaned away. */
  let local = new Set(readRecord<string[]>(localFile));
  let submodules: string[] | undefined;

  const listed = async (...which: string[]) => {
    mkdirSync(directory, { recursive: true });
    remove(`${index}.lock`);
    return entriesOf(await git(["ls-files", "-z", "--exclude-standard", ...which]));
  };
  const isNew = (path: string) => !isWithin(local, path);

  async function ignored(): Promise<string[]> {
    const paths = await listed("--others", "--ignored", "--directory");
    // Git also lists a folder that merely holds only ignored files. A file added there is not ignored.
    const holders = new Set(paths.flatMap(foldersAbove));
    return paths.filter((path) => !holders.has(path));
  }

  const newIgnored = async () => (await ignored()).filter(isNew);

  async function stage(): Promise<string> {
    let untracked = await listed("--others");
    // A virtual environment links to this machine's Python. From 3.13 on, Python has git ignore it in the same way.
    const rules = untracked
      .filter((path) => path.endsWith("/pyvenv.cfg"))
      .map((path) => join(root, posix.dirname(path), ".gitignore"))
      .filter((file) => !tryLstat(file));
    for (const file of rules) writeWhole(file, "*\n");
    if (rules.length > 0) untracked = await listed("--others");
    // Of a repository made inside this one, git would record only a pointer.
    const nested = untracked.filter((path) => path.endsWith("/") && isNew(path));
    for (const path of nested) setAside(join(root, path, ".git"), join(folder, "set-aside", "nested", path, ".git"));
    // `git add` would run git inside a submodule, under a config that the agent can write. `update-index` does not.
    submodules ??= entriesOf(await git(["ls-files", "-z", "--stage"]))
      .filter((entry) => entry.startsWith("160000"))
      .map((entry) => entry.slice(entry.indexOf("\t") + 1));
    const present = submodules.filter((path) => tryLstat(join(root, path, ".git")));
    if (present.length > 0) await git(["update-index", "--add", "--", ...present]);
    const held = [...untracked.filter((path) => !isNew(path)), ...present].map((path) => `:(exclude,literal)${path}`);
    await git(["add", "--all", "--pathspec-from-file=-", "--pathspec-file-nul"], { input: [".", ...held].join("\0") });
    return git(["write-tree"]);
  }

  return {
    root,
    directory,

    async create(from) {
      const commit = from?.commit ?? origin.base;
      for (const path of [root, index, `${index}.lock`]) remove(path);
      mkdirSync(directory, { recursive: true, mode: 0o700 });
      await agents.create(repository);
      await git(["read-tree", "-u", "--reset", commit]);
      agents.reset(commit, index);
      const copies = await filesToCopy(run.loop, run.directory);
      // The branch may hold a link that the agent made.
      const placed = copies.filter((file) => !isBehindLink(root, posix.join(origin.prefix, file)));
      for (const file of placed) copy(join(run.directory, file), join(directory, file));
      local = new Set(copies.map((file) => posix.join(origin.prefix, file)));
    },

    async seal() {
      local = new Set([...local, ...(await ignored())]);
      writeWhole(localFile, JSON.stringify([...local]));
    },

    list: async () => (await Promise.all([listed("--cached", "--others"), ignored()])).flat(),

    newIgnored,

    checkOut: async (tree) => void (await git(["read-tree", "-u", "--reset", tree])),

    async save(previous, message) {
      const parent = previous?.commit ?? origin.base;
      const parentTree = previous?.tree ?? (await repository(["rev-parse", `${parent}^{tree}`]));
      const [tree, subjects] = await Promise.all([stage(), agents.subjectsSince(parent)]);
      const body = subjects && `\nThe agent's own commits:\n${subjects}\n`;
      const commit = await branch.commit(tree, { commit: parent, tree: parentTree }, `${message}\n${body}`);
      agents.reset(commit, index);
      return { tree, commit };
    },

    async discard({ commit = origin.base }, keepIn) {
      const changed = (await listed("--modified", "--others")).filter(isNew);
      if (changed.length > 0) {
        const own = changed.filter((path) => !isBehindLink(root, path));
        if (keepIn) for (const path of own) setAside(join(root, path), join(keepIn, path));
        await git(["read-tree", "-u", "--reset", commit]);
        for (const path of (await listed("--others")).filter(isNew)) remove(join(root, path));
      }
      agents.reset(commit, index);
      return changed.length > 0;
    },

    diff: ({ commit = origin.base }, max = MAX_DIFF) => diffCommits(repository, origin.base, commit, max),

    async review({ commit = origin.base }) {
      return { ...(await branch.review(commit)), not_on_branch: (await newIgnored()).slice(0, 100) };
    },

    async remove() {
      if (!existsSync(root)) return;
      const keepIn = join(folder, "set-aside", "ignored");
      for (const path of await newIgnored()) setAside(resolve(root, path), resolve(keepIn, path));
      remove(root);
    },
  };
}
