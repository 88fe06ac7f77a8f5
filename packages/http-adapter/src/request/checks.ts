import { isUpload, refusal } from "@toolrail/schema-core/calls";
import type { Content } from "./content.ts";

/** Whether `text` holds a character that could end a header. */
export function hasControlCharacter(text: string): boolean {
  return /[^\t\x20-\x7e\x80-\uffff]/.test(text);
}

/** Returns `text`, or throws if it cannot be sent in a header. */
export function requireOneLine(text: string, path: string): string {
  if (hasControlCharacter(text)) throw refusal(path, "holds a line break or control character", "one line of text");
  return text;
}

/** An upload, or base64 that is decoded strictly. `Buffer.from` alone would skip invalid characters and send the rest. */
export function toContent(value: unknown, path: string): Content {
  if (isUpload(value)) return value;
  const digits = typeof value === "string" ? value.replace(/\s/g, "").replace(/={1,2}$/, "") : undefined;
  if (digits === undefined || /[^\w+/-]/.test(digits) || digits.length % 4 === 1) {
    throw refusal(path, "is not valid base64", 'bytes in base64, or { "$file": PATH }');
  }
  return Buffer.from(digits, "base64");
}
