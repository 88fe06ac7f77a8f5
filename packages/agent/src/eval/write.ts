import { accessSync, constants, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { storageError } from "@toolrail/error-shape";
import writeFileAtomic from "write-file-atomic";

/** Makes a file's folder, and throws `STORAGE_UNAVAILABLE` if it is plain already that the file cannot be written. */
export function requireWritable(file: string): void {
  const found = naming(file, () => {
    mkdirSync(dirname(file), { recursive: true });
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats) accessSync(file, constants.W_OK);
    if (!stats || stats.isFile()) accessSync(dirname(file), constants.W_OK);
    return stats;
  });
  if (found?.isDirectory()) throw storageError("it is a folder", file);
}

/** Replaces a file wholly or not at all. A pipe or a device, such as /dev/stdout, is written to instead. */
export function writeOut(file: string, text: string): void {
  requireWritable(file);
  const isStream = statSync(file, { throwIfNoEntry: false })?.isFile() === false;
  naming(file, () => (isStream ? writeFileSync(file, text) : writeFileAtomic.sync(file, text)));
}

/** The system's own error names a temporary file, or none. */
function naming<Value>(file: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw storageError(String((error as NodeJS.ErrnoException).code), file);
  }
}
