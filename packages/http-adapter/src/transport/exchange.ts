import { Readable } from "node:stream";
import { setImmediate } from "node:timers";
import { promisify } from "node:util";
import zlib from "node:zlib";
import { shareRuns } from "@toolrail/schema-core/calls";
import { yieldIfBusy } from "@toolrail/workers";
import type { Dispatcher } from "undici";
import type { HttpRequest } from "../request/build.ts";
import type { Headers } from "../request/headers.ts";
import type { Deadline } from "./deadline.ts";
import { bodyTooLarge, type TransportError, toTransportError } from "./errors.ts";
import { createReceiver, type Receiver } from "./receive.ts";
import { inTurn, MAX_SMALL_BYTES } from "./shares.ts";
import type { Connection, Exchange } from "./types.ts";

const MAX_ENCODINGS = 3;
/** A smaller reply costs no more than the request that led to it, which has waited for its place already. */
const MAX_LIGHT_BYTES = 32 * 1024;

const UNDECODABLE: TransportError = {
  code: "UPSTREAM_ERROR",
  message: "The reply could not be decompressed as its Content-Encoding says",
  nextStep: "Call again later, and tell a person if it goes on.",
};

/** The largest reply to a call, after decompression. */
export const MAX_BODY_BYTES = 16 * 2 ** 20;

const NO_BYTES = Buffer.alloc(0);

/** Sends a request once and reads its reply. It never throws. */
export async function exchange(request: HttpRequest, connection: Connection): Promise<Exchange> {
  const response = await dispatch(request, connection);
  const { caller, maxBytes } = connection;
  const { lease } = response;
  const isLarge = lease !== undefined || response.body.length > MAX_SMALL_BYTES;
  if (!isLarge && !response.headers["content-encoding"]) return whenNotBusy(caller, response);
  try {
    if (response.error) return response;
    // A few compressed bytes can be a large reply too.
    const small = isLarge ? undefined : await unpack(response, Math.min(maxBytes, MAX_SMALL_BYTES));
    if (small && small.error?.code !== "REPLY_TOO_LARGE") return whenNotBusy(caller, small);
    return await (caller === undefined ? unpack(response, maxBytes) : inTurn(caller, () => unpack(response, maxBytes)));
  } finally {
    lease?.release();
  }
}

/** Replies that arrive together go through each step together, which is faster since its code stays in the CPU's caches. */
const otherReplies = shareRuns(() => {}, setImmediate);

function whenNotBusy(caller: string | undefined, response: Exchange): Exchange | Promise<Exchange> {
  if (caller === undefined || response.body.length <= MAX_LIGHT_BYTES) return otherReplies().then(() => response);
  return yieldIfBusy(caller, { isNew: true })?.then(() => response) ?? response;
}

async function unpack(response: Exchange, maxBytes: number): Promise<Exchange> {
  const encoding = response.headers["content-encoding"];
  if (!encoding || response.body.length === 0 || response.saved) return response;
  const body = await decompress(response, encoding, maxBytes);
  return Buffer.isBuffer(body) ? { ...response, body } : { ...response, body: NO_BYTES, error: body };
}

// `undici.request` does not report whether a request was written, and cannot be aborted while it connects. `dispatch`
// can do both.
function dispatch(request: HttpRequest, connection: Connection): Promise<Exchange> {
  const { dispatcher, deadline } = connection;
  return new Promise((resolve) => {
    const response: Exchange = { wasSent: false, status: 0, headers: {}, body: NO_BYTES };
    let receiver: Receiver | undefined;
    let isSettled = false;
    let inFlight: Dispatcher.DispatchController | undefined;
    const settle = (error?: TransportError) => {
      if (isSettled) return;
      isSettled = true;
      const ended = { ...response, wasSent: response.wasSent && !error?.wasNotDelivered };
      resolve(receiver ? receiver.end(ended, error) : { ...ended, error });
      if (error) inFlight?.abort(new Error(error.message));
    };
    deadline.onStop(settle);
    if (isSettled) return;
    const handler: Dispatcher.DispatchHandler = {
      // Called on an open connection, just before the first byte is written.
      onRequestStart(controller) {
        if (isSettled) return controller.abort(new Error("The call is over"));
        inFlight = controller;
        response.wasSent = true;
      },
      onResponseStart(controller, status, headers) {
        if (status < 200) return;
        Object.assign(response, { status, headers: joinRepeated(headers) });
        receiver = createReceiver(request, response, { controller, stop: settle, ...connection });
      },
      onResponseData: (_, chunk) => receiver?.write(chunk),
      onResponseEnd: () => settle(),
      onResponseError: (_, error) => settle(toTransportError(error, request.url)),
    };
    dispatcher.dispatch(toOptions(request, deadline), handler);
  });
}

function toOptions({ method, url, headers, body }: HttpRequest, deadline: Deadline): Dispatcher.DispatchOptions {
  const written: Headers = {};
  // undici writes headers as Latin-1, so other text is converted to its UTF-8 bytes first.
  for (const [name, value] of Object.entries(headers)) {
    written[name] = /[\x80-\uffff]/.test(value) ? Buffer.from(value).toString("latin1") : value;
  }
  const target = { origin: url.origin, path: url.pathname + url.search, method };
  if (!body || Buffer.isBuffer(body)) return { headers: written, body, ...target };
  const chunks = Readable.from(restarting(body.open(), deadline), { objectMode: false });
  return { ...target, headers: { ...written, "content-length": String(body.size) }, body: chunks };
}

async function* restarting(chunks: AsyncIterable<Buffer>, deadline: Deadline): AsyncIterable<Buffer> {
  for await (const chunk of chunks) {
    deadline.restart();
    yield chunk;
  }
}

function joinRepeated(headers: Record<string, string | string[] | undefined>): Headers {
  const joined: Headers = {};
  for (const [name, value = ""] of Object.entries(headers)) {
    if (typeof value === "string") joined[name] = value;
    else joined[name] = ["link", "content-encoding", "set-cookie"].includes(name) ? value.join(", ") : (value[0] ?? "");
  }
  return joined;
}

/** Decodes a Content-Encoding. It stops as soon as the output exceeds `maxBytes`. */
async function decompress(
  { body, isCut }: Exchange,
  header: string,
  maxBytes: number,
): Promise<Buffer | TransportError> {
  // Servers also put `identity`, `none` or a charset here, none of which changes the bytes.
  const encodings = header.toLowerCase().match(/\b(gzip|deflate|br|zstd|compress)\b/g) ?? [];
  if (encodings.length > MAX_ENCODINGS) return UNDECODABLE;
  try {
    let bytes = body;
    for (const encoding of encodings.reverse()) {
      const flush = encoding === "br" ? zlib.constants.BROTLI_OPERATION_FLUSH : zlib.constants.Z_SYNC_FLUSH;
      const options = { maxOutputLength: maxBytes, ...(isCut && { finishFlush: flush }) };
      const decoder = decoderOf(encoding, bytes);
      // For a small reply, going to another thread and back costs more than the work.
      const isSmall = Math.max(bytes.length, maxBytes) <= MAX_SMALL_BYTES;
      bytes = isSmall
        ? zlib[`${decoder}Sync`](bytes, options)
        : await promisify(zlib[decoder] as typeof zlib.unzip)(bytes, options);
    }
    return bytes;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE" ? bodyTooLarge(maxBytes) : UNDECODABLE;
  }
}

function decoderOf(encoding: string, bytes: Buffer) {
  if (encoding === "br") return "brotliDecompress";
  // `deflate` is sent both with zlib's header, whose first byte ends in 8, and without.
  return encoding === "deflate" && (bytes[0] ?? 0) % 16 !== 8 ? "inflateRaw" : "unzip";
}
