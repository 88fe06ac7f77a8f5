import { parse as parseLosslessly } from "lossless-json";
import stripJsonComments from "strip-json-comments";
import { exactly, parseJson } from "../json.ts";
import { findTypoNear, lineAt } from "./typos.ts";

// The parser that can say where an error is takes many times the memory of the native one.
const MAX_EXPLAINED_LENGTH = 4 * 2 ** 20;

/** Why some text is not JSON. The message continues a sentence that starts with the file's name, and quotes at most one character of the text. */
export type JsonError = { line?: number; message: string };

/** `parseJson` for text that a person wrote, which may have comments and trailing commas. Throws `SyntaxError`. */
export function parseWrittenJson(text: string, keep?: (number: string) => unknown): unknown {
  try {
    return parseJson(text, keep);
  } catch (error) {
    if (text.length > MAX_EXPLAINED_LENGTH) throw error;
    return parseJson(withoutComments(text), keep);
  }
}

/** Why `parseWrittenJson` refused `text`. The native parser does not always say where, and can quote a secret. */
export function describeJsonError(text: string): JsonError {
  try {
    if (text.length > MAX_EXPLAINED_LENGTH) JSON.parse(text);
    else parseLosslessly(withoutComments(text), null, { onDuplicateKey: () => undefined });
  } catch (error) {
    const [, cause, position] =
      /^([^"]*?(?:'"'[^"]*?)*)(?: in JSON)? at position (\d+)/s.exec((error as Error).message) ?? [];
    const offset = Number(position);
    const message = `is not valid JSON: ${text[offset] === "'" ? "text needs double quotes, not single ones" : cause}`;
    if (cause) return findTypoNear(text, offset) ?? { line: lineAt(text, offset), message };
  }
  return { message: "is not valid JSON: it may be cut short, or nest too deeply" };
}

/** The first key that one object has twice, with different values. Parsers silently keep the last. */
export function repeatedKey(text: string): Required<JsonError> | undefined {
  let first: Required<JsonError> | undefined;
  parseLosslessly(withoutComments(text), null, {
    onDuplicateKey({ key, position }) {
      first ??= { line: lineAt(text, position), message: `has the key ${key.slice(0, 100)} twice in one mapping` };
    },
  });
  return first;
}

/**
 * Parses a call's arguments as a person typed them. A big integer is a `bigint`; another inexact number is NaN, which
 * `checkArguments` refuses. Throws a `SyntaxError` that names the cause.
 */
export function parseArguments(text: string): unknown {
  try {
    return parseWrittenJson(text, exactly);
  } catch {
    const { line = 1, message } = describeJsonError(text);
    const cause = message.replace(/^is not valid JSON: /, "").replace(/^has/, "the text has");
    throw new SyntaxError(text.trim().includes("\n") ? `${cause} (line ${line})` : cause);
  }
}

/** `text` with spaces in place of its comments and trailing commas. */
export const withoutComments = (text: string) => stripJsonComments(text, { trailingCommas: true });
