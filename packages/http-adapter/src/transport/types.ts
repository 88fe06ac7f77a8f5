import type { Lease } from "@toolrail/workers";
import type { Dispatcher } from "undici";
import type { Headers } from "../request/headers.ts";
import type { Deadline } from "./deadline.ts";
import type { Download } from "./download.ts";
import type { TransportError } from "./errors.ts";

/** The connection pool that sends a request, and the limits that apply to it. */
export type Connection = {
  dispatcher: Dispatcher;
  deadline: Deadline;
  maxBytes: number;
  /** If set, a large reply counts against this caller's share. */
  caller?: string;
  /** If set, redirects to another origin are not followed. */
  isSameOriginOnly?: boolean;
  /** If set, the body of a success is streamed there. */
  download?: Download;
};

/** The result of sending one HTTP request: its response, or the error that prevented a complete one. */
export type Exchange = {
  /** False only if it is certain that the API got no byte of the request. */
  wasSent: boolean;
  /** The HTTP status, or 0 if no response arrived. */
  status: number;
  headers: Headers;
  /** The decompressed body. It is empty if there is an `error`. */
  body: Buffer;
  /** The body as JSON, if it is so large that it was parsed in pieces. It is not masked. */
  parsed?: object;
  error?: TransportError;
  /** The reply is a stream that was still open, and `body` is what had arrived. */
  isCut?: boolean;
  /** Set if the body was streamed to a download. `body` then holds it only if it is small. */
  saved?: { wasMasked: boolean };
  /** The part of its caller's share that a large body holds until it is parsed. */
  lease?: Lease;
};
