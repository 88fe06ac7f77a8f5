// Writing a reply out costs more than parsing it did, so one that nothing has changed is passed on as the API wrote it.

import { inspect } from "node:util";
import { mayHoldInexactNumber, parseJson } from "./json.ts";

/** A longer reply is likely to be cut into parts even without its spaces, so its text would be of no use. */
const MAX_KEPT_LENGTH = 48 * 1024;

type Kept = { text: string | undefined };

/** The text is a hidden property, which no copy takes along. A `WeakMap` would keep each text until a full collection. */
const TEXT = Symbol("text");

/** Spaces between the values, and escapes that JSON does not need, would cost a model more tokens. */
function isCompact(text: string): boolean {
  if (text.trimEnd().includes("\n") || /[:,]\s["[{\d]|":\s/.test(text.slice(0, 200))) return false;
  return !text.includes("\\") || !/\\[u/]/.test(text);
}

/** `parseJson`, which also remembers the text of the value. Nothing may then change that value in place. */
export function parseKeepingText(text: string): unknown {
  if (text.length > MAX_KEPT_LENGTH) return parseJson(text);
  const isExact = !mayHoldInexactNumber(text);
  const value = isExact ? JSON.parse(text) : parseJson(text);
  if (typeof value !== "object" || value === null) return value;
  const kept: Kept = { text: isExact && isCompact(text) ? text.trim() : undefined };
  return Object.defineProperty(value, TEXT, { value: kept });
}

const findKept = (value: unknown) => (value as { [TEXT]?: Kept } | undefined)?.[TEXT];

/** Whether `parseKeepingText` made this very object, from a short text. */
export const hasKeptText = (value: unknown) => findKept(value) !== undefined;

/** The JSON of such an object. If its own text would not do, it is written out once, to be both measured and sent. */
export function keptText(value: unknown): string | undefined {
  const kept = findKept(value);
  if (kept) kept.text ??= JSON.stringify(value);
  return kept?.text;
}

const DATA = Symbol("data");

type WithData = { [DATA]: { text?: string; value?: unknown } };

// All records share these functions, since V8 keeps a new getter, and what it refers to, until a full collection.
const LAZY_DATA: PropertyDescriptorMap = {
  data: {
    enumerable: true,
    configurable: true,
    get(this: WithData) {
      const data = this[DATA];
      if (data.text !== undefined) Object.assign(data, { text: undefined, value: JSON.parse(data.text) });
      return data.value;
    },
    set(this: WithData, value: unknown) {
      Object.assign(this[DATA], { text: undefined, value });
    },
  },
  [inspect.custom]: {
    value(this: WithData) {
      return { ...this };
    },
  },
};

/** Gives a record `data` that is parsed at its first use. The text is then dropped, since the value may be changed. */
export function setUnparsedData(record: object, text: string): void {
  Object.defineProperties(Object.defineProperty(record, DATA, { value: { text } }), LAZY_DATA);
}

/** Writes an object as JSON, with the text of each field that has kept one or has not been parsed. */
export function stringifyFields(record: Record<string, unknown> & Partial<WithData>): string {
  let fields = "";
  for (const name of Object.keys(record)) {
    const unparsed = name === "data" ? record[DATA]?.text : undefined;
    const text = unparsed ?? keptText(record[name]) ?? JSON.stringify(record[name]);
    if (text !== undefined) fields += `${fields && ","}${JSON.stringify(name)}:${text}`;
  }
  return `{${fields}}`;
}
