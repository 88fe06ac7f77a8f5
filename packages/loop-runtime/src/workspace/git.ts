import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { ToolrailError } from "@toolrail/error-shape";

export const AUTHOR = { name: "Toolrail loop", email: "loop@toolrail.invalid" };

/** The runner's own commands run no hook, start nothing in the background and see every file. */
const SETTINGS = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.splitIndex=false",
  "core.sparseCheckout=false",
  "core.untrackedCache=false",
  "core.ignoreStat=false",
  "core.safecrlf=false",
  "core.quotePath=false",
  "core.fsync=committed,reference",
  "submodule.recurse=false",
  "log.showSignature=false",
  "color.ui=false",
].flatMap((setting) => ["-c", setting]);

const TIMEOUT_MS = 30 * 60_000;

/** Git sets these for its hooks. Inherited, they would aim any git command at the user's checkout. */
const LOCATING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|PREFIX|\w+_PATHSPECS)$/;

export const withoutGitLocation = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !LOCATING.test(name)));

/** `accept` lists the non-zero exit codes that are not errors. `max` limits the length of the output. */
type Options = { input?: string; accept?: number[]; max?: number };

/** Runs git and gives its output without the final newline. Throws `GIT_FAILED`. */
export type Git = (args: string[], options?: Options) => Promise<string>;

/** Returns a function that runs git in `cwd` with no hooks or prompts, and with the runner as the author. */
export function gitIn(cwd: string, variables: NodeJS.ProcessEnv = {}): Git {
  const env = {
    ...withoutGitLocation(process.env),
    GIT_AUTHOR_NAME: AUTHOR.name,
    GIT_AUTHOR_EMAIL: AUTHOR.email,
    GIT_COMMITTER_NAME: AUTHOR.name,
    GIT_COMMITTER_EMAIL: AUTHOR.email,
    GIT_OPTIONAL_LOCKS: "0",
    GIT_TERMINAL_PROMPT: "0",
    LC_ALL: "C",
    ...variables,
  };
  return async (args, { input, accept = [], max = Number.POSITIVE_INFINITY } = {}) => {
    // Detached, so that Ctrl-C reaches only the runner, which then saves the work.
    const child = spawn("git", [...SETTINGS, ...args], { cwd, env, detached: true });
    const timer = setTimeout(() => child.kill(), TIMEOUT_MS);
    child.stdin.on("error", () => {}).end(input);
    let output = "";
    child.stdout.setEncoding("utf8").on("data", (chunk) => {
      output += chunk;
      if (output.length > max) child.stdout.destroy();
    });
    const [[code], stderr] = await Promise.all([once(child, "close"), text(child.stderr)])
      .catch((error: Error) => [[undefined], error.message] as const)
      .finally(() => clearTimeout(timer));
    if (code === 0 || accept.includes(code) || output.length > max) return output.replace(/\n$/, "");
    const message = `git ${args[0]} failed: ${stderr.trim().slice(-1000)}`;
    throw new ToolrailError("GIT_FAILED", message, "Fix what git reports, then try again.");
  };
}

/** The entries of output made with `-z`. */
export const entriesOf = (output: string) => output.split("\0").filter(Boolean);

/** The changes between two commits as a patch, cut at `max` characters. */
export async function diffCommits(git: Git, from: string, to: string, max: number): Promise<string> {
  // Marking a file as binary in .gitattributes must not hide it.
  const show = ["diff", "--stat", "--patch", "--text", "--no-ext-diff", "--no-textconv", from, to, "--"];
  const diff = await git(show, { max });
  return diff.length > max ? `${diff.slice(0, max)}\n[cut here: read the files for the rest]` : diff;
}
