import type { ToolIndex } from "@toolrail/index";
import type { Credentials } from "@toolrail/schema-core";

/** Where a catalog keeps its files. None of them need exist. */
export type CatalogPaths = {
  /** The schema files. */
  catalog: string;
  /** The copies of documents that `add` keeps. */
  documents: string;
  /** The index's cache. */
  cache: string;
  /** The files that were removed or replaced. */
  removed: string;
  /** The file of variables, to which `add` saves the secrets that it finds. */
  env: string;
};

/** Reads and writes files of variables, such as `.env`. */
export type EnvFiles = {
  read(file: string): Record<string, string>;
  /** Whether a value can be written so that it reads back unchanged. */
  canHold(name: string, value: string): boolean;
  /** The text of `file` with these variables added. */
  textWith(file: string, variables: [name: string, value: string][]): string;
};

/** What every operation on a catalog works from. */
export type CatalogContext = {
  paths: CatalogPaths;
  index: ToolIndex;
  /** It may throw for a variable that cannot be read. */
  credentials: Credentials;
  /** All variables, for the proxy settings. */
  variables(): Record<string, string | undefined>;
  envFiles: EnvFiles;
  progress(message: string): void;
};
