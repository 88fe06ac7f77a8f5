import type { Database } from "@toolrail/sqlite";
import type { Found } from "./scan.ts";
import { packedStampOf } from "./stamp.ts";

type Row = { listing: string; others: string; stamp: Buffer };

/**
 * A snapshot of all files' stats from the last sync that found no change. Comparing this one row is several times
 * faster than comparing a row for each file. Any change to the sources deletes it.
 */
export function openSnapshot(database: Database, found: Found[], revision = "") {
  const files = found.map(({ file }) => file);
  const listing = [revision, ...new Set(found.map(({ folder }) => folder)), "", ...files].join("\0");
  const stampWith = (others: string) => packedStampOf(files.concat(JSON.parse(others)));
  const readVersion = () => database.pragma("data_version", { simple: true });

  return {
    isCurrent(): boolean {
      const row = database.prepare<[], Row>("SELECT listing, others, stamp FROM snapshot").get();
      return row?.listing === listing && row.stamp.equals(stampWith(row.others));
    },
    /** Takes a snapshot, and returns a function that saves it once the sources are known to match. */
    take(): () => void {
      const version = readVersion();
      const othersRead = database.prepare<[], string>("SELECT json_group_array(value) FROM sources, json_each(files)");
      const others = othersRead.pluck().get() ?? "[]";
      const stamp = stampWith(others);
      const replace = database.prepare("REPLACE INTO snapshot VALUES (1, ?, ?, ?)");
      return database.transaction(() => {
        if (readVersion() === version) replace.run(listing, others, stamp);
      }).immediate;
    },
  };
}
