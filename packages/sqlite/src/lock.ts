import { existsSync } from "node:fs";
import { errorCode, explained } from "./errors.ts";
import { openDatabase } from "./open.ts";

/**
 * Takes a lock and returns the function that frees it, or undefined if it is held. The lock is a write transaction that
 * never ends, so the kernel frees it when its holder dies, and no process id has to be trusted.
 */
export function tryLock(file: string, waitMilliseconds = 100): (() => void) | undefined {
  const database = openDatabase(file, { migrations: [], durable: false });
  try {
    // Wait briefly, because `isLocked` holds the lock for an instant.
    database.pragma(`busy_timeout = ${waitMilliseconds}`);
    database.exec("BEGIN IMMEDIATE");
    return () => void database.close();
  } catch (error) {
    database.close();
    if (errorCode(error).startsWith("SQLITE_BUSY")) return undefined;
    throw explained(error, file);
  }
}

/** Whether a live process holds the lock. */
export function isLocked(file: string): boolean {
  if (!existsSync(file)) return false;
  const free = tryLock(file, 5);
  free?.();
  return !free;
}
