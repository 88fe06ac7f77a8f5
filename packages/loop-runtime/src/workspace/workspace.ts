import type { Review, Snapshot } from "../rules/events.ts";

/** Where agents and checks work. Paths are relative to `root`, and one that ends in `/` is a whole folder. */
export type Workspace = {
  root: string;
  /** Where commands run: `root`, or the folder in it that the run was started from. */
  directory: string;
  /** Lays out the files, from the start or from a snapshot. It can be done again after a crash. */
  create(from?: Snapshot): Promise<void>;
  /** Called once setup has run: what git ignores now is never committed, whatever becomes of the ignore rules. */
  seal(): Promise<void>;
  /** Every file, with ignored folders unopened. */
  list(): Promise<string[]>;
  /** Records the files as they are, after `previous`. `vet` is first shown those that may be new, and may remove them. */
  save(previous: Snapshot | undefined, message: string, filterNew?: (paths: string[]) => void): Promise<Snapshot>;
  /** Undoes what has changed since `snapshot`, where it can, with copies in `keepIn`. Returns whether any had. */
  discard(snapshot: Snapshot, keepIn?: string): Promise<boolean>;
  /** The changes since the start, for a judge. */
  diff(snapshot: Snapshot): Promise<string | undefined>;
  /** Sees that the snapshot is on the branch, and describes the branch. */
  review(snapshot: Snapshot): Promise<Review | undefined>;
  /** Frees the disk, once the work is safe on the branch. New ignored files, which the branch lacks, are set aside. */
  remove(): Promise<void>;
};
