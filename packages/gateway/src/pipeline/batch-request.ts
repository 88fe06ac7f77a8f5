import { type Failure, failure, isRecord, type ToolError } from "@toolrail/error-shape";
import { MAX_OPS } from "@toolrail/idempotency";
import { type Args, type InputSchema, type Tool, toPlainJson } from "@toolrail/schema-core";
import { isReference, isTask, parseReference, referencesIn } from "@toolrail/schema-core/calls";
import { checkFairly } from "../heavy/offload.ts";
import type { BatchRequest } from "../types.ts";
import { admit } from "./admit.ts";
import { orThrow, previewWithReferences } from "./execute.ts";
import type { RequestContext } from "./types.ts";

export const BATCH_INPUT: InputSchema = {
  type: "object",
  properties: {
    ops: {
      type: "array",
      minItems: 1,
      maxItems: MAX_OPS,
      items: {
        type: "object",
        properties: {
          tool: { type: "string" },
          args: { type: "object", additionalProperties: true },
          handle: { type: "string" },
          select: { type: "string" },
        },
        required: ["tool"],
        additionalProperties: false,
      },
    },
    idempotency_key: { type: "string" },
    dry_run: { type: "boolean" },
    allow_irreversible: { type: "boolean" },
    summary: { type: "boolean" },
  },
  required: ["ops"],
  additionalProperties: false,
};

/** An operation whose tool may be called. Its arguments may still hold references. */
export type Operation = { tool: Tool; args: Args; handle?: string; select?: string };

/** Checks the form of a batch, and admits the tool of each operation. */
export async function admitBatch(
  context: RequestContext,
  given: unknown,
): Promise<{ ok: true; request: BatchRequest; ops: Operation[] } | Failure> {
  const checked = await checkFairly(context.caller, { input: BATCH_INPUT }, given);
  if (!checked.ok) return checked;
  const request = checked.args as BatchRequest;
  const ops: Operation[] = [];
  for (const [index, { tool, args = {}, handle, select }] of request.ops.entries()) {
    const admitted = await admit(context, tool);
    if (!admitted.ok) return operationFailure(request, index, admitted.error);
    if (isTask(admitted.tool)) return operationFailure(request, index, taskInBatch(tool).error);
    context.secrets.notePayload(admitted.tool, "input", args);
    ops.push({ tool: admitted.tool, args: args as Args, handle: handle?.replace(/^@/, ""), select });
  }
  return { ok: true, request, ops };
}

/** Checks all that can be known before anything is sent, and returns a preview of each request. Throws the first failure. */
export async function checkOperations(
  context: RequestContext,
  request: BatchRequest,
  ops: Operation[],
): Promise<unknown[]> {
  const previews: unknown[] = [];
  for (const [index, op] of ops.entries()) {
    const fail = ({ error }: Failure, within?: string) => orThrow(operationFailure(request, index, error, within));
    const invalid = checkReferences(op, ops.slice(0, index));
    if (invalid) return fail(invalid);
    const checked = isReference(op.args)
      ? { ok: true as const, args: op.args }
      : await checkFairly(context.caller, op.tool, op.args, { allowReferences: true });
    const previewed = checked.ok ? await previewWithReferences(context, op.tool, checked.args) : checked;
    if (!previewed.ok) return fail(previewed, "args");
    previews.push(previewed.request);
  }
  return previews;
}

function checkReferences({ args, handle }: Operation, earlier: Operation[]): Failure | undefined {
  const roots = [
    ...(earlier.length > 0 ? ["$prev"] : []),
    ...earlier.flatMap((op) => (op.handle ? `@${op.handle}` : [])),
  ];
  if (handle !== undefined && (!/^[\w-]+$/.test(handle) || roots.includes(`@${handle}`))) {
    const message = "handle must be unique, and only letters, digits, _ and -";
    return failure("INVALID_ARGUMENT", message, "Choose another handle.", { path: "handle" });
  }
  const unknown = referencesIn(args).find((reference) => !roots.includes(parseReference(reference)?.root ?? ""));
  if (!unknown) return undefined;
  const message = `${unknown.$from} does not refer to an earlier operation`;
  const details = { path: "args", received: unknown, valid_options: roots };
  return failure("INVALID_ARGUMENT", message, "Start it with one of valid_options, as in $prev.id.", details);
}

function taskInBatch(name: string): Failure {
  const message = `${name} is made of steps, so it is a batch by itself and cannot be part of another`;
  return failure("INVALID_ARGUMENT", message, "Make it a call of its own.", { path: "tool" });
}

/** Reports one operation's error as the batch's. Its `corrected_example` becomes the whole corrected batch. */
export function operationFailure(request: BatchRequest, index: number, error: ToolError, within?: string): Failure {
  const { message, path, corrected_example: args } = error;
  const ops = request.ops.map((op, at) => (at === index ? { ...op, args } : op));
  return {
    ok: false,
    error: {
      ...error,
      message: `Operation ${index}: ${message}. Nothing was sent`,
      path: [`ops[${index}]`, within, path].filter(Boolean).join("."),
      ...(isRecord(args) && { corrected_example: toPlainJson({ ...request, ops }) }),
    },
  };
}
