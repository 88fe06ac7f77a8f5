import { promisify } from "node:util";
import { brotliDecompress, inflateRaw, unzip } from "node:zlib";
import { bodyTooLarge, type TransportError } from "./errors.ts";

const MAX_ENCODINGS = 3;

const UNDECODABLE: TransportError = {
  code: "UPSTREAM_ERROR",
  message: "The reply could not be decompressed as its Content-Encoding says",
  nextStep: "Call again later, and tell a person if it goes on.",
};

/** Decodes a Content-Encoding off the main thread. It stops as soon as the output exceeds `maxBytes`. */
export async function decompress(body: Buffer, header: string, maxBytes: number): Promise<Buffer | TransportError> {
  // Servers also put `identity`, `none` or a charset here, none of which changes the bytes.
  const encodings = header.toLowerCase().match(/\b(gzip|deflate|br|zstd|compress)\b/g) ?? [];
  if (encodings.length > MAX_ENCODINGS) return UNDECODABLE;
  try {
    let bytes = body;
    for (const encoding of encodings.reverse()) {
      bytes = await promisify(decoderOf(encoding, bytes))(bytes, { maxOutputLength: maxBytes });
    }
    return bytes;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE" ? bodyTooLarge(maxBytes) : UNDECODABLE;
  }
}

function decoderOf(encoding: string, bytes: Buffer): typeof unzip {
  if (encoding === "br") return brotliDecompress;
  // `deflate` is sent both with zlib's header, whose first byte ends in 8, and without.
  return encoding === "deflate" && (bytes[0] ?? 0) % 16 !== 8 ? inflateRaw : unzip;
}
