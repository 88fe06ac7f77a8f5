import { join } from "node:path";
import { type Database, deleteDatabase, isCorruption, openDatabase } from "@toolrail/sqlite";
import { prepareQueries, type Queries } from "./queries.ts";
import { statOf } from "./stamp.ts";
import { FORMAT, TABLES } from "./tables.ts";

export type Connection = { database: Database; queries: Queries };

/** The index's database, opened on first use, and made anew if it is damaged or deleted. */
export function connect(cacheFolder: string) {
  const file = join(cacheFolder, `index-${FORMAT}.db`);
  let current: (Connection & { inode: number | undefined }) | undefined;

  const close = () => {
    current?.database.close();
    current = undefined;
  };
  const open = () => {
    const database = openDatabase(file, { migrations: [TABLES], durable: false });
    return { database, queries: prepareQueries(database), inode: statOf(file)?.ino };
  };

  return {
    close,
    /** Lets go of a file that has been deleted or replaced, so that processes share one index again. */
    followFile() {
      if (current && current.inode !== statOf(file)?.ino) close();
    },
    /** Runs `work`, and if it meets damage, runs it once more on an empty index. */
    async use<Result>(work: (connection: Connection) => Result | Promise<Result>): Promise<Result> {
      const attempt = () => {
        current ??= open();
        return work(current);
      };
      try {
        return await attempt();
      } catch (error) {
        // Damage inside a row gets past SQLite, and shows when its JSON is parsed.
        if (!isCorruption(error) && !(error instanceof SyntaxError)) throw error;
        close();
        deleteDatabase(file);
        return attempt();
      }
    },
  };
}
