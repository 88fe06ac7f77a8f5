import * as fs from "node:fs";
import { dirname } from "node:path";
import { storageError } from "@toolrail/error-shape";

/** Makes a file's folder, and throws `STORAGE_UNAVAILABLE` if it is plain already that the file cannot be written. */
export function requireWritable(file: string): fs.Stats | undefined {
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

/** Replaces a file wholly or not at all. A pipe or a device, such as /dev/stdout, is written to instead. */
export function writeOut(file: string, text: string): void {
  const old = requireWritable(file);
  naming(file, () => {
    if (old && !old.isFile()) return fs.writeFileSync(file, text);
    const target = old ? fs.realpathSync(file) : file;
    const draft = `${target}.${process.pid}.tmp`;
    try {
      fs.writeFileSync(draft, text, { mode: old?.mode, flush: true });
      fs.renameSync(draft, target);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  });
}

/** The system's own error names the draft, or no file at all. */
function naming<Value>(file: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw storageError(String((error as NodeJS.ErrnoException).code), file);
  }
}
