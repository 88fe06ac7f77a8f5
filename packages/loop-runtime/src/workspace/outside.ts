// What a branch refers to outside its repository. It would work on this machine only.
import { mkdirSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Origin } from "../rules/loop.ts";
import { isInside } from "../sandbox/paths.ts";
import { isBehindLink, readText, tryLstat } from "./files.ts";
import { entriesOf, gitIn } from "./git.ts";

/** An absolute path, which may be a `file:` URL, or one that starts with `..`. */
const PATH = /(?<=^|[\s"'`=(:,]|file:\/\/)(?:\.\.|\/[\w.@+-]+)(?:\/[\w.@+-]+)+/gm;
const CODE = [".js", ".cjs", ".mjs", ".ts", ".py", ".rb", ".sh", ".php", ".go", ".rs", ".tgz", ".whl"];
const PACKAGE_FILES = ["package.json", "pyproject.toml", "Cargo.toml", "go.mod"];

/** Lists the files that the branch adds, changes or deletes. */
export async function listChanges({ git_dir, base }: Origin, root: string, commit = base): Promise<string[]> {
  const list = ["diff-tree", "-r", "-z", "--name-only", "--no-renames", base, commit];
  return entriesOf(await gitIn(root, { GIT_DIR: git_dir })(list));
}

export const findOutsideLinks = (root: string, changed: string[]) =>
  changed.filter((path) => {
    const file = join(root, path);
    return tryLstat(file)?.isSymbolicLink() && !isInside(root, resolve(dirname(file), readlinkSync(file)));
  });

/** Whether code can be loaded from `path`: it is a module, with or without its extension, or a folder of them. */
function holdsCode(path: string): boolean {
  const isCode = (name: string) => CODE.some((extension) => name.endsWith(extension));
  const stats = tryLstat(path);
  if (!stats) return CODE.some((extension) => tryLstat(path + extension));
  if (!stats.isDirectory()) return isCode(path);
  try {
    const isPackage = (name: string) => PACKAGE_FILES.includes(name) || tryLstat(join(path, name, "__init__.py"));
    return readdirSync(path).some((name) => isCode(name) || isPackage(name));
  } catch {
    // The checks cannot read it either.
    return false;
  }
}

type Checkout = { origin: Origin; root: string; changed: string[] };

/**
 * In a checkout that is about to be discarded, points each new path to this machine's own code at an empty folder
 * beside the checkout. A branch that needs that code then fails its checks, as it would elsewhere, and one that only
 * mentions it, as in a log or a scratch script, does not. Returns the paths.
 */
export async function hideOutsideCode(
  { origin, root, changed }: Checkout,
  isPrivate: (path: string) => boolean,
): Promise<string[]> {
  const git = gitIn(root, { GIT_DIR: origin.git_dir });
  const isNew = new Map<string, boolean>();
  const hidden = new Set<string>();
  // A deleted file's folder may now be a link, and nothing may be written through it.
  for (const file of changed.filter((path) => !isBehindLink(root, path)).map((path) => join(root, path))) {
    const replacements = new Map<string, string>();
    for (const written of new Set(readText(file)?.match(PATH))) {
      const path = resolve(dirname(file), written);
      if (isInside(root, path) || !isPrivate(path) || !holdsCode(path)) continue;
      if (!isNew.has(written)) {
        const search = ["grep", "-hI", "--no-color", "--fixed-strings", "-e", written, origin.base];
        isNew.set(written, !(await git(search, { accept: [1] })).match(PATH)?.includes(written));
      }
      if (!isNew.get(written)) continue;
      const missing = join(dirname(root), "outside", path);
      mkdirSync(tryLstat(path)?.isDirectory() ? missing : dirname(missing), { recursive: true });
      replacements.set(written, Buffer.from(missing).toString("latin1"));
      hidden.add(path);
    }
    if (replacements.size === 0) continue;
    // Latin-1 keeps every other byte as it is, whatever the file's encoding.
    const text = readFileSync(file, "latin1").replace(PATH, (written) => replacements.get(written) ?? written);
    writeFileSync(file, text, "latin1");
  }
  return [...hidden];
}
