const USUAL_CHARACTERS = 900;
const MOST_CHARACTERS = 2000;

/** A run of whole lines under one heading, which names the headings above it too. */
export type Chunk = { first: number; last: number; heading: string; text: string };

/** Cuts Markdown at headings, and long sections between paragraphs. Only what is too long is cut inside a code block. */
export function chunkMarkdown(markdown: string): Chunk[] {
  const chunks: Chunk[] = [];
  const headings: string[] = [];
  let open: Chunk | undefined;
  let fence: string | undefined;

  for (const [index, line] of markdown.split(/\r\n|\r|\n/).entries()) {
    const [, hashes, title = ""] = (!fence && /^ {0,3}(#{1,6})[ \t]+(.*)/.exec(line)) || [];
    const [, marks] = /^\s*(`{3,}|~{3,})/.exec(line) ?? [];
    if (marks && (!fence || marks.startsWith(fence))) fence = fence ? undefined : marks;
    if (hashes) {
      headings.length = hashes.length;
      headings[hashes.length - 1] = title.trim().slice(0, 200);
    }
    const isBlank = line.trim() === "";
    if (hashes || (isBlank && !fence && (open?.text.length ?? 0) >= USUAL_CHARACTERS)) open = undefined;

    for (let start = 0; start === 0 || start < line.length; start += MOST_CHARACTERS) {
      const piece = line.slice(start, start + MOST_CHARACTERS);
      if (open && open.text.length + piece.length < MOST_CHARACTERS) {
        open.text += `\n${piece}`;
        if (!isBlank) open.last = index + 1;
      } else if (!isBlank) {
        open = { first: index + 1, last: index + 1, heading: headings.filter(Boolean).join(" > "), text: piece };
        chunks.push(open);
      }
    }
  }
  // A heading with nothing under it is in the headings of what follows.
  return chunks
    .map((chunk) => ({ ...chunk, text: chunk.text.trimEnd() }))
    .filter(({ text }) => !/^ {0,3}#{1,6}[ \t].*$/.test(text));
}
