// What the ledger stores in order to undo a write. Stored data depends on every field name in this file.
import type { Path } from "@toolrail/error-shape";
import type { Args } from "../tool.ts";

/** A call with every reference resolved, as plain data. */
export type StoredCall = {
  tool: string;
  args: Args;
  /** A hash of the server and the credential that the tool had at the time of the write. */
  account: string;
  /** The variable that each pinned argument is read from, and a hash of those variables' values. */
  pinned?: { variables: Record<string, string>; mark: string };
};

/** An object as a read found it. `data` is absent if the object was not found. */
export type Snapshot = { data?: unknown; version?: string };

/** The objects that a create could have matched, and whether the list of them is complete. */
export type ExistingObjects = { identities: Args[]; is_complete: boolean };

/** What the read before a write found. If the read failed, `fault` is its error message. */
export type BeforeWrite = Snapshot & { fault?: string; existing?: ExistingObjects };

/**
 * The values that an update changed inside a field that is an object. `form` says what the undo sends: only those values
 * (`patch`), or the whole current field, in which a value to remove is null (`merge`) or left out (`replace`).
 */
export type NestedRestore = { form: "patch" | "merge" | "replace"; values: { path: string[]; was?: unknown }[] };

/** How to read the list whose members a write changed. */
export type Members = {
  /** The field that identifies a member. It is absent in a list of plain values. */
  key?: string;
  /** The members that were added or removed. It is absent if the whole list was replaced. */
  changed?: unknown[];
  /** The fields of those members that must not differ, such as a role. */
  attributes?: string[];
};

/** How to restore the fields that an update changed, by calling the same tool again. */
export type FieldRestore = {
  /** The body's field that holds the others, as `data` does in `{ data: { name } }`. */
  envelope?: string;
  /** Each changed field with its old value, in the form that the tool takes. `was` is absent if the field was. */
  fields: { name: string; was?: unknown; nested?: NestedRestore }[];
  /** Other fields that the request needs. They are sent with the values that they have at the time of the undo. */
  carried: string[];
  /** The tool's remaining fields. The update did not change them, and its undo must not either. */
  bystanders: string[];
  /** Fields that changed during the update although it did not send them. The undo leaves them alone, and warns. */
  doubtful?: { name: string; was?: unknown }[];
};

/** How to check and reverse one write. */
export type UndoPlan = {
  /** The task that the write was a step of. */
  task?: string;
  /** The inverse call. With `restore`, it is the update's own call. */
  call?: StoredCall;
  /** The calls that follow `call`, if the inverse takes one for each member of a list. */
  more_calls?: StoredCall[];
  restore?: FieldRestore;
  members?: Members;
  /** The call that reads the object back. */
  read?: StoredCall;
  /** The object as the write left it. */
  left?: unknown;
  /** The object's fields that only point to other objects. */
  links?: string[];
  /** The paths that the undo would overwrite, with their old values. If absent, the undo removes the whole object. */
  watched?: { path: Path; was?: unknown }[];
  /** The inverse was declared by the user, and may reverse the write in some other way than by restoring old values. */
  is_loose?: boolean;
  /** The object is known to be new, so its dates need not be checked. A read before the write may have shown that. */
  is_own?: boolean;
};
