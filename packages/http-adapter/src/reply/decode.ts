import { isUtf8 } from "node:buffer";
import { type Masker, parseJson } from "@toolrail/schema-core";
import { passedLimit, shorten } from "@toolrail/schema-core/calls";
import { baseMediaType, isJsonType } from "../media-type.ts";
import { type TransportError, tooLarge } from "../transport/errors.ts";
import { MAX_DEPTH } from "../transport/large-json.ts";
import type { Exchange } from "../transport/types.ts";
import { toRecords } from "./streams.ts";

const TOO_DEEP = { error: tooLarge(`is nested more than ${MAX_DEPTH} levels deep`) };

const UTF_8 = new TextDecoder("utf-8", { fatal: true });

const TEXT_TYPE = /^text\/|[/+-](json|xml|yaml|javascript|ndjson|urlencoded)$/;
const BINARY_TYPE = /^(image|audio|video|font)\/|\/(octet-stream|pdf|zip|gzip)$|protobuf|msgpack|cbor/;

/** A decoded and masked body. There is no `data` if the body is empty or there is an `error`. */
export type Decoded = { data?: unknown; isBinary?: boolean; warning?: string; error?: TransportError };

/** `parseJson`, or a function that does the same. */
export type Parse = (text: string) => unknown;

/** Reads a body as JSON, text or bytes, by its media type. */
export function decodeReply(
  { headers, body, parsed: known, error, isCut = false }: Exchange,
  masker: Masker,
  parse: Parse = parseJson,
): Decoded {
  if (error) return { error };
  if (body.length === 0 && !isCut) return {};
  const contentType = headers["content-type"] ?? "";
  const type = baseMediaType(contentType);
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
  const records = toRecords(text, type, isCut);
  if (records) return { warning, ...checked(records, masker) };
  const isDeclared = isJsonType(type);
  if (isDeclared && text.trim() === "") return {};
  const mayBeJson = isDeclared || ((type === "" || type === "text/plain") && /^\s*[[{]/.test(text));
  // The depth of a text that was parsed in pieces has been checked already.
  if (mayBeJson && known) return { warning, data: masker.json(known, text) };
  const parsed = mayBeJson ? toJson(text, masker, parse) : undefined;
  if (parsed) return { warning, ...parsed };
  const isBroken = "The reply is labelled as JSON but does not parse, so data is its text.";
  return { data: masker.text(text), warning: isDeclared ? isBroken : warning };
}

/** Returns the body of an error response as error details, masked and then cut to a few KB. */
export function upstreamDetails(response: Exchange, masker: Masker): { upstream?: unknown } {
  const { data, isBinary } = decodeReply(response, masker);
  if (data === undefined) return {};
  if (isBinary) return { upstream: `(${response.body.length} bytes that are not text)` };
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
    const decoder = charset === "utf-8" ? UTF_8 : new TextDecoder(charset, { fatal: true });
    if (decoder.encoding === "utf-8") return { text: decoder.decode(body) };
    // Without `stream`, Node 20 reads windows-1252 as Latin-1, and loses the euro sign and curly quotes.
    return { text: decoder.decode(body, { stream: true }) + decoder.decode() };
  } catch {
    const warning = "The reply is not valid in its charset, so it was read as UTF-8 and may have wrong characters.";
    return { text: new TextDecoder().decode(body), warning };
  }
}

function toJson(text: string, masker: Masker, parse: Parse): Decoded | undefined {
  try {
    return checked(parse(text), masker, text);
  } catch (error) {
    return error instanceof RangeError ? TOO_DEEP : undefined;
  }
}

function checked(data: unknown, masker: Masker, source?: string): Decoded {
  return passedLimit(data, { depth: MAX_DEPTH }) ? TOO_DEEP : { data: masker.json(data, source) };
}
