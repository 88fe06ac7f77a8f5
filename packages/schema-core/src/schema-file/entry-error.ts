import type { Path } from "@toolrail/error-shape";

/** An error in one tool's entry, with the path to it from that entry. */
export class EntryError extends Error {
  readonly path: Path;
  constructor(path: Path, message: string) {
    super(message);
    this.path = path;
  }
}

/** The end of a message about an unknown name. */
export const didYouMean = (meant: string | undefined) => (meant ? `; did you mean ${meant}?` : "");
