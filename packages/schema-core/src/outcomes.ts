import { ToolrailError } from "@toolrail/error-shape";
import type { Reply } from "./interfaces.ts";

/** The `next_step` after a write whose outcome is unknown. */
export const CHECK_FIRST = "Check with a read whether the write happened. Do not repeat it blindly.";

/** A reply with one more warning. */
export function withWarning(reply: Reply, warning: string): Reply {
  return { ...reply, warnings: [...(reply.warnings ?? []), warning] };
}

/** The error for an argument that passed its schema, but that a request cannot carry. */
export function refusal(path: string, reason: string, expected: string): ToolrailError {
  return new ToolrailError("INVALID_ARGUMENT", `${path} ${reason}`, `Call again with ${path} as ${expected}.`, {
    path,
    expected,
  });
}
