const longestTicks = (text: string) => (text.match(/`+/g) ?? []).reduce((max, { length }) => Math.max(max, length), 0);

/** Text in a code block that nothing in it can close. */
export function fenced(text: string): string {
  const fence = "`".repeat(Math.max(3, longestTicks(text) + 1));
  return `${fence}\n${text.replace(/^\n+/, "").trimEnd()}\n${fence}`;
}

/** Text as inline code, on one line. */
export function code(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  const ticks = "`".repeat(longestTicks(line) + 1);
  return ticks.length > 1 ? `${ticks} ${line} ${ticks}` : `${ticks}${line}${ticks}`;
}

/** A string or a falsy value, so that `condition && text` can be written in a list. */
export type Maybe = string | false | 0 | undefined;

export const paragraphs = (...parts: Maybe[]) => parts.filter(Boolean).join("\n\n");

export const section = (title: string, ...parts: Maybe[]): Maybe =>
  parts.some(Boolean) && paragraphs(`## ${title}`, ...parts);

export const bullets = (...items: Maybe[]) =>
  items
    .filter(Boolean)
    .map((item) => `- ${item}`)
    .join("\n");
