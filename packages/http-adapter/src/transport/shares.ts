// What a large reply may take of a process that callers share. A small one never gets here.

import { isUtf8 } from "node:buffer";
import { createMemoryShares, createSlots, type Lease, takeTurn } from "@toolrail/workers";
import type { Dispatcher } from "undici";
import { type TransportError, tooLarge } from "./errors.ts";
import { parseInPieces, scanJson } from "./large-json.ts";
import type { Exchange } from "./types.ts";

/** A reply of more bytes than this counts against its caller's share. */
export const MAX_SMALL_BYTES = 256 * 1024;

const MEGABYTES_PER_CALLER = 32;
/** An object takes some sixty bytes of memory, and as few as three of text. */
const MAX_CONTAINERS = 1_000_000;

export const OVER_SHARE: TransportError = {
  code: "RATE_LIMITED",
  message: `The reply was dropped, because unfinished replies fill this caller's share of memory (${MEGABYTES_PER_CALLER} MB at most)`,
  nextStep: "Wait for those calls to end, then call again with fewer large replies at once, or use save_to.",
};
const TOO_MANY_CONTAINERS = tooLarge("holds more than a million objects and lists");

const memory = createMemoryShares({ perCaller: MEGABYTES_PER_CALLER * 2 ** 20, total: 128 * 2 ** 20, waitSeconds: 3 });

/** A caller's large replies are decompressed and handed on one at a time, so the others wait as bytes. */
const unpacking = createSlots({ name: "large replies", total: 4, perCaller: 1 });

/** Counts a body against its caller's share of memory. Past that, the body is paused, and then stopped. */
export function leaseMemory(
  caller: string,
  controller: Dispatcher.DispatchController,
  stop: (error: TransportError) => void,
): Lease {
  return memory.lease(caller, {
    pause: () => controller.pause(),
    resume: () => controller.resume(),
    refuse: () => stop(OVER_SHARE),
  });
}

/** Unpacks a large reply, parses the largest in pieces, and resolves at the start of a turn for the rest of the work. */
export function inTurn(caller: string, unpack: () => Promise<Exchange>): Promise<Exchange> {
  return unpacking.run(caller, async () => {
    const response = await unpack();
    const { headers, body, saved } = response;
    await takeTurn(caller);
    if (body.length < 2 * MAX_CONTAINERS || !mayBeJson(response)) return response;
    const { hasTooManyContainers, root } = await scanJson(body, MAX_CONTAINERS, () => takeTurn(caller));
    // A saved reply is whole in its file, and its body here is only a copy to check.
    if (hasTooManyContainers)
      return { ...response, body: Buffer.alloc(0), error: saved ? undefined : TOO_MANY_CONTAINERS };
    const isPlainText = !/charset=(?!"?utf-8)/i.test(headers["content-type"] ?? "") && isUtf8(body);
    const parsed = root && isPlainText ? await parseInPieces(body, root, () => takeTurn(caller)) : undefined;
    await takeTurn(caller);
    return { ...response, parsed };
  });
}

const mayBeJson = ({ headers, body }: Exchange) =>
  headers["content-type"]?.includes("json") || /^\s*[[{]/.test(body.toString("latin1", 0, 100));
