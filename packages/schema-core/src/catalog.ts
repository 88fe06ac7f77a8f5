import type { Problem } from "./interfaces.ts";
import type { Tool } from "./tool.ts";

/** A namespace, with the file that it comes from and how many tools it has. */
export type Namespace = { name: string; description: string; tools: number; file: string };

/** A tool that search found. A higher score is a better match. */
export type Match = {
  tool: Tool;
  score: number;
  /** By required argument, the tools whose replies hold values for it, best first. */
  needs?: Record<string, string[]>;
  /** Set when the match is weak: the words of the query that the tool lacks, or only mentions in passing. */
  missed?: string[];
};

/** Which tools to look among. `accept` is given each tool's name. */
export type Among = { namespace?: string; accept?(name: string): boolean };

/** What a model makes of one query. */
export type Similarity = {
  /** The names of the tools that are nearest in meaning. They are ranked even if they share no word with the query. */
  nearest: string[];
  /** The cosine similarity of a tool to the query. */
  of(name: string): number | undefined;
};

/** The options of a catalog's search. */
export type SearchOptions = Among & {
  limit: number;
  similarity?: Similarity;
  /** Called if the search is not as good as it was set up to be. */
  onWarning?(message: string): void;
};

/** Where a gateway finds its tools. Each answer reflects the files as they are now. */
export type Catalog = {
  /** With `isInner`, for a call that a tool makes, it also finds an excluded tool, and a renamed one by its old name. */
  lookup(name: string, options?: { isInner?: boolean }): Promise<Tool | undefined>;
  /** Best first. `query` is plain words, with any punctuation. */
  search(query: string, options: SearchOptions): Promise<Match[]>;
  /**
   * In order of name, starting after the name `after`. With `outlines`, a catalog may give each tool's `toOutline`, which
   * it can keep in memory for those who go through every tool.
   */
  list(options: Among & { after?: string; limit: number; outlines?: boolean }): Promise<Tool[]>;
  names(namespace?: string): Promise<string[]>;
  namespaces(): Promise<Namespace[]>;
  /** What was wrong with the files when the catalog last looked at them. */
  problems(): Promise<Problem[]>;
};
