// A worktree shares its repository's config, hooks, branches and stash. So the agent's belongs to a repository of
// the run's own, which borrows the user's objects: git works there as usual, and reaches nothing of the user's.
// The files are those of gitrepository-layout(5).
import {
  appendFileSync,
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { Origin } from "../rules/loop.ts";
import { foldersAbove, remove, replaceFile, tryLstat } from "./files.ts";
import { AUTHOR, type Git, gitIn } from "./git.ts";

/** The repository of the worktree at `root`. */
export const repositoryOf = (root: string) => join(dirname(root), "repository");

export function agentRepository(origin: Origin, folder: string, root: string) {
  const repository = repositoryOf(root);
  const admin = join(repository, "worktrees", "run");
  const ref = join(repository, "refs/heads", origin.branch);
  const pointersTo = (commit: string): [file: string, line: string][] => [
    [ref, `${commit}\n`],
    [join(admin, "HEAD"), `ref: refs/heads/${origin.branch}\n`],
    [join(admin, "commondir"), "../..\n"],
    [join(admin, "gitdir"), `${join(root, ".git")}\n`],
    [join(root, ".git"), `gitdir: ${admin}\n`],
  ];

  return {
    async create(users: Git): Promise<void> {
      const format = origin.base.length === 64 ? "sha256" : "sha1";
      const init = ["init", "--quiet", "--bare", "--template=", `--object-format=${format}`, repository];
      remove(repository);
      await gitIn(folder, { GIT_DEFAULT_REF_FORMAT: "files" })(init);
      replaceFile(join(repository, "objects/info/alternates"), `${join(origin.git_dir, "objects")}\n`);
      const kinds = ["refs/heads", "refs/tags", "refs/remotes"];
      const refs = await users(["for-each-ref", "--format=%(objectname) %(refname)", ...kinds]);
      if (refs) replaceFile(join(repository, "packed-refs"), `${refs}\n`);
      appendFileSync(join(repository, "config"), `[user]\n\tname = ${AUTHOR.name}\n\temail = ${AUTHOR.email}\n`);
      for (const file of ["shallow", "info/exclude", "info/attributes"]) {
        const source = join(origin.git_dir, file);
        if (existsSync(source)) cpSync(source, join(repository, file), { dereference: true });
      }
    },

    /** Puts the agent on the run's branch at `commit`, whatever it had checked out, staged or begun to merge. */
    reset(commit: string, index: string): void {
      const pointers = pointersTo(commit);
      const kept = new Set(pointers.map(([file]) => file));
      // The agent can write here, and nothing may be written or deleted through a link that it made.
      const parents = [`refs/heads/${origin.branch}`, "worktrees/run/HEAD"].flatMap(foldersAbove);
      for (const path of parents.map((parent) => join(repository, parent.slice(0, -1)))) {
        if (!tryLstat(path)?.isDirectory()) remove(path);
      }
      mkdirSync(admin, { recursive: true });
      const state = readdirSync(admin).map((name) => join(admin, name));
      for (const path of [`${ref}.lock`, ...state]) if (!kept.has(path)) remove(path);
      for (const [file, line] of pointers) if (!holds(file, line)) replaceFile(file, line);
      copyFileSync(index, join(admin, "index"));
    },

    /** The subjects of the commits that the agent made after `commit`. */
    async subjectsSince(commit: string): Promise<string> {
      if (pointersTo(commit).every(([file, line]) => holds(file, line))) return "";
      // Another common folder would bring another config, which can name commands for git to run.
      if (!holds(join(admin, "commondir"), "../..\n") || !isRealPath(admin)) return "";
      const log = ["log", "--reverse", "--max-count=50", "--format=- %s", `${commit}..HEAD`, "--"];
      return gitIn(folder, { GIT_DIR: admin })(log, { accept: [128], max: 8000 });
    },
  };
}

const isRealPath = (path: string) => existsSync(path) && realpathSync(path) === path;

const holds = (file: string, text: string) => tryLstat(file)?.isFile() && readFileSync(file, "utf8") === text;
