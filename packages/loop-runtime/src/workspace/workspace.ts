import type { Review, Snapshot } from "../rules/events.ts";

/** Where agents and checks work. Paths are relative to `root`, and one that ends in `/` is a whole folder. */
export type Workspace = {
  root: string;
  /** Where commands run: `root`, or the folder in it that the run was started from. */
  directory: string;
  /** Creates the files, from the base commit or from a snapshot. It is safe to repeat after a crash. */
  create(from?: Snapshot): Promise<void>;
  /** Called once setup has run: what git ignores now is never committed, whatever becomes of the ignore rules. */
  seal(): Promise<void>;
  /** Lists every file. An ignored folder is listed as one entry. */
  list(): Promise<string[]>;
  /** Lists the ignored files that have appeared since setup. */
  newIgnored(): Promise<string[]>;
  /** Replaces the files with those of a git tree, for `save` to commit. Ignored files stay. */
  checkOut(tree: string): Promise<void>;
  /** Saves a snapshot of the files, after `previous`. */
  save(previous: Snapshot | undefined, message: string): Promise<Snapshot>;
  /**
   * Reverts the changes since `snapshot` where it can, with copies in `keepIn`. Returns whether anything had changed.
   */
  discard(snapshot: Snapshot, keepIn?: string): Promise<boolean>;
  /** The changes since the start, cut at `max` characters. */
  diff(snapshot: Snapshot, max?: number): Promise<string | undefined>;
  /** Makes sure that the snapshot is on the branch, and describes the branch. */
  review(snapshot: Snapshot): Promise<Review | undefined>;
  /** Frees the disk, once the work is safe on the branch. New ignored files, which the branch lacks, are set aside. */
  remove(): Promise<void>;
};
