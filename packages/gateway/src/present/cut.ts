import { randomUUID } from "node:crypto";
import { failure } from "@toolrail/error-shape";
import { cutReply } from "@toolrail/schema-core/calls";
import { yieldIfBusy } from "@toolrail/workers";
import type { RequestContext } from "../pipeline/types.ts";
import type { Continuation } from "../stores/continuations.ts";
import type { Success } from "../types.ts";

const LIFETIME_SECONDS = 60 * 60;

export const unknownToken = () =>
  failure(
    "INVALID_ARGUMENT",
    "This next token has expired, has made room for your later results, is mistyped, or belongs to another caller",
    "Make the first read again for a new token. If it came from a write, read the object; do not repeat the write.",
    { path: "next" },
  );

/** 96 random bits. They are taken from a UUID, since Node draws those in bulk, and `randomBytes` each time anew. */
function createToken(): string {
  const [first, second, , , last] = randomUUID().split("-");
  return `n_${first}${second}${last}`;
}

/** Cuts `result` into parts and returns the first. Its `next` token leads through the other parts, and then to `more`. */
export async function cutToSize<Data>(
  context: RequestContext,
  result: Success<Data>,
  more?: Continuation,
): Promise<Success<Data>> {
  const byToken = new Map<string, Continuation>();
  const tokenFor = (continuation: Continuation) => {
    const token = createToken();
    byToken.set(token, continuation);
    return token;
  };

  // All parts are stored now, last first, so that following `next` never calls the API or cuts again.
  const [first, ...later] =
    result.data === undefined ? [] : await cutReply(result.data, () => yieldIfBusy(context.caller));
  let next = more && tokenFor(more);
  for (const part of later.reverse()) {
    next = tokenFor({ kind: "part", result: { ok: true, ...part, ...(next && { next }) } });
  }
  if (!next) return result;
  const shown = Object.assign({}, result, first) as Success<Data>;

  try {
    await context.stores.continuations.put(context.caller, byToken, LIFETIME_SECONDS);
    return Object.assign(shown, { next });
  } catch (error) {
    // The call has happened, so this must not look like its failure.
    // A next page is often only a guess, made because this page was full.
    const isSure = later.length > 0 || more?.kind !== "page";
    const warning = `There ${isSure ? "is" : "may be"} more, but no next token could be saved: ${(error as Error).message}`;
    return { ...shown, warnings: [...(result.warnings ?? []), warning] };
  }
}
