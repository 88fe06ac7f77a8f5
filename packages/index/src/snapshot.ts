import type { Database } from "@toolrail/sqlite";
import type { Found } from "./scan.ts";
import { packedStampOf } from "./stamp.ts";

type Row = { listing: string; others: string; stamp: Buffer };

/**
 * How all the files looked when a sync last found nothing to do. Comparing that one row is several times quicker than
 * comparing a row for each file. Any change to the sources deletes it.
 */
export function snapshotOf(database: Database, found: Found[], revision = "") {
  const files = found.map(({ file }) => file);
  const listing = [revision, ...new Set(found.map(({ folder }) => folder)), "", ...files].join("\0");
  const stampWith = (others: string) => packedStampOf(files.concat(JSON.parse(others)));
  const versionNow = () => database.pragma("data_version", { simple: true });

  return {
    isCurrent(): boolean {
      const row = database.prepare<[], Row>("SELECT listing, others, stamp FROM snapshot").get();
      return row?.listing === listing && row.stamp.equals(stampWith(row.others));
    },
    /** Takes a snapshot now, and gives the function that keeps it once the sources are known to match. */
    take(): () => void {
      const version = versionNow();
      const othersRead = database.prepare<[], string>("SELECT json_group_array(value) FROM sources, json_each(files)");
      const others = othersRead.pluck().get() ?? "[]";
      const stamp = stampWith(others);
      const replace = database.prepare("REPLACE INTO snapshot VALUES (1, ?, ?, ?)");
      return database.transaction(() => {
        if (versionNow() === version) replace.run(listing, others, stamp);
      }).immediate;
    },
  };
}
