// Protected files are compared on disk with copies kept outside the worktree. Git is not asked, so ignore rules,
// index flags and filters hide nothing.

import { existsSync, realpathSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { writeWhole } from "@toolrail/schema-core/files";
import type { Run } from "../rules/loop.ts";
import {
  copy,
  fingerprinter,
  foldersAbove,
  isWithin,
  readRecord,
  readText,
  remove,
  setAside,
  tryLstat,
} from "./files.ts";
import { matcherOf, protectionOf } from "./protection.ts";
import { hasSameSettings, isPythonConfig } from "./test-settings.ts";
import { isWeakening } from "./weakening.ts";
import type { Workspace } from "./workspace.ts";

type Baseline = {
  /** Each protected file's hash. */
  prints: [string, string][];
  /** The files that were there at the start, in places where none may be added. */
  present: string[];
  /** The files of which only the test settings are protected. A run of version 1 has one `manifest` instead. */
  shared?: string[];
  manifest?: string;
  /** The patterns of the test runners' files. */
  runner_files?: string[];
};

export type Guard = ReturnType<typeof createGuard>;

export function createGuard(run: Run, workspace: Workspace, folder: string) {
  const { root } = workspace;
  const [originals, baselineFile] = [join(folder, "protected"), join(folder, "protected.json")];
  const prefix = run.origin?.prefix ?? "";
  const protection = protectionOf(run.loop);
  const fingerprint = fingerprinter();
  const asWritten = (path: string) => (prefix ? posix.relative(`/${prefix}`, `/${path}`) : path);
  let baseline = readRecord<Baseline>(baselineFile) ?? { prints: [], present: [] };

  const placeOf = (file: string) => posix.join(prefix, relative(run.directory, file));
  const isShared = (path: string) => baseline.shared?.includes(path) ?? path === baseline.manifest;
  const settingsAt = (top: string, path: string) => protection.settingsIn(path, readText(join(top, path)));

  function withOwnFilesAndLinks(chosen: string[], all: string[]): string[] {
    const own = [run.loop.file, run.loop.task_file ?? run.loop.file].map(placeOf);
    const kept = [...chosen, ...own.filter((path) => !path.startsWith("../"))];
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
    return (
      isShared(path) &&
      !now?.startsWith("link") &&
      hasSameSettings(path, settingsAt(originals, path), settingsAt(root, path))
    );
  }

  return {
    /** Records the current protected files as the baseline. */
    async record(): Promise<{ files: number; unmatched: string[] }> {
      const all = await workspace.list();
      const written = all.map(asWritten);
      const { kept, runnerFiles } = protection.choose(written, (path) => readText(join(root, prefix, path)));
      const chosen = new Set(
        withOwnFilesAndLinks(
          kept.map((path) => posix.join(prefix, path)),
          all,
        ),
      );
      const shared = all.filter((path) => !chosen.has(path) && protection.isShared(asWritten(path)));
      const prints = [...chosen, ...shared].flatMap((file): [string, string][] => {
        const hash = fingerprint(join(root, file));
        return hash ? [[file, hash]] : [];
      });
      remove(originals);
      for (const [file] of prints) copy(join(root, file), join(originals, file));
      const isClosed = protection.closedBy(runnerFiles);
      const present = all.filter((file) => isClosed(asWritten(file)) || isPythonConfig(file));
      baseline = { prints, present, shared, runner_files: runnerFiles };
      writeWhole(baselineFile, JSON.stringify(baseline));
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

    /** Whether the edit that `restore` reverted under `label` would have weakened the checks. */
    wasWeakened(path: string, label: string): boolean {
      // The tasks were read at the start, so no edit to their file changes anything.
      if (run.loop.task_file && path === placeOf(run.loop.task_file)) return false;
      const aside = join(folder, "set-aside", label);
      if (isShared(path)) return isWeakening(settingsAt(originals, path), settingsAt(aside, path));
      const edited = tryLstat(join(aside, posix.dirname(path)))?.isDirectory()
        ? readText(join(aside, path))
        : undefined;
      return edited === undefined || isWeakening(readText(join(originals, path)) ?? "", edited);
    },

    /** The texts of the protected files, as they were at the start. */
    readOriginals: () =>
      baseline.prints.flatMap(([path]) => (!isShared(path) && readText(join(originals, path))) || []),

    /** Takes out new files that could shadow or configure a test. */
    async removeAdditions(label: string): Promise<string[]> {
      const present = new Set(baseline.present);
      const parents = new Set(baseline.present.flatMap(foldersAbove));
      const isClosed = protection.closedBy(baseline.runner_files ?? []);
      const configuresPytest = (path: string) =>
        baseline.shared && isPythonConfig(path) && protection.isShared(asWritten(path)) && settingsAt(root, path);
      const added = (await workspace.list()).filter(
        (path) =>
          !isWithin(present, path) && !parents.has(path) && (isClosed(asWritten(path)) || configuresPytest(path)),
      );
      for (const path of added) setAside(join(root, path), join(folder, "set-aside", label, path));
      return added;
    },
  };
}
