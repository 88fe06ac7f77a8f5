import { execFileSync } from "node:child_process";

const SETTINGS = ["user.name=Test", "user.email=test@toolrail.invalid", "commit.gpgSign=false", "gc.auto=0"];

/** Runs git in `folder`, with an identity that it stores nowhere. */
export function git(folder: string, ...args: string[]): string {
  const all = [...SETTINGS.flatMap((setting) => ["-c", setting]), ...args];
  return execFileSync("git", all, { cwd: folder, encoding: "utf8", stdio: "pipe" }).trim();
}

/** Commits everything in `folder`, making it a repository first if need be. Returns the folder. */
export function commitAll(folder: string): string {
  git(folder, "init", "--quiet", "--initial-branch=main");
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--allow-empty", "--message=Add files");
  return folder;
}

/** The command lines of the running processes that have `text` in them. */
export function processesWith(text: string): string[] {
  const table = execFileSync("ps", ["-Aww", "-o", "stat=,args="], { encoding: "utf8", maxBuffer: 2 ** 26 });
  return table.split("\n").filter((row) => row.includes(text) && !row.trim().startsWith("Z"));
}
