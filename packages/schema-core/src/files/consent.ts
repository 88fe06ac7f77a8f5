import { ToolrailError } from "@toolrail/error-shape";

/** The error for a file that was not added, because no person agreed to its `actions`. */
export function consentRequired(file: string, actions: string[]): ToolrailError {
  return new ToolrailError(
    "CONFIRMATION_REQUIRED",
    `Adding ${file} would ${actions.join("; ")}. Nothing was run or added`,
    "If you trust the file, add it again with --yes.",
    { actions },
  );
}

/** Quotes any unusual word of a command, so that one argument cannot look like several. */
export function quoteWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : JSON.stringify(word);
}
