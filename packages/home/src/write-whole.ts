import { randomUUID } from "node:crypto";
import { chownSync, existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * Writes a file whole or not at all, and by default private to the user. write-file-atomic would not do: it passes over
 * a short write, so on a disk that fills up it puts part of the new text in place of the old.
 */
export function writeWhole(file: string, text: string, { isPrivate = true, flush = true } = {}): void {
  const draft = join(dirname(file), `.${randomUUID()}.tmp`);
  try {
    mkdirSync(dirname(file), { recursive: true, mode: isPrivate ? 0o700 : 0o777 });
    writeFileSync(draft, text, { mode: isPrivate ? 0o600 : 0o666, flush });
    // What root replaces, as in a nightly refresh, stays readable by the service that owned it.
    const old = process.geteuid?.() === 0 && statSync(file, { throwIfNoEntry: false });
    if (old) chownSync(draft, old.uid, old.gid);
    renameSync(draft, file);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    // The error names the draft, or no file at all.
    throw Object.assign(error as Error, { path: file });
  }
}
