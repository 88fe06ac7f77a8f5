// An idempotency key is known only to the ledger that recorded it, so a home must never switch ledgers silently.
import { accessSync, constants, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import { sqliteLedgerStore } from "@toolrail/idempotency/sqlite";
import { DATABASE_URL } from "../settings/variables.ts";

const markerIn = (folder: string) => join(folder, "ledger-in-database");

export const hasMoved = (folder: string) => existsSync(markerIn(folder));

/** Whether the SQLite ledger can no longer change, because the home is marked as moved or is read-only. */
export function isFrozen(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return hasMoved(folder);
  } catch {
    return true;
  }
}

/** Throws if the SQLite ledger has writes that were not copied to PostgreSQL, or that may have changed since. */
export async function requireCopied(folder: string, wasCopied: (writeId: string) => Promise<boolean>): Promise<void> {
  const file = join(folder, "ledger.db");
  if (!existsSync(file)) return;
  // Opened anew each time, since the file may have been moved away or replaced.
  const ledger = sqliteLedgerStore(file);
  const [newest] = await ledger.list({ limit: 1 }).finally(ledger.close);
  if (!newest || (isFrozen(folder) && (await wasCopied(newest.id)))) return;
  throw new ToolrailError(
    "INVALID_CONFIG",
    `${file} has writes that were not copied to the database, so a retry of one would be sent again`,
    "Ask a person to run toolrail copy-to-database, or to move that file away if its writes are not wanted.",
  );
}

/** Throws if the home has kept its writes in a database. */
export function requireUnmoved(folder: string): void {
  if (!hasMoved(folder)) return;
  throw new ToolrailError(
    "INVALID_CONFIG",
    `This home keeps its writes in PostgreSQL, but this process started without ${DATABASE_URL}`,
    `Ask a person to set it and restart or, to go on without the database's keys, to delete ${markerIn(folder)}.`,
  );
}

/** Writes the marker file that `requireUnmoved` checks. */
export function markMoved(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(markerIn(folder), "", { mode: 0o600 });
  } catch {
    // A replica's home may be read-only, and then it cannot record a write on SQLite either.
  }
}
