import { viewSchema } from "@toolrail/error-shape";
import { type BatchOp, irreversibleOp, type OpResult } from "@toolrail/idempotency";
import { checkArguments, type Reply, type Tool, toPlainJson } from "@toolrail/schema-core";
import { resolveReferences } from "@toolrail/schema-core/calls";
import { sendersOf } from "../account.ts";
import { firstPart } from "../continue.ts";
import { permitFor } from "../steps/confirm.ts";
import { batchDuplicateRule } from "../steps/duplicates.ts";
import { observed, reportProgress } from "../steps/emit.ts";
import { orThrow } from "../steps/execute.ts";
import { guarded } from "../steps/guard.ts";
import { ledgerOf, toBatchOp, writeFields } from "../steps/record.ts";
import { selectedFrom } from "../steps/shape.ts";
import type { Result, Scope } from "../types.ts";
import { checkOps } from "./check.ts";
import { admitBatch, type BatchRequest, type Op } from "./request.ts";

/** The call pipeline for many operations: each step is taken for all of them before the first is sent. */
export function batch(scope: Scope, given: unknown): Promise<Result> {
  return observed(scope, "batch", async () => {
    const admitted = await admitBatch(scope, given);
    if (!admitted.ok) return admitted;
    const { request, ops } = admitted;

    const run = async (): Promise<Result> => {
      const checked = await checkOps(scope, request, ops);
      if (!checked.ok) return checked;
      if (!request.dry_run) return send(scope, request, ops);
      const data = ops.map(({ tool, handle }, index) => ({
        tool: tool.name,
        handle,
        request: checked.previews[index],
      }));
      return (
        irreversibleOp({ ...request, ops: toBatchOps(scope, request, ops) }) ??
        firstPart(scope, { ok: true, dry_run: true, data })
      );
    };
    const attempt = {
      name: "batch",
      tools: ops.map(({ tool }) => tool),
      request: [request.ops, request.allow_irreversible],
      key: request.idempotency_key,
    };
    return request.dry_run ? run() : guarded(scope, attempt, run);
  });
}

async function send(scope: Scope, request: BatchRequest, ops: Op[]): Promise<Result> {
  const tools = ops.map(({ tool }) => tool);
  const calls = ops.map(({ tool, args, handle }) => ({ tool: tool.name, args, handle }));
  const written = await ledgerOf(scope).batch({
    caller: scope.caller,
    key: request.idempotency_key,
    args: toPlainJson(calls),
    account: sendersOf(scope, tools),
    ops: toBatchOps(scope, request, ops),
    allow_irreversible: request.allow_irreversible,
    signal: scope.signal,
    refuse_duplicate: batchDuplicateRule(scope, ops, request.idempotency_key),
    prepare: permitFor(scope, tools, { calls }),
  });
  if (!written.ok) return written;
  return firstPart(scope, {
    ok: true,
    data: written.data?.map((result, index) => toOpResult(result, (ops[index] as Op).tool)),
    ...writeFields(scope, tools, written),
  });
}

function toBatchOps(scope: Scope, request: BatchRequest, ops: Op[]): BatchOp[] {
  return ops.map(({ tool, args, handle }) => {
    const argsAfter = (earlier: unknown[]) => {
      reportProgress(scope, { tool: tool.name, done: earlier.length, total: ops.length });
      const replies = (earlier as Reply[]).map((reply, index) => selectedFrom((ops[index] as Op).tool, reply).data);
      const roots = {
        $prev: replies.at(-1),
        ...Object.fromEntries(replies.map((data, index) => [`@${ops[index]?.handle ?? ""}`, data])),
      };
      return orThrow(checkArguments(tool, resolveReferences(args, roots, viewSchema(tool.input)))).args;
    };
    return toBatchOp(scope, tool, handle, argsAfter, request.idempotency_key);
  });
}

function toOpResult({ handle, data: reply }: OpResult, tool: Tool) {
  const { status, warnings = [], next_page } = reply as Reply;
  const { data, warning } = selectedFrom(tool, reply as Reply);
  const paging = next_page !== undefined && "This is the first page only; read it by itself for the rest.";
  const all = [...warnings, warning, paging].filter(Boolean);
  return { ok: true, tool: tool.name, handle, status, data, ...(all.length > 0 && { warnings: all }) };
}
