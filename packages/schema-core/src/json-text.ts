// Writing a reply out costs more than parsing it did, so one that nothing has changed is passed on as the API wrote it.

import { mayHoldInexactNumber, parseJson } from "./json.ts";

/** A longer reply is cut into parts, so its text would be of no use. */
const MAX_KEPT_LENGTH = 32 * 1024;

/** The text is a hidden property, which no copy takes along. A `WeakMap` would keep each text until a full collection. */
const TEXT = Symbol("text");

/** Spaces between the values, and escapes that JSON does not need, would cost a model more tokens. */
function isCompact(text: string): boolean {
  if (text.trimEnd().includes("\n") || /[:,]\s["[{\d]|":\s/.test(text.slice(0, 200))) return false;
  return !text.includes("\\") || !/\\[u/]/.test(text);
}

/** `parseJson`, which also remembers the text of the value. Nothing may then change that value in place. */
export function parseKeepingText(text: string): unknown {
  if (text.length > MAX_KEPT_LENGTH || mayHoldInexactNumber(text)) return parseJson(text);
  const value = JSON.parse(text);
  if (typeof value === "object" && value !== null && isCompact(text))
    Object.defineProperty(value, TEXT, { value: text.trim() });
  return value;
}

/** The JSON that `parseKeepingText` made this very object from, if any. */
export function keptText(value: unknown): string | undefined {
  return (value as { [TEXT]?: string } | undefined)?.[TEXT];
}

/** Writes an object as JSON, with the kept text of each field that has one. */
export function stringifyFields(record: Record<string, unknown>): string {
  let fields = "";
  for (const [name, value] of Object.entries(record)) {
    const text = keptText(value) ?? JSON.stringify(value);
    if (text !== undefined) fields += `${fields && ","}${JSON.stringify(name)}:${text}`;
  }
  return `{${fields}}`;
}
