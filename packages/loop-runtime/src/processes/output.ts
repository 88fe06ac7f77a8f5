const MAX_LINE_LENGTH = 8 * 2 ** 20;

const gap = (size: number) => `\n[... ${size} characters left out ...]\n`;

/** The start and the end of `text`, if all of it is longer than `most`. */
export function shorten(text: string, max: number): string {
  if (text.length <= max) return text;
  const head = Math.floor(max / 4);
  return text.slice(0, head) + gap(text.length - max) + text.slice(head - max);
}

/** Keeps the start and the end of a stream of any length. */
export function boundedText(max: number): { add(text: string): void; text(): string } {
  const half = Math.floor(max / 2);
  let [head, tail, total] = ["", "", 0];
  return {
    add(text) {
      total += text.length;
      const room = half - head.length;
      head += text.slice(0, room);
      tail += text.slice(room);
      if (tail.length > 2 * half) tail = tail.slice(-half);
    },
    text() {
      if (total <= 2 * half) return head + tail;
      // Cut at line ends where there are any, so that no half of a secret escapes masking.
      const start = head.slice(0, head.lastIndexOf("\n") + 1 || undefined);
      const last = tail.slice(-half);
      const end = last.slice(last.slice(0, -1).indexOf("\n") + 1);
      return start + gap(total - start.length - end.length) + end;
    },
  };
}

/** Turns chunks into lines. What a line holds beyond eight megabytes is dropped. */
export function lineReader(onLine: (line: string) => void): { add(text: string): void; end(): void } {
  let pending = "";
  const extend = (more: string) => {
    if (pending.length < MAX_LINE_LENGTH) pending += more;
  };
  const end = () => {
    if (pending) onLine(pending);
    pending = "";
  };
  return {
    add(text) {
      for (const [index, part] of text.split("\n").entries()) {
        if (index > 0) end();
        extend(part);
      }
    },
    end,
  };
}
