import { join } from "node:path";
import { execaSync } from "execa";

export const ROOT = join(import.meta.dirname, "../..");

export const workspaceBin = (name: string) => join(ROOT, "node_modules/.bin", name);

/** The files in git, or about to be, that match these pathspecs. Paths are from the root. */
export function filesMatching(...pathspecs: string[]): string[] {
  const list = (...flags: string[]) =>
    execaSync("git", ["ls-files", ...flags, "--", ...pathspecs], { cwd: ROOT, lines: true }).stdout;
  const deleted = new Set(list("--deleted"));
  return list("--cached", "--others", "--exclude-standard").filter((file) => !deleted.has(file));
}
