import { refusal } from "@toolrail/schema-core/calls";

/** Whether `text` holds a character that could end a header. */
export function hasControlCharacter(text: string): boolean {
  return /[^\t\x20-\x7e\x80-\uffff]/.test(text);
}

/** Returns `text`, or throws if it cannot be sent in a header. */
export function requireOneLine(text: string, path: string): string {
  if (hasControlCharacter(text)) throw refusal(path, "holds a line break or control character", "one line of text");
  return text;
}

/** Decodes base64 strictly. `Buffer.from` alone would skip invalid characters and send the rest. */
export function fromBase64(value: unknown, path: string): Buffer {
  const digits = typeof value === "string" ? value.replace(/\s/g, "").replace(/={1,2}$/, "") : undefined;
  if (digits === undefined || /[^\w+/-]/.test(digits) || digits.length % 4 === 1) {
    throw refusal(path, "is not valid base64", "bytes in base64");
  }
  return Buffer.from(digits, "base64");
}
