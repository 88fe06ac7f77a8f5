import { type Failure, failure } from "@toolrail/error-shape";
import { checkArguments } from "@toolrail/schema-core";
import { isReference, parseReference, referencesIn } from "@toolrail/schema-core/calls";
import { previewPending } from "../steps/execute.ts";
import type { Scope } from "../types.ts";
import { type BatchRequest, inOp, type Op } from "./request.ts";

/** Checks all that can be known before anything is sent, and gives each request as far as it is known. */
export async function checkOps(
  scope: Scope,
  request: BatchRequest,
  ops: Op[],
): Promise<{ ok: true; previews: unknown[] } | Failure> {
  const previews: unknown[] = [];
  for (const [index, op] of ops.entries()) {
    const fault = referenceFault(op, ops.slice(0, index));
    if (fault) return inOp(request, index, fault.error);
    const checked = isReference(op.args)
      ? { ok: true as const, args: op.args }
      : checkArguments(op.tool, op.args, isReference);
    if (!checked.ok) return inOp(request, index, checked.error, "args");

    const previewed = await previewPending(scope, op.tool, checked.args);
    if (!previewed.ok) return inOp(request, index, previewed.error, "args");
    previews.push(previewed.request);
  }
  return { ok: true, previews };
}

function referenceFault({ args, handle }: Op, earlier: Op[]): Failure | undefined {
  const roots = [
    ...(earlier.length > 0 ? ["$prev"] : []),
    ...earlier.flatMap((op) => (op.handle ? `@${op.handle}` : [])),
  ];
  if (handle !== undefined && (!/^[\w-]+$/.test(handle) || roots.includes(`@${handle}`))) {
    return failure(
      "INVALID_ARGUMENT",
      "handle must be unique, and only letters, digits, _ and -",
      "Choose another handle.",
      { path: "handle" },
    );
  }
  const stray = referencesIn(args).find((reference) => !roots.includes(parseReference(reference)?.root ?? ""));
  return (
    stray &&
    failure(
      "INVALID_ARGUMENT",
      `${stray.$from} does not refer to an earlier operation`,
      "Start it with one of valid_options, as in $prev.id.",
      {
        path: "args",
        received: stray,
        valid_options: roots,
      },
    )
  );
}
