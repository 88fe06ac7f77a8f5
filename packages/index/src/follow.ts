import { type FSWatcher, realpathSync, watch } from "node:fs";
import { dirname } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database } from "@toolrail/sqlite";
import { scanFolders } from "./scan.ts";
import { sourceRows } from "./sources.ts";
import { stampOf } from "./stamp.ts";
import { type Synced, type SyncOptions, sync } from "./sync.ts";

/** Up to this many files, checking every file takes about a millisecond, and is more reliable than watching. */
const MAX_FILES_UNWATCHED = 100;
const RECHECK_MILLISECONDS = 5000;

/** Keeps an index in sync with its folders. A large catalog is watched from its second use in a process. */
export function followFolders() {
  const watcher = watchDirectories();
  let last: (Synced & { database: Database; state: string; time: number }) | undefined;

  /** Checks every file for changes. */
  async function recheck(database: Database, folders: readonly string[], options: SyncOptions): Promise<void> {
    const state = readState(database, folders);
    // The last result is cleared first, so that a failed sync is tried again.
    last = undefined;
    last = { ...(await sync(database, folders, options)), database, state, time: performance.now() };
    // A change can bring in directories that are not watched yet.
    if (last.hasChanged) watcher.close();
  }

  return {
    recheck,
    /** Checks the files, unless the watcher reports that none has changed. */
    async catchUp(database: Database, folders: readonly string[], options: SyncOptions): Promise<void> {
      if (last && last.fileCount > MAX_FILES_UNWATCHED) {
        const isSame = last.database === database && last.state === readState(database, folders);
        if (isSame && (await watcher.isQuiet())) return;
        // The watcher starts before the check, so that no change is missed in between.
        watcher.start(findDirectories(database, folders));
      }
      await recheck(database, folders, options);
    },
    /** Whether a full check is due. The watcher alone is not enough, because on a network drive it reports nothing. */
    isOverdue: () => last !== undefined && performance.now() - last.time > RECHECK_MILLISECONDS,
    /** The folders that could not be read. */
    problems: () => last?.problems ?? [],
    close: watcher.close,
  };
}

/** Summarizes changes that the watcher misses: a new list of folders, a replaced folder, or another process's write. */
function readState(database: Database, folders: readonly string[]): string {
  return `${folders} ${stampOf(folders)} ${database.pragma("data_version", { simple: true })}`;
}

/** The folders' directories, and those of every file that a source reads, at both ends of a link. */
function findDirectories(database: Database, folders: readonly string[]): Set<string> {
  const files = new Set(sourceRows(database).flatMap(({ file, files }): string[] => [file, ...JSON.parse(files)]));
  const parents = [...files].flatMap((file) => [file, resolveLink(file)]).map((file) => dirname(file));
  return new Set([...scanFolders(folders).directories, ...parents]);
}

function resolveLink(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return file;
  }
}

/** Tells whether anything in some directories has changed, at a cost that does not grow with their files. */
function watchDirectories() {
  let watchers: FSWatcher[] = [];
  let isQuiet = false;
  const markChanged = () => {
    isQuiet = false;
  };
  const close = () => {
    for (const watcher of watchers) watcher.close();
    watchers = [];
    markChanged();
  };

  return {
    close,
    /**
     * Restarts all watchers, because a directory may have been replaced. If one cannot start, `isQuiet` stays false.
     */
    start(directories: Iterable<string>): void {
      close();
      isQuiet = true;
      for (const directory of directories) {
        try {
          watchers.push(watch(directory, { persistent: false }, markChanged).on("error", markChanged));
        } catch (error) {
          if ((error as NodeJS.ErrnoException).code !== "ENOENT") markChanged();
        }
      }
    },
    async isQuiet(): Promise<boolean> {
      // Two turns of the event loop always include a poll phase, which delivers the events for earlier changes.
      await nextTurn();
      await nextTurn();
      return isQuiet;
    },
  };
}
