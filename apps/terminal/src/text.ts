import { stripVTControlCharacters, styleText } from "node:util";

type Style = Parameters<typeof styleText>[0];

/** Control characters, and those that reorder or break a line. The three marks that right-to-left prose needs stay. */
const CONTROL_CHARACTERS = /(?![\n\t\u061C\u200E\u200F])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Makes untrusted text safe to print, by replacing the characters that would control a terminal. */
export function clean(text: string): string {
  return text.replace(/\r\n/g, "\n").replace(CONTROL_CHARACTERS, "\uFFFD");
}

/** Serializes a value on one line, and escapes the control characters that `JSON.stringify` leaves in. */
export function jsonLine(value: unknown): string {
  const toEscape = (found: string) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(CONTROL_CHARACTERS, toEscape);
}

/** Cleans `text`, and colours it where the terminal allows. */
export function paint(style: Style, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, clean(text)) : clean(text);
}

/** Aligns rows into columns. Line breaks in a cell are removed, so that it cannot pose as another row. */
export function columns(given: string[][]): string[] {
  const rows = given.map((row) => row.map((cell) => cell.replace(/[\n\t]+/g, " ")));
  const width = (cell = "") => stripVTControlCharacters(cell).length;
  const widths = rows[0]?.map((_, column) => rows.reduce((max, row) => Math.max(max, width(row[column])), 0)) ?? [];
  const pad = (cell: string, column: number) => cell + " ".repeat(Math.max((widths[column] ?? 0) - width(cell), 0));
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
