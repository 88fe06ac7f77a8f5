import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Run } from "../rules/loop.ts";
import { readText } from "../workspace/files.ts";
import { entriesOf, gitIn } from "../workspace/git.ts";

const NOT_FOUND = /can(not|'t) (find|open)|not found|no such file|ENOENT|failed to (resolve|load)/i;

/** Returns the ignored files and installed packages that `output` says are missing from the worktree in `directory`. */
export async function findMissingFiles(run: Run, directory: string, output: string): Promise<string[]> {
  const lines = output.split("\n").filter((line) => NOT_FOUND.test(line));
  const words = [...new Set(lines.flatMap((line) => line.replaceAll(directory, "").match(/[\w.@/-]+/g) ?? []))];
  if (words.length === 0) return [];
  // A worker on another machine does not have the user's checkout.
  const list = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const ignored = entriesOf(await gitIn(run.directory)(list).catch(() => "")).map((path) => path.replace(/\/$/, ""));
  const named = ignored.filter((path) => words.some((word) => `/${word}/`.includes(`/${path}/`)));

  const manifest = readText(join(directory, "package.json")) ?? "";
  const declared = manifest.match(/"(dev)?dependencies"\s*:\s*\{[^}]*/gi)?.join() ?? "";
  const isPackage = (word: string) =>
    declared.includes(`"${word}"`) ||
    (/^[@\w]/.test(word) && existsSync(join(run.directory, "node_modules/.bin", word)));
  const packages = words.some(isPackage) ? ["node_modules"] : [];
  return [...new Set([...named, ...packages])].filter((path) => !existsSync(join(directory, path))).slice(0, 20);
}
