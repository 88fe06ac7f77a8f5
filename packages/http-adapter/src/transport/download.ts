import { PassThrough, pipeline, type Readable, type Writable } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import type { ExecuteOptions } from "@toolrail/schema-core";
import { isLongSecret } from "@toolrail/schema-core/calls";

/** Where a successful reply is streamed to, and the secrets that must not get there. */
export type Download = { save: NonNullable<ExecuteOptions["save"]>; secrets(): string[] };

/** `body` is the whole reply if it was small enough to keep too, so that it can be checked like any other. */
export type Downloaded = { body?: Buffer; wasMasked: boolean };

/** Starts saving a reply, whose bytes are then written to `input`. */
export function startDownload({ save, secrets }: Download, encoding: string, maxKeptBytes: number) {
  const input = new PassThrough();
  let decoded: Readable = input;
  for (const name of (encoding.toLowerCase().match(/\b(gzip|deflate|br)\b/g) ?? []).reverse())
    decoded = pipeline(decoded, name === "br" ? createBrotliDecompress() : createUnzip(), () => {});
  const hidden = secrets()
    .filter(isLongSecret)
    .map((secret) => Buffer.from(secret));
  // The end of each chunk waits for the next, because a secret may span the two.
  const overlap = Math.max(0, ...hidden.map(({ length }) => length - 1));
  let kept: Buffer[] | undefined = [];
  let wasMasked = false;

  async function* masked(): AsyncIterable<Buffer> {
    let [rest, size] = [Buffer.alloc(0), 0];
    for await (const chunk of decoded as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > maxKeptBytes) kept = undefined;
      kept?.push(chunk);
      const bytes = Buffer.concat([rest, chunk]);
      for (const secret of hidden) {
        for (let at = bytes.indexOf(secret); at >= 0; at = bytes.indexOf(secret, at + secret.length)) {
          bytes.fill("*", at, at + secret.length);
          wasMasked = true;
        }
      }
      const end = Math.max(0, bytes.length - overlap);
      rest = bytes.subarray(end);
      yield bytes.subarray(0, end);
    }
    yield rest;
  }

  // An error that comes before `save` starts to read is reported when it does.
  input.on("error", () => {});
  const done = save(masked()).then((): Downloaded => ({ body: kept && Buffer.concat(kept), wasMasked }));
  return { input: input as Writable, done };
}
