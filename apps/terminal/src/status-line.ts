import { progress } from "./print.ts";
import { paint } from "./text.ts";

/**
 * Shows progress that changes often. A terminal gets one line that is redrawn, and a log gets a line every five
 * seconds.
 */
export function statusLine(): { show(message: string): void; clear(): void } {
  const { isTTY } = process.stderr;
  const rewrite = (text: string) => void (isTTY && process.stderr.write(`\r\x1b[K${text}`));
  let shownAt = isTTY ? Number.NEGATIVE_INFINITY : performance.now();
  return {
    show(message) {
      if (performance.now() - shownAt < (isTTY ? 50 : 5000)) return;
      shownAt = performance.now();
      if (isTTY) rewrite(paint("dim", `${message}…`));
      else progress(message);
    },
    clear: () => rewrite(""),
  };
}
