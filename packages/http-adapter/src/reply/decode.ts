import { isUtf8 } from "node:buffer";
import { type Masker, parseJson } from "@toolrail/schema-core";
import { passedLimit, shorten } from "@toolrail/schema-core/calls";
import { essenceOf, isJsonType } from "../media-type.ts";
import type { Exchange } from "../transport/exchange.ts";
import { type Fault, tooLarge } from "../transport/faults.ts";

const MAX_DEPTH = 200;

const TEXT_TYPE = /^text\/|[/+-](json|xml|yaml|javascript|ndjson|urlencoded)$/;
const BINARY_TYPE = /^(image|audio|video|font)\/|\/(octet-stream|pdf|zip|gzip)$|protobuf|msgpack|cbor/;

/** A reply's body, masked. There is no `data` if it is empty or has a `fault`. */
export type Decoded = { data?: unknown; isBinary?: boolean; warning?: string; fault?: Fault };

/** Reads a body as JSON, text or bytes, by its media type. */
export function decodeReply({ headers, body, fault }: Exchange, masker: Masker): Decoded {
  if (fault) return { fault };
  if (body.length === 0) return {};
  const contentType = headers["content-type"] ?? "";
  const type = essenceOf(contentType);
  if (!isText(type, body)) {
    const bytes = masker.bytes(body);
    const media_type = masker.longOnly(type) || "application/octet-stream";
    return {
      data: { media_type, bytes: bytes.length, base64: bytes.toString("base64") },
      isBinary: true,
      ...(!bytes.equals(body) && { warning: "These bytes held a credential, and were changed to mask it." }),
    };
  }
  const { text, warning } = toText(body, contentType);
  const isDeclared = isJsonType(type);
  if (isDeclared && text.trim() === "") return {};
  const mayBeJson = isDeclared || ((type === "" || type === "text/plain") && /^\s*[[{]/.test(text));
  const parsed = mayBeJson ? toJson(text, masker) : undefined;
  if (parsed) return { warning, ...parsed };
  const isBroken = "The reply is labelled as JSON but does not parse, so data is its text.";
  return { data: masker.text(text), warning: isDeclared ? isBroken : warning };
}

/** What a failed reply says, masked and then cut to a few KB, as the details of an error. */
export function explanationOf(answer: Exchange, masker: Masker): { upstream?: unknown } {
  const { data, isBinary } = decodeReply(answer, masker);
  if (data === undefined) return {};
  if (isBinary) return { upstream: `(${answer.body.length} bytes that are not text)` };
  return { upstream: shorten(data) };
}

function isText(type: string, body: Buffer): boolean {
  if (TEXT_TYPE.test(type) || isJsonType(type)) return true;
  // A type that we do not know, such as a vendor's own, is text if its bytes are.
  return !BINARY_TYPE.test(type) && isUtf8(body) && !body.includes(0);
}

function toText(body: Buffer, contentType: string): { text: string; warning?: string } {
  const charset = /;\s*charset="?([^";\s]+)/i.exec(contentType)?.[1] ?? "utf-8";
  try {
    const decoder = new TextDecoder(charset, { fatal: true });
    if (decoder.encoding === "utf-8") return { text: decoder.decode(body) };
    // Without `stream`, Node 20 reads windows-1252 as Latin-1, and loses the euro sign and curly quotes.
    return { text: decoder.decode(body, { stream: true }) + decoder.decode() };
  } catch {
    const warning = "The reply is not valid in its charset, so it was read as UTF-8 and may have wrong characters.";
    return { text: new TextDecoder().decode(body), warning };
  }
}

function toJson(text: string, masker: Masker): Decoded | undefined {
  const tooDeep = { fault: tooLarge(`is nested more than ${MAX_DEPTH} levels deep`) };
  let data: unknown;
  try {
    data = parseJson(text);
  } catch (error) {
    return error instanceof RangeError ? tooDeep : undefined;
  }
  if (passedLimit(data, { depth: MAX_DEPTH })) return tooDeep;
  return { data: masker.json(data, text) };
}
