import type { Args } from "./tool.ts";

/** A call whose arguments may hold references to `$args`, `$result` and `$before`. */
export type CallTemplate = { tool: string; args: Args };

/**
 * A way to check and reverse a write. A schema file's is `declared`, and trusted. The others are a source's guesses,
 * and count only once reading the object back has confirmed them.
 */
export type Undo =
  | { kind: "declared"; inverse: CallTemplate; read?: CallTemplate }
  /**
   * The write makes the object that `read` reads and `inverse`, if there is one, deletes. With `is_elsewhere`, that object
   * is not under the write's own path, so the write may only have attached it to something.
   */
  | { kind: "create"; inverse?: CallTemplate; read: CallTemplate; is_elsewhere?: boolean }
  /** The write changes fields of the object that `read` reads, and can restore them. */
  | { kind: "update"; read: CallTemplate };
