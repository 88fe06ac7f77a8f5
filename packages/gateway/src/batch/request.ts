import { type Failure, failure, isRecord, type ToolError } from "@toolrail/error-shape";
import { MAX_OPS } from "@toolrail/idempotency";
import { type Args, checkArguments, type InputSchema, type Tool, toPlainJson } from "@toolrail/schema-core";
import { isTask } from "@toolrail/schema-core/calls";
import { admit } from "../steps/admit.ts";
import type { Scope } from "../types.ts";

/** Operations that happen all together or not at all. Later ones may refer to `$prev` and to `@HANDLE`. */
export type BatchRequest = {
  ops: { tool: string; args?: unknown; handle?: string }[];
  idempotency_key?: string;
  dry_run?: boolean;
  allow_irreversible?: boolean;
};

export const BATCH_INPUT: InputSchema = {
  type: "object",
  properties: {
    ops: {
      type: "array",
      minItems: 1,
      maxItems: MAX_OPS,
      items: {
        type: "object",
        properties: { tool: { type: "string" }, args: { type: "object" }, handle: { type: "string" } },
        required: ["tool"],
        additionalProperties: false,
      },
    },
    idempotency_key: { type: "string" },
    dry_run: { type: "boolean" },
    allow_irreversible: { type: "boolean" },
  },
  required: ["ops"],
  additionalProperties: false,
};

/** An operation whose tool may be called. Its arguments may still hold references. */
export type Op = { tool: Tool; args: Args; handle?: string };

/** The batch and each operation's tool, or the first fault in its form. */
export async function admitBatch(
  scope: Scope,
  given: unknown,
): Promise<{ ok: true; request: BatchRequest; ops: Op[] } | Failure> {
  const checked = checkArguments({ input: BATCH_INPUT }, given);
  if (!checked.ok) return checked;
  const request = checked.args as BatchRequest;
  const ops: Op[] = [];
  for (const [index, { tool, args = {}, handle }] of request.ops.entries()) {
    const admitted = await admit(scope, tool);
    if (!admitted.ok) return inOp(request, index, admitted.error);
    if (isTask(admitted.tool)) return inOp(request, index, taskInBatch(tool).error);
    scope.secrets.notePayload(admitted.tool, "input", args);
    ops.push({ tool: admitted.tool, args: args as Args, handle: handle?.replace(/^@/, "") });
  }
  return { ok: true, request, ops };
}

function taskInBatch(name: string): Failure {
  const message = `${name} is made of steps, so it is a batch by itself and cannot be part of another`;
  return failure("INVALID_ARGUMENT", message, "Make it a call of its own.", { path: "tool" });
}

/** One operation's error as the batch's, whose `corrected_example` is the whole batch. */
export function inOp(request: BatchRequest, index: number, error: ToolError, within?: string): Failure {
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
