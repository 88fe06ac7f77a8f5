import { fstatSync, writeFileSync } from "node:fs";
import { getSystemErrorMap } from "node:util";

/**
 * Writes to standard output, and says so on standard error if that fails. `rescue` is said there too, for a result
 * that cannot be had again. Without one, a reader that has seen enough, such as `head`, is no fault.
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
    // Node's stream for a file passes over a short write, which is how a disk that fills up shows.
    if (fstatSync(1).isFile()) writeFileSync(1, text);
    else process.stdout.write(text, report);
  } catch (error) {
    report(error as NodeJS.ErrnoException);
  }
}
