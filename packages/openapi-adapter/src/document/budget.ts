import { ToolrailError } from "@toolrail/error-shape";
import { jsonBytes, jsonSizer } from "@toolrail/schema-core/calls";

const BASE_BYTES = 64 * 2 ** 20;
const TIMES_OWN_SIZE = 32;

/** The cost of one step through a reference or a schema, which is roughly the memory that its result takes. */
export const STEP_BYTES = 32;

/**
 * Limits how much a document may grow as its references are followed. Without it, a small file in which a thousand
 * operations each include a thousand fields would take minutes and gigabytes.
 */
export type Budget = {
  /** Throws `INVALID_FILE` once the budget is spent, and at every call after that. */
  spend(bytes: number): void;
  /** The size of a value as JSON, without the cost of writing out what it shares with others. */
  sizeOf(value: unknown): number;
};

export function createBudget(document: unknown): Budget {
  let spent = 0;
  let maxBytes: number | undefined;
  return {
    spend(bytes) {
      spent += bytes;
      if (spent <= BASE_BYTES) return;
      maxBytes ??= BASE_BYTES + TIMES_OWN_SIZE * jsonBytes(document);
      if (spent <= maxBytes) return;
      throw new ToolrailError(
        "INVALID_FILE",
        `The document grows to more than ${Math.round(maxBytes / 2 ** 20)} MB as its references are followed`,
        "Add a document with fewer operations, or with smaller shared schemas.",
      );
    },
    sizeOf: jsonSizer(),
  };
}
