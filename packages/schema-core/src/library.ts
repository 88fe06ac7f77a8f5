/** A piece of a Markdown file that search found. `lines` are its first and last, counted from 1. */
export type Passage = { file: string; lines: [number, number]; heading: string; score: number; text: string };

/** A schema file's prompt. `{{name}}` in its text stands for that argument. */
export type Prompt = {
  /** `NAMESPACE_PROMPT`. */
  name: string;
  description?: string;
  arguments: { name: string; description?: string; required: boolean }[];
  text: string;
};

/** What a catalog holds for reading, beside its tools. A document's name is its path within its catalog folder. */
export type Library = {
  documents(): Promise<string[]>;
  /** Nothing unless it is one of `documents`. */
  read(name: string): Promise<string | undefined>;
  /** Best first, and any files that could not be read. */
  search(query: string, limit: number): Promise<{ passages: Passage[]; errors: string[] }>;
  prompts(): Promise<Prompt[]>;
};

/** A slot in a prompt's text. Its one group is the argument's name. */
export const PROMPT_SLOT = /\{\{\s*([\w-]+)\s*\}\}/g;
