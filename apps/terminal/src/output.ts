import { fstatSync, writeFileSync } from "node:fs";
import { getSystemErrorMap } from "node:util";

/**
 * Writes to standard output, and reports a failed write on standard error. `fallback` is printed there too, for a
 * result that cannot be fetched again. Without a fallback, a reader that closes early, such as `head`, is not an error.
 */
export function output(text: string, fallback?: string): void {
  const report = (error?: NodeJS.ErrnoException | null) => {
    const isClosed = error?.code === "EPIPE";
    if (!error || (isClosed && !fallback)) return;
    if (!isClosed) process.exitCode ||= 1;
    const cause = getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
    process.stderr.write(`The result could not be printed: ${cause}. ${fallback ?? "The command itself had ended."}\n`);
  };
  try {
    // Node's file stream ignores a short write, which is the only sign of a disk that has filled up.
    if (fstatSync(1).isFile()) writeFileSync(1, text);
    else process.stdout.write(text, report);
  } catch (error) {
    report(error as NodeJS.ErrnoException);
  }
}
