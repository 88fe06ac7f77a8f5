import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { storageError } from "@toolrail/error-shape";

/**
 * Puts a file in place of whatever is at its path, whole or not at all. It is private to the user; with `isPrivate`
 * false it keeps the old file's mode. Throws `STORAGE_UNAVAILABLE`.
 *
 * write-file-atomic is not used because it ignores a short write, so a disk that fills up leaves part of the new text.
 */
export function writeWhole(file: string, content: string | Buffer, { isPrivate = true, flush = true } = {}): void {
  const draft = join(dirname(file), `.${randomUUID()}.tmp`);
  naming(file, () => {
    fs.mkdirSync(dirname(file), { recursive: true, mode: isPrivate ? 0o700 : 0o777 });
    const found = fs.existsSync(file) ? fs.statSync(file) : undefined;
    const old = found?.isFile() ? found : undefined;
    try {
      fs.writeFileSync(draft, content, { mode: isPrivate || old ? 0o600 : 0o666, flush });
      // The owner is kept, so that a file that root replaces stays readable by the service that uses it.
      if (old && process.geteuid?.() === 0) fs.chownSync(draft, old.uid, old.gid);
      if (old && !isPrivate) fs.chmodSync(draft, old.mode);
      fs.renameSync(draft, file);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  });
}

/** `writeWhole` for a file that a person named: a link is followed, and a pipe or a device is written to instead. */
export function writeOut(file: string, text: string, { flush = true } = {}): void {
  const old = requireWritable(file);
  if (old && !old.isFile()) naming(file, () => fs.writeFileSync(file, text));
  else writeWhole(old ? fs.realpathSync(file) : file, text, { isPrivate: false, flush });
}

/** Makes a file's folder, and throws `STORAGE_UNAVAILABLE` if it is already clear that `writeOut` would fail. */
export function requireWritable(file: string): { isFile(): boolean } | undefined {
  const found = naming(file, () => {
    fs.mkdirSync(dirname(file), { recursive: true });
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (stats) fs.accessSync(file, fs.constants.W_OK);
    if (!stats || stats.isFile()) fs.accessSync(dirname(stats ? fs.realpathSync(file) : file), fs.constants.W_OK);
    return stats;
  });
  if (found?.isDirectory()) throw storageError("it is a folder", file);
  return found;
}

/** The system's own error names the temporary file, or no file at all. */
function naming<Value>(file: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw storageError(String((error as NodeJS.ErrnoException).code), file);
  }
}
