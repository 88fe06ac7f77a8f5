import { passedLimit } from "../sizes.ts";
import { invalidFile } from "./problems.ts";
import { MAX_DOCUMENT_BYTES } from "./text.ts";

/** How deep a file's values may nest. */
export const MAX_DEPTH = 256;
export const TOO_DEEP = `nests more than ${MAX_DEPTH} levels deep`;

const LIMITS = { depth: MAX_DEPTH, values: 10_000_000, characters: MAX_DOCUMENT_BYTES };
const MESSAGES = {
  depth: TOO_DEEP,
  values: "holds more than ten million values once its aliases are expanded",
  characters: `is larger than ${MAX_DOCUMENT_BYTES / 2 ** 20} MB once its aliases are expanded`,
};

/** Throws `INVALID_FILE` if what a file was parsed to is too deep or too large to work on. */
export function checkExpandedSize(value: unknown, file: string): void {
  const passed = passedLimit(value, LIMITS);
  if (passed) throw invalidFile({ file, message: MESSAGES[passed] });
}

/**
 * Throws `INVALID_FILE` if `text` has too many of the `signs` that start a value. A value takes a parser up to a hundred
 * times the memory of its sign, so this is asked first.
 */
export function checkDensity(text: string, file: string, signs: string, millions: number): void {
  let left = millions * 1e6;
  if (text.length <= left) return;
  for (const sign of signs) {
    for (let at = text.indexOf(sign); at >= 0; at = text.indexOf(sign, at + 1)) {
      if (--left < 0)
        throw invalidFile({ file, message: `holds too many values: over ${millions} million of the signs ${signs}` });
    }
  }
}
