import { readFileSync } from "node:fs";
import { marked, type Token } from "marked";

export type Block = { language: string; text: string };

/** Every token of a Markdown file, those in lists and tables too, in reading order. */
export function readTokens(file: string): Token[] {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(readFileSync(file, "utf8")), (token) => void tokens.push(token));
  return tokens;
}

export const readBlocks = (file: string): Block[] =>
  readTokens(file).flatMap((token) => (token.type === "code" ? { language: token.lang ?? "", text: token.text } : []));

/** The file that a block shows, if its first line is a comment that holds only the file's name. */
export function fileIn({ text }: Block): { name: string; content: string } | undefined {
  const [, name] = /^(?:#|\/\/|<!--) ([\w~./-]*\.\w+)(?: -->)?\n/.exec(text) ?? [];
  return name ? { name, content: `${text}\n` } : undefined;
}
