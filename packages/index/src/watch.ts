import { type FSWatcher, watch } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";

/** Tells whether anything in some directories has changed, at a cost that does not grow with their files. */
export function watchDirectories() {
  let watchers: FSWatcher[] = [];
  let isQuiet = false;
  const disturb = () => {
    isQuiet = false;
  };
  const close = () => {
    for (const watcher of watchers) watcher.close();
    watchers = [];
    disturb();
  };

  return {
    close,
    /** Starts afresh, since a directory may have been replaced. It is never quiet if the system refuses a watch. */
    start(directories: Iterable<string>): void {
      close();
      isQuiet = true;
      for (const directory of directories) {
        try {
          watchers.push(watch(directory, { persistent: false }, disturb).on("error", disturb));
        } catch (error) {
          if ((error as NodeJS.ErrnoException).code !== "ENOENT") disturb();
        }
      }
    },
    async isQuiet(): Promise<boolean> {
      // Two turns of the event loop always span a poll, which delivers the events for changes made before now.
      await nextTurn();
      await nextTurn();
      return isQuiet;
    },
  };
}
