import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { storageError, ToolrailError } from "@toolrail/error-shape";

const LOCKED = "another process keeps it locked";

export const errorCode = (error: unknown): string =>
  error instanceof Error && "code" in error ? String(error.code) : "";

export const isCorruption = (error: unknown) => /^SQLITE_(CORRUPT|NOTADB|IOERR_SHORT_READ)/.test(errorCode(error));

/**
 * Converts what a statement threw to `DATA_DAMAGED` or `STORAGE_UNAVAILABLE` with the file's name, which SQLite leaves out.
 * Any other error is returned unchanged.
 */
export function explained(error: unknown, file: string): unknown {
  const code = errorCode(error);
  if (isCorruption(error)) return damaged(file);
  if (/^SQLITE_(FULL|IOERR_SHMSIZE)/.test(code)) return storageError("ENOSPC", file);
  if (code.startsWith("SQLITE_BUSY")) return storageError(LOCKED, file);
  if (/^SQLITE_(READONLY|CANTOPEN|IOERR|PERM)/.test(code)) {
    return storageError(whyNotWritable(file) ?? (error as Error).message, file);
  }
  return error;
}

/** Whether another process's lock caused this error, which may have been through `explained`. */
export const isBusy = (error: unknown) =>
  error instanceof ToolrailError ? error.message.endsWith(LOCKED) : errorCode(error).startsWith("SQLITE_BUSY");

export function damaged(file: string): ToolrailError {
  return new ToolrailError("DATA_DAMAGED", `${file} is damaged`, "Restore it from a backup. It has not been changed.");
}

export function tooNew(file: string, version: number, newest: number): ToolrailError {
  return new ToolrailError(
    "DATA_TOO_NEW",
    `${file} has format version ${version}, and this release reads up to ${newest}`,
    "Upgrade Toolrail. The file has not been changed.",
  );
}

/** SQLite says only that it could not open or write; this asks the operating system why. */
function whyNotWritable(file: string): string | undefined {
  try {
    for (const path of [dirname(file), file]) if (existsSync(path)) accessSync(path, constants.R_OK | constants.W_OK);
    return undefined;
  } catch (error) {
    return errorCode(error);
  }
}
