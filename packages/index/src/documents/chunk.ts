const USUAL_CHARACTERS = 900;
const MAX_CHARACTERS = 2000;
const PIECE = new RegExp(`.{1,${MAX_CHARACTERS}}(?![\\udc00-\\udfff])|.`, "gs");

/** A run of whole lines under one heading, which names the headings above it too. */
export type Chunk = { first: number; last: number; heading: string; text: string };

/** Cuts Markdown at headings, and long sections between paragraphs. Only what is too long is cut inside a code block. */
export function chunkMarkdown(markdown: string): Chunk[] {
  const chunks: Chunk[] = [];
  const headings: string[] = [];
  const headed = new Set<Chunk>();
  let open: Chunk | undefined;
  let fence: string | undefined;

  for (const [index, line] of markdown.split(/\r\n|\r|\n/).entries()) {
    const [, hashes, title = ""] = (!fence && /^ {0,3}(#{1,6})[ \t]+(.*)/.exec(line)) || [];
    fence = fenceAfter(line, fence);
    if (hashes) {
      headings.length = hashes.length;
      headings[hashes.length - 1] = title.trim().slice(0, 200);
    }
    const isBlank = line.trim() === "";
    if (hashes || (isBlank && !fence && (open?.text.length ?? 0) >= USUAL_CHARACTERS)) open = undefined;

    for (const piece of piecesOf(line)) {
      if (open && open.text.length + piece.length < MAX_CHARACTERS) {
        open.text += `\n${piece}`;
        if (!isBlank) open.last = index + 1;
      } else if (piece.trim() === "") {
        open = undefined;
      } else {
        open = { first: index + 1, last: index + 1, heading: headings.filter(Boolean).join(" > "), text: piece };
        chunks.push(open);
        if (hashes && piece === line) headed.add(open);
      }
    }
  }
  // A heading with nothing under it is in the headings of what follows.
  return chunks
    .filter((chunk) => !headed.has(chunk) || chunk.last > chunk.first)
    .map((chunk) => ({ ...chunk, text: chunk.text.trimEnd() }));
}

/** The marks of the code block that is open after `line`, by CommonMark's rules. */
function fenceAfter(line: string, fence: string | undefined): string | undefined {
  const [, marks = "", rest = ""] = /^\s*(`{3,}|~{3,})(.*)/.exec(line) ?? [];
  if (fence) return marks.startsWith(fence) && rest.trim() === "" ? undefined : fence;
  const isInlineCode = marks.startsWith("`") && rest.includes("`");
  return marks && !isInlineCode ? marks : undefined;
}

/** A line in pieces that each fit a chunk, never cut between the halves of a character. */
function piecesOf(line: string): string[] {
  return line.length <= MAX_CHARACTERS ? [line] : (line.match(PIECE) ?? []);
}
