import type { Lease } from "@toolrail/workers";
import type { Dispatcher } from "undici";
import { baseMediaType, isJsonType } from "../media-type.ts";
import { streamKind } from "../reply/streams.ts";
import type { HttpRequest } from "../request/build.ts";
import { type Download, startDownload } from "./download.ts";
import { bodyTooLarge, type TransportError, timedOut } from "./errors.ts";
import { leaseMemory, MAX_SMALL_BYTES, OVER_SHARE } from "./shares.ts";
import type { Connection, Exchange } from "./types.ts";

/** How long a read of live events waits for another before it returns those that it has. */
const QUIET_SECONDS = 2;
/** A saved reply is also checked for a reported failure, if it is JSON or no longer than this. */
const MAX_CHECKED_BYTES = 2 ** 16;

/** Takes in the body of one response. `end` is given the error that stopped it, if any. */
export type Receiver = {
  write(chunk: Buffer): void;
  end(response: Exchange, error?: TransportError): Exchange | Promise<Exchange>;
};

type Flow = Connection & { controller: Dispatcher.DispatchController; stop(error: TransportError): void };

/** Chooses where a response's body goes, and whether it may end before the server ends it. */
export function createReceiver({ method, url }: HttpRequest, { status, headers }: Exchange, flow: Flow): Receiver {
  const hasResult = status < 300 && status !== 204;
  const kind = hasResult && !headers["content-length"] && streamKind(baseMediaType(headers["content-type"] ?? ""), url);
  const receiver =
    hasResult && flow.download ? toDownload(flow.download, headers, flow, kind === "live") : toMemory(flow);
  if (!kind) return receiver;

  // A write's events tell how it is going, so they are awaited however long the pauses are.
  const isWatching = kind === "live" && method === "GET";
  const quiet = isWatching ? setTimeout(() => flow.stop(timedOut(QUIET_SECONDS)), QUIET_SECONDS * 1000) : undefined;
  return {
    write(chunk) {
      quiet?.refresh();
      receiver.write(chunk);
    },
    end(response, error) {
      clearTimeout(quiet);
      const isCut = error?.code === "TIMEOUT" || (error?.code === "REPLY_TOO_LARGE" && kind === "live");
      return isCut ? receiver.end({ ...response, isCut }) : receiver.end(response, error);
    },
  };
}

function toMemory({ maxBytes, stop, caller, controller }: Flow): Receiver {
  const chunks: Buffer[] = [];
  let bytes = 0;
  let lease: Lease | undefined;
  let wasPaused = false;
  return {
    write(chunk) {
      bytes += chunk.length;
      if (bytes > maxBytes) return stop(bodyTooLarge(maxBytes));
      chunks.push(chunk);
      if (caller === undefined || bytes <= MAX_SMALL_BYTES) return;
      lease ??= leaseMemory(caller, controller, stop);
      lease.add(chunk.length);
      wasPaused ||= controller.paused;
    },
    end(response, error) {
      lease?.finish();
      // The API is not to blame for the time that its reply was paused.
      if (error) return { ...response, error: error.code === "TIMEOUT" && wasPaused ? OVER_SHARE : error, lease };
      response.body = chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks.splice(0));
      response.lease = lease;
      return response;
    },
  };
}

function toDownload(download: Download, headers: Exchange["headers"], flow: Flow, isEndless: boolean): Receiver {
  const { controller, deadline, maxBytes, stop } = flow;
  const maxKeptBytes = isJsonType(headers["content-type"] ?? "") ? maxBytes : MAX_CHECKED_BYTES;
  const { input, done } = startDownload(download, headers["content-encoding"] ?? "", maxKeptBytes);
  const result = done.catch((cause: Error) => {
    const message = `The reply could not be saved: ${cause.message}`;
    const error: TransportError = { code: "UPSTREAM_ERROR", message, nextStep: "Deal with that, then call again." };
    stop(error);
    return { error };
  });
  input.on("drain", () => controller.resume());
  return {
    write(chunk) {
      if (!isEndless) deadline.restart();
      if (!input.write(chunk)) controller.pause();
    },
    async end(response, error) {
      if (error) input.destroy(new Error(error.message));
      else input.end();
      // A retry writes to the same file, so this waits until it is closed.
      const ended = await result;
      if ("error" in ended) return { ...response, error: error ?? ended.error };
      return { ...response, body: ended.body ?? response.body, saved: { wasMasked: ended.wasMasked } };
    },
  };
}
