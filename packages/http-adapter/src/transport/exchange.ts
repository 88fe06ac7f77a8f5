import type { Dispatcher } from "undici";
import type { HttpRequest } from "../request/build.ts";
import type { Headers } from "../request/headers.ts";
import type { Deadline } from "./deadline.ts";
import { decompress } from "./decompress.ts";
import { type Fault, networkFault, overCap } from "./faults.ts";

/** The largest reply to a call, after decompression. */
export const MAX_BODY_BYTES = 16 * 2 ** 20;

/** What a request travels by, and its limits. */
export type Line = {
  dispatcher: Dispatcher;
  deadline: Deadline;
  mostBytes: number;
  /** No redirect takes it to another origin. */
  isConfined?: boolean;
};

/** One request and whatever came back. */
export type Exchange = {
  /** False only if it is certain that the API got no byte of the request. */
  wasSent: boolean;
  /** 0 if none arrived. */
  status: number;
  headers: Headers;
  /** Decompressed, and empty if there is a `fault`. */
  body: Buffer;
  fault?: Fault;
};

const NO_BYTES = Buffer.alloc(0);

/** Sends a request once and reads its reply. It never throws. */
export async function exchange(request: HttpRequest, line: Line): Promise<Exchange> {
  const answer = await dispatch(request, line);
  const encoding = answer.headers["content-encoding"];
  if (!encoding || answer.body.length === 0) return answer;
  const body = await decompress(answer.body, encoding, line.mostBytes);
  return Buffer.isBuffer(body) ? { ...answer, body } : { ...answer, body: NO_BYTES, fault: body };
}

// `undici.request` neither says whether a request was written, nor gives up while it connects. `dispatch` does both.
function dispatch(request: HttpRequest, { dispatcher, deadline, mostBytes }: Line): Promise<Exchange> {
  return new Promise((resolve) => {
    const answer: Exchange = { wasSent: false, status: 0, headers: {}, body: NO_BYTES };
    const chunks: Buffer[] = [];
    let bytes = 0;
    let isOver = false;
    let inFlight: Dispatcher.DispatchController | undefined;
    const fail = (fault: Fault) => {
      if (isOver) return;
      isOver = true;
      resolve({ ...answer, wasSent: answer.wasSent && !fault.isUnsent, fault });
      inFlight?.abort(new Error(fault.message));
    };
    deadline.onStop(fail);
    if (isOver) return;
    const handler: Dispatcher.DispatchHandler = {
      // Called on an open connection, just before the first byte is written.
      onRequestStart(controller) {
        if (isOver) return controller.abort(new Error("The call is over"));
        inFlight = controller;
        answer.wasSent = true;
      },
      onResponseStart(_, status, headers) {
        if (status >= 200) Object.assign(answer, { status, headers: joinRepeated(headers) });
      },
      onResponseData(_, chunk) {
        bytes += chunk.length;
        if (bytes > mostBytes) fail(overCap(mostBytes));
        else chunks.push(chunk);
      },
      onResponseEnd() {
        isOver = true;
        resolve({ ...answer, body: Buffer.concat(chunks) });
      },
      onResponseError: (_, error) => fail(networkFault(error, request.url)),
    };
    dispatcher.dispatch(toOptions(request), handler);
  });
}

function toOptions({ method, url, headers, body }: HttpRequest): Dispatcher.DispatchOptions {
  const written: Headers = {};
  // undici writes one byte for each character; this makes those bytes UTF-8.
  for (const [name, value] of Object.entries(headers)) {
    written[name] = /[\x80-\uffff]/.test(value) ? Buffer.from(value).toString("latin1") : value;
  }
  return { origin: url.origin, path: url.pathname + url.search, method, headers: written, body };
}

function joinRepeated(headers: Record<string, string | string[] | undefined>): Headers {
  const joined: Headers = {};
  for (const [name, value = ""] of Object.entries(headers)) {
    const values = [value].flat();
    joined[name] = ["link", "content-encoding", "set-cookie"].includes(name) ? values.join(", ") : (values[0] ?? "");
  }
  return joined;
}
