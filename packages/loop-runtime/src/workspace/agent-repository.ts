// A worktree shares its repository's config, hooks, branches and stash. So the agent's belongs to a repository of
// the run's own, which borrows the user's objects: git works there as usual, and reaches nothing of the user's.
// The files are those of gitrepository-layout(5).
import { appendFileSync, copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Origin } from "../rules/loop.ts";
import { remove, replaceFile, tryLstat } from "./files.ts";
import { AUTHOR, type Git, gitIn } from "./git.ts";

export function agentRepository(origin: Origin, folder: string, root: string) {
  const repository = join(folder, "repository");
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
      mkdirSync(admin, { recursive: true });
      const state = readdirSync(admin).map((name) => join(admin, name));
      for (const path of [`${ref}.lock`, ...state]) if (!kept.has(path)) remove(path);
      for (const [file, line] of pointers) if (!holds(file, line)) replaceFile(file, line);
      copyFileSync(index, join(admin, "index"));
    },

    /** The subjects of the commits that the agent made after `commit`. */
    async subjectsSince(commit: string): Promise<string> {
      if (pointersTo(commit).every(([file, line]) => holds(file, line))) return "";
      const log = ["log", "--reverse", "--max-count=50", "--format=- %s", `${commit}..HEAD`, "--"];
      return gitIn(folder, { GIT_DIR: admin })(log, { accept: [128], max: 8000 });
    },
  };
}

const holds = (file: string, text: string) => tryLstat(file)?.isFile() && readFileSync(file, "utf8") === text;
