import { toFailure } from "@toolrail/error-shape";
import type { Inverse } from "@toolrail/idempotency";
import type { Args, Tool } from "@toolrail/schema-core";
import { concealedArguments } from "@toolrail/schema-core/calls";
import type { Scope } from "../types.ts";
import { sight, toCall, withPins } from "./calls.ts";
import { type Done, pathsFrom, tryCandidate } from "./candidates.ts";
import type { Before } from "./plan.ts";
import { lookForExisting } from "./rest/existing.ts";

/** The read to make before a write, of its object or of those that it could match. A failure costs only the undo. */
export function readBefore(scope: Scope, tool: Tool, args: Args): (() => Promise<Before>) | undefined {
  const read = tool.undo?.[0]?.read;
  if (!read || pathsFrom(read.args, "$result").length > 0) {
    const addressing = pathsFrom(tool.undo, "$result").map((path) => path.at(-1));
    const look = tool.undo && lookForExisting(scope, tool, withPins(tool, args), { read, addressing });
    return look && (() => look().then((existing) => existing && { existing }));
  }
  return () =>
    toCall(scope, tool, read, { $args: withPins(tool, args) })
      .then((call) => sight(scope, call))
      .catch((error) => ({ fault: toFailure(error).error.message }));
}

/** The first of a write's candidate inverses that is borne out. Throws the likeliest reason if none is. */
export async function findInverse(scope: Scope, done: Done): Promise<Inverse> {
  const reasons: unknown[] = [];
  for (const undo of done.tool.undo ?? []) {
    try {
      const { impossible, ...plan } = await tryCandidate(scope, undo, {
        ...done,
        args: withPins(done.tool, done.args),
      });
      return {
        name: "tool",
        input: { task: scope.task, ...plan },
        impossible: impossible && unnamed(done.tool, impossible),
      };
    } catch (reason) {
      reasons.push(reason);
    }
  }
  throw new Error(unnamed(done.tool, toFailure(reasons[0]).error.message));
}

/** The caller is told why a write cannot be undone, but not the name of an argument that it cannot see. */
function unnamed(tool: Tool, reason: string): string {
  const names = concealedArguments(tool);
  return reason.replace(/[\w.-]+/g, (word) => (names.includes(word) ? "a fixed argument" : word));
}
