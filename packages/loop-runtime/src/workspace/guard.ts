// Protected files are compared on disk with copies kept outside the worktree. Git is not asked, so ignore rules,
// index flags and filters hide nothing.

import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { writeWhole } from "@toolrail/schema-core/files";
import type { Run } from "../rules/loop.ts";
import { copy, fingerprinter, foldersAbove, isWithin, readRecord, remove, setAside, tryLstat } from "./files.ts";
import { hasSameScripts, matcherOf, protectionOf } from "./protection.ts";
import type { Workspace } from "./workspace.ts";

/**
 * `prints` holds each file's hash, `present` lists the files under `protect`'s patterns, and `manifest` is a
 * package.json of which only the scripts are protected.
 */
type Baseline = { prints: [string, string][]; present: string[]; manifest?: string };

export type Guard = ReturnType<typeof createGuard>;

export function createGuard(run: Run, workspace: Workspace, folder: string) {
  const { root } = workspace;
  const [originals, baselineFile] = [join(folder, "protected"), join(folder, "protected.json")];
  const prefix = run.origin?.prefix ?? "";
  const protection = protectionOf(run.loop);
  const fingerprint = fingerprinter();
  const asWritten = (path: string) => (prefix ? posix.relative(`/${prefix}`, `/${path}`) : path);
  let baseline = readRecord<Baseline>(baselineFile) ?? { prints: [], present: [] };

  function choose(all: string[]): string[] {
    const own = [run.loop.file, run.loop.task_file ?? run.loop.file].map((file) => relative(run.directory, file));
    const kept = [
      ...all.filter((path) => protection.isKept(asWritten(path))),
      ...own.map((file) => posix.join(prefix, file)).filter((path) => !path.startsWith("../")),
    ];
    // A protected symbolic link's target must be protected too.
    const links = kept
      .map((path) => join(root, path))
      .filter((path) => tryLstat(path)?.isSymbolicLink() && existsSync(path));
    const targets = links.map((link) => relative(root, realpathSync(link)));
    const linked = new Set(targets.flatMap((target) => [target, `${target}/`]));
    return [...new Set([...kept, ...all.filter((path) => isWithin(linked, path))])];
  }

  /**
   * Finds a parent folder of `path` that has been replaced by a link or a file. Nothing may be read or written through
   * it.
   */
  const replacedFolder = (path: string, isFolder: Map<string, boolean>) =>
    foldersAbove(path)
      .map((above) => above.slice(0, -1))
      .find((above) => {
        if (!isFolder.has(above)) isFolder.set(above, tryLstat(join(root, above))?.isDirectory() ?? true);
        return !isFolder.get(above);
      });

  function isIntact(path: string, hash: string): boolean {
    const now = fingerprint(join(root, path));
    if (now === hash) return true;
    if (path !== baseline.manifest || !now?.startsWith("file")) return false;
    return hasSameScripts(readFileSync(join(originals, path), "utf8"), readFileSync(join(root, path), "utf8"));
  }

  return {
    /** Records the current protected files as the baseline. */
    async record(): Promise<{ files: number; unmatched: string[] }> {
      const all = await workspace.list();
      const chosen = choose(all);
      const path = `${prefix}package.json`;
      const manifest = protection.keepsScripts && !chosen.includes(path) ? path : undefined;
      const prints = [...chosen, ...(manifest ? [manifest] : [])].flatMap((file): [string, string][] => {
        const hash = fingerprint(join(root, file));
        return hash ? [[file, hash]] : [];
      });
      remove(originals);
      for (const [file] of prints) copy(join(root, file), join(originals, file));
      baseline = { prints, manifest, present: all.filter((file) => protection.isClosed(asWritten(file))) };
      writeWhole(baselineFile, JSON.stringify(baseline));
      const written = all.map(asWritten);
      return { files: prints.length, unmatched: protection.listed.filter((one) => !written.some(matcherOf([one]))) };
    },

    /** Puts back what was edited or deleted, keeping the changed versions under `label`. Returns their paths. */
    restore(label: string): string[] {
      const aside = join(folder, "set-aside", label);
      const isFolder = new Map<string, boolean>();
      const changed = baseline.prints
        .filter(([path, hash]) => replacedFolder(path, isFolder) || !isIntact(path, hash))
        .map(([path]) => path);
      // Record the changed paths before restoring them, so that a crash cannot hide the changes.
      const found = [...new Set([...(readRecord<string[]>(`${aside}.json`) ?? []), ...changed])];
      if (changed.length > 0) writeWhole(`${aside}.json`, JSON.stringify(found));
      for (const path of changed) {
        const inTheWay = replacedFolder(path, new Map()) ?? path;
        setAside(join(root, inTheWay), join(aside, inTheWay));
        copy(join(originals, path), join(root, path));
      }
      return found;
    },

    /** Takes out what was added under a listed pattern, where it could shadow or configure a test. */
    removeAdditions(paths: string[], label: string): string[] {
      const present = new Set(baseline.present);
      const parents = new Set(baseline.present.flatMap(foldersAbove));
      const added = paths.filter(
        (path) => protection.isClosed(asWritten(path)) && !isWithin(present, path) && !parents.has(path),
      );
      for (const path of added) setAside(join(root, path), join(folder, "set-aside", label, path));
      return added;
    },
  };
}
