import type { Path } from "@toolrail/error-shape";
import type { Args } from "@toolrail/schema-core";
import type { Call, Sighting } from "./calls.ts";
import type { Restore } from "./restore.ts";

/** What the ledger stores to check and reverse one write. Stored data depends on this shape. */
export type Plan = {
  /** The task that the write was a step of. */
  task?: string;
  /** The inverse. With `restore`, the update's own call, whose fields are to be set back. */
  call?: Call;
  restore?: Restore;
  read?: Call;
  /** The object as the write left it. */
  left?: unknown;
  /** Its fields that only point to other objects. */
  links?: string[];
  /** The places that undoing would overwrite, with their old values. Without this, it would remove the whole object. */
  watched?: { path: Path; was?: unknown }[];
  /** The inverse is the user's own, and may reverse the write in ways other than putting back old values. */
  is_loose?: boolean;
  /** The object's age is no reason to doubt the inverse, as when a read before the write did not find it. */
  is_own?: boolean;
};

/** The objects that a create could have matched, and whether those are all of them. */
export type Existing = { identities: Args[]; is_complete: boolean };

/** What the read before a write found, or why it failed. */
export type Before = (Sighting & { fault?: string; existing?: Existing }) | undefined;

/** Why a write that did make its object has no inverse. */
export const NO_DELETE = "the API cannot delete it";
