import { ToolrailError } from "@toolrail/error-shape";
import { jsonBytes, jsonSizer } from "@toolrail/schema-core/calls";

const BASE_BYTES = 64 * 2 ** 20;
const TIMES_OWN_SIZE = 32;

/** What one step through a reference or a schema counts as: about what its result takes in memory. */
export const STEP_BYTES = 32;

/**
 * What a document may grow to as its references are followed. Without it, a thousand operations that each take in a
 * thousand fields make a small file cost minutes and gigabytes.
 */
export type Budget = {
  /** Throws `INVALID_FILE` once the budget is spent, and at every call after that. */
  spend(bytes: number): void;
  /** The size of a value as JSON, without the cost of writing out what it shares with others. */
  sizeOf(value: unknown): number;
};

export function budgetFor(document: unknown): Budget {
  let spent = 0;
  let most: number | undefined;
  return {
    spend(bytes) {
      spent += bytes;
      if (spent <= BASE_BYTES) return;
      most ??= BASE_BYTES + TIMES_OWN_SIZE * jsonBytes(document);
      if (spent <= most) return;
      throw new ToolrailError(
        "INVALID_FILE",
        `The document grows to more than ${Math.round(most / 2 ** 20)} MB as its references are followed`,
        "Add a document with fewer operations, or with smaller shared schemas.",
      );
    },
    sizeOf: jsonSizer(),
  };
}
