import { ToolrailError } from "@toolrail/error-shape";
import type { Reply } from "@toolrail/schema-core";
import { shorten } from "@toolrail/schema-core/calls";

/** Throws if an earlier operation gave a partial result, since the next write may count on all of it. */
export function requireCompleteResults(earlier: unknown[]): void {
  const replies = earlier as (Reply | undefined)[];
  const position = replies.findIndex((reply) => reply?.partial);
  if (position < 0) return;
  throw new ToolrailError(
    "PARTIAL_RESULT",
    `It was not sent, because operation ${position} reported errors beside its result`,
    "Read that result in upstream, and make the calls that are still needed one by one.",
    { upstream: shorten(replies[position]?.data) },
  );
}
