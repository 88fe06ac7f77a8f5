/**
 * Size limits for a schema. Its data is processed outside the sandbox, where a small file could otherwise expand into
 * hours of work or gigabytes. Each limit is far above what any public schema needs.
 */
export const LIMITS = {
  /** The size of a file, and of its exports as JSON. */
  moduleBytes: 4 * 2 ** 20,
  /** The size of all of a schema's tools as JSON. */
  toolBytes: 16 * 2 ** 20,
  /** Tools in a schema; parameters, inputs and tests in a tool; parts of a path. */
  items: 500,
  /** The length of a root, a path, a header or a parameter's value. */
  templateCharacters: 10_000,
  enumCharacters: 200_000,
  lists: 8,
  listEntries: 20_000,
  serverParams: 50,
  /** Warnings of each kind for one file. */
  warnings: 100,
};
