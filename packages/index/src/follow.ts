import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import type { Database } from "@toolrail/sqlite";
import { scanFolders } from "./scan.ts";
import { sourceRows } from "./sources.ts";
import { stampOf } from "./stamp.ts";
import { type Synced, type SyncOptions, sync } from "./sync.ts";
import { watchDirectories } from "./watch.ts";

/** Up to here, looking at every file takes about a millisecond, and is surer than any watch. */
const MAX_FILES_UNWATCHED = 100;
const RECHECK_MILLISECONDS = 5000;

/** Keeps an index in step with its folders. From its second use in a process, a large catalog is watched. */
export function followFolders() {
  const watcher = watchDirectories();
  let last: (Synced & { database: Database; state: string; time: number }) | undefined;

  /** Looks at every file. */
  async function recheck(database: Database, folders: readonly string[], options: SyncOptions): Promise<void> {
    const state = stateOf(database, folders);
    // Forgotten first, so that a sync that fails is tried again.
    last = undefined;
    last = { ...(await sync(database, folders, options)), database, state, time: performance.now() };
    // A change can bring in directories that are not watched yet.
    if (last.hasChanged) watcher.close();
  }

  return {
    recheck,
    /** Looks at the files unless the watch says that none has changed. */
    async catchUp(database: Database, folders: readonly string[], options: SyncOptions): Promise<void> {
      if (last && last.fileCount > MAX_FILES_UNWATCHED) {
        const isSame = last.database === database && last.state === stateOf(database, folders);
        if (isSame && (await watcher.isQuiet())) return;
        // Started before the look, so that no change falls between the two.
        watcher.start(directoriesOf(database, folders));
      }
      await recheck(database, folders, options);
    },
    /** Whether the watch has been trusted for long enough: on a network drive it reports nothing. */
    isOverdue: () => last !== undefined && performance.now() - last.time > RECHECK_MILLISECONDS,
    /** The folders that could not be read. */
    problems: () => last?.problems ?? [],
    close: watcher.close,
  };
}

/** What no watch reports: another list of folders, a folder made or replaced, another process's write to the index. */
function stateOf(database: Database, folders: readonly string[]): string {
  return `${folders} ${stampOf(folders)} ${database.pragma("data_version", { simple: true })}`;
}

/** The folders' directories, and those of every file that a source reads, at both ends of a link. */
function directoriesOf(database: Database, folders: readonly string[]): Set<string> {
  const files = new Set(sourceRows(database).flatMap(({ file, files }): string[] => [file, ...JSON.parse(files)]));
  const parents = [...files].flatMap((file) => [file, targetOf(file)]).map((file) => dirname(file));
  return new Set([...scanFolders(folders).directories, ...parents]);
}

function targetOf(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return file;
  }
}
