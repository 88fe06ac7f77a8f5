// Typos that editors, word processors and chat windows introduce. A parser fails on them, but reports another cause.

export const CURLY_QUOTES = "has curly quotes, as a word processor types them; use straight ones";
export const ODD_SPACE = "has a no-break or invisible space, as text copied from a web page does; use plain spaces";

/** Unicode spaces that neither JSON nor YAML treats as white space. */
export const SPACES = "\u00a0\u2000-\u200b\u202f\u205f\u2060\u3000\ufeff";

const TYPOS: [sign: RegExp, cause: string][] = [
  [/^\s*```/, "has a Markdown fence; delete the lines that start with ```"],
  [/^(<{7}|={7}|>{7})( |\r?$)/, "has the marks of a merge conflict; resolve it"],
  [new RegExp(`(^ *-?|[:,[{] *)[${SPACES}]`), ODD_SPACE],
  [/(^|[:,[{-]) *[“”„‘’]/, CURLY_QUOTES],
];

/** The number of the line that holds `offset`, counted from 1. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** The likely cause of a parser's error at `offset`: a typo on that line, on the one before it or on the first. */
export function findTypoNear(text: string, offset: number): { line: number; message: string } | undefined {
  const startOf = (at: number) => (at <= 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1);
  const starts = [startOf(offset), startOf(startOf(offset) - 1), 0];
  for (const [sign, message] of TYPOS) {
    const start = starts.find((at) => sign.test(text.slice(at, at + 500).split("\n", 1)[0] ?? ""));
    if (start !== undefined) return { line: lineAt(text, start), message };
  }
  return undefined;
}
