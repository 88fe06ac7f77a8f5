import { type FSWatcher, watch } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";

/** Tells whether anything in some directories has changed, at a cost that does not grow with their files. */
export function watchDirectories() {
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
