import { refusal } from "@toolrail/schema-core/calls";

/** Whether `text` holds a character that could end a header. */
export function hasControlCharacter(text: string): boolean {
  return /[^\t\x20-\x7e\x80-\uffff]/.test(text);
}

/** `text`, if it can stand in a header. */
export function oneLine(text: string, path: string): string {
  if (hasControlCharacter(text)) throw refusal(path, "holds a line break or control character", "one line of text");
  return text;
}

/** The bytes that base64 spells. `Buffer.from` alone would skip what it cannot read, and send the rest. */
export function fromBase64(value: unknown, path: string): Buffer {
  const digits = typeof value === "string" ? value.replace(/\s/g, "").replace(/={1,2}$/, "") : undefined;
  if (digits === undefined || /[^\w+/-]/.test(digits) || digits.length % 4 === 1) {
    throw refusal(path, "is not valid base64", "bytes in base64");
  }
  return Buffer.from(digits, "base64");
}
