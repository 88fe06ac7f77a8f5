/**
 * How much of each thing a schema may have. Its data is worked on outside the sandbox, where a small file could
 * otherwise multiply into hours or gigabytes. Each is far above what any public schema has.
 */
export const MOST = {
  /** Of a file, and of what it exports as JSON. */
  moduleBytes: 4 * 2 ** 20,
  /** Of all of a schema's tools as JSON. */
  toolBytes: 16 * 2 ** 20,
  /** Tools in a schema; parameters, inputs and tests in a tool; parts of a path. */
  items: 500,
  /** Of a root, a path, a header or a parameter's value. */
  templateCharacters: 10_000,
  enumCharacters: 200_000,
  lists: 8,
  listEntries: 20_000,
  serverParams: 50,
  /** Of each kind, for one file. */
  warnings: 100,
};
