// What a large reply may take of a process that callers share. A small one never gets here.

import { createMemoryShares, createSlots, type Lease, takeTurn } from "@toolrail/workers";
import type { Dispatcher } from "undici";
import { type TransportError, tooLarge } from "./errors.ts";
import type { Exchange } from "./types.ts";

/** A reply of more bytes than this counts against its caller's share. */
export const MAX_SMALL_BYTES = 256 * 1024;

const MEGABYTES_PER_CALLER = 32;
/** An object takes some sixty bytes of memory, and as few as three of text. */
const MAX_CONTAINERS = 1_000_000;

const OVER_SHARE: TransportError = {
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

/** Unpacks a large reply, and resolves at the start of its caller's turn, in which it is parsed. */
export function inTurn(caller: string, unpack: () => Promise<Exchange>): Promise<Exchange> {
  return unpacking.run(caller, async () => {
    const response = await unpack();
    await takeTurn(caller);
    if (!hasTooManyContainers(response)) return response;
    // A saved reply is whole in its file, and its body here is only a copy to check.
    return { ...response, body: Buffer.alloc(0), error: response.saved ? undefined : TOO_MANY_CONTAINERS };
  });
}

const [QUOTE, BACKSLASH, BRACKET, BRACE] = Buffer.from('"\\[{');

function hasTooManyContainers({ headers, body }: Exchange): boolean {
  if (body.length < 2 * MAX_CONTAINERS) return false;
  if (!headers["content-type"]?.includes("json") && !/^\s*[[{]/.test(body.toString("latin1", 0, 100))) return false;
  let count = 0;
  for (let at = 0; at < body.length && count <= MAX_CONTAINERS; at++) {
    const byte = body[at];
    if (byte === BRACE || byte === BRACKET) count++;
    else if (byte === QUOTE) while (++at < body.length && body[at] !== QUOTE) if (body[at] === BACKSLASH) at++;
  }
  return count > MAX_CONTAINERS;
}
