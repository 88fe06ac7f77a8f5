import type { ToolIndex } from "@toolrail/index";
import type { Adapter, Auth, Credentials, EnvFiles } from "@toolrail/schema-core";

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

/** What reading a catalog's files needs. */
export type SourceContext = {
  paths: CatalogPaths;
  /** The kinds of source. `add` offers its input to them in this order. */
  adapters: readonly Adapter[];
  /** It may throw for a variable that cannot be read. */
  credentials: Credentials;
  /** The value of a credential that comes from a sign-in or a program, if there is one for `url`. */
  loadCredential?(namespace: string, auth: Auth, url: string): Promise<string | undefined>;
  /** All variables, for the proxy settings. */
  variables(): Record<string, string | undefined>;
  progress(message: string): void;
};

/** What every operation on a catalog works from. `index` is opened with the options from `catalogSource`. */
export type CatalogContext = SourceContext & { index: ToolIndex; envFiles: EnvFiles };
