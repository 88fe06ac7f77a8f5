/** A call whose arguments may hold references to `$args`, `$result` and `$before`. */
export type CallTemplate = { tool: string; args: Record<string, unknown> };

/**
 * A way to check and reverse a write. A schema file's is `declared`, and trusted. The others are a source's guesses,
 * and count only once reading the object back has confirmed them.
 */
export type Undo =
  | { kind: "declared"; inverse: CallTemplate; read?: CallTemplate }
  /**
   * The write makes the object that `read` reads and `inverse`, if there is one, deletes. With `is_elsewhere`, that object
   * is not under the write's own path, so the write may only have attached it to something. With `may_find`, the
   * API is not documented to answer 201, so the write may return an object that it found.
   */
  | { kind: "create"; inverse?: CallTemplate; read: CallTemplate; is_elsewhere?: boolean; may_find?: boolean }
  /** The write changes the members of the list that `read` reads. `inverse` addresses the list, and lacks the members. */
  | { kind: "members"; inverse: CallTemplate; read: CallTemplate }
  /** The write changes fields of the object that `read` reads, and can restore them. */
  | { kind: "update"; read: CallTemplate };

/** A collection that belongs to an object, and whose items may be deleted with it. */
export type ChildCollection = {
  /** The last part of its path. */
  name: string;
  /** The read that lists it, if there is one. It takes the object's path arguments, in the same order. */
  tool?: string;
  /** Instead, the query argument that takes the object's id, as in `/files?project_id=7`. */
  filter?: string;
  /** Instead, the field by which an item refers to the object, in a list that cannot be filtered by it. */
  field?: string;
  /** The API has no operation that adds to it, so a 403 to the object's own creator means that the feature is off. */
  is_listed_only?: true;
};

/** The reads that show what a write acts on, and by which undo tells what it made from what it did not. */
export type Related = {
  /** The GET of the object that the write acts on or in. It takes the write's first path arguments, in the same order. */
  object?: string;
  /** For a POST, the read that lists the collection at its path. */
  list?: string;
  /** For a DELETE of one object. */
  children?: ChildCollection[];
};
