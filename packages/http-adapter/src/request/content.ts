import type { Upload } from "@toolrail/schema-core/calls";

/** The bytes of a request's body, in memory or to be streamed. */
export type Content = Buffer | Upload;

export const sizeOf = (content: Content) => (Buffer.isBuffer(content) ? content.length : content.size);

/** Joins pieces into one body, which is streamed if any of them is. */
export function joinContent(pieces: (string | Content)[]): Content {
  const all = pieces.map((piece) => (typeof piece === "string" ? Buffer.from(piece) : piece));
  if (all.every((piece) => Buffer.isBuffer(piece))) return Buffer.concat(all);
  return {
    size: all.reduce((sum, piece) => sum + sizeOf(piece), 0),
    async *open() {
      for (const piece of all) yield* Buffer.isBuffer(piece) ? [piece] : piece.open();
    },
  };
}
