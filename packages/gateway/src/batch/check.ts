import { type Failure, failure, isRecord, type ToolError } from "@toolrail/error-shape";
import {
  type Args,
  checkArguments,
  type InputSchema,
  isReference,
  isTask,
  mapReferences,
  type Preview,
  parseReference,
  referencesIn,
  type Tool,
  toPlainJson,
} from "@toolrail/schema-core";
import { admit } from "../steps/admit.ts";
import { preview } from "../steps/execute.ts";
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
      maxItems: 200,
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
    ops.push({ tool: admitted.tool, args: args as Args, handle: handle?.replace(/^@/, "") });
  }
  return { ok: true, request, ops };
}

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

/** A request with its references written out; or just its arguments, if it cannot be built without their values. */
export async function previewPending(scope: Scope, tool: Tool, args: Args): Promise<Preview> {
  const unbuilt = () => ({ ok: true as const, request: { args: toPlainJson(args) } });
  if (isReference(args)) return unbuilt();
  const previewed = await preview(scope, tool, mapReferences(args, ({ $from }) => $from) as Args);
  const [argument = ""] = (!previewed.ok && previewed.error.path?.split(/[.[]/)) || [];
  return referencesIn(args[argument]).length > 0 ? unbuilt() : previewed;
}

function taskInBatch(name: string): Failure {
  const message = `${name} is made of steps, so it is a batch by itself and cannot be part of another`;
  return failure("INVALID_ARGUMENT", message, "Make it a call of its own.", { path: "tool" });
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

/** One operation's error as the batch's, whose `corrected_example` is the whole batch. */
function inOp(request: BatchRequest, index: number, error: ToolError, within?: string): Failure {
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
