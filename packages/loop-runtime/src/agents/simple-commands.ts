/** Splits a shell line at `&&`, `|`, `;` and the like. */
export const splitCommands = (line: string): string[] =>
  (line.match(/(?:"[^"]*"|'[^']*'|>&|[^&|;\n])+/g) ?? []).map((part) => part.trim()).filter(Boolean);

/**
 * Splits compound commands, because the CLIs permit each part separately. Parts that their rule syntax cannot express
 * are left out.
 */
export const simpleCommands = (lines: string[]): string[] =>
  [...new Set(lines.flatMap(splitCommands))].filter((part) => !/[(),\n]/.test(part));
