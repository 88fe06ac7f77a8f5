import { toFailure, viewSchema } from "@toolrail/error-shape";
import { type BatchOp, irreversibleOp, type OpResult } from "@toolrail/idempotency";
import { type Reply, toPlainJson } from "@toolrail/schema-core";
import { resolveReferences } from "@toolrail/schema-core/calls";
import { combinedSenderHash } from "../credentials.ts";
import { checkFairly } from "../heavy/offload.ts";
import { notify } from "../middleware/events.ts";
import { cutToSize } from "../present/cut.ts";
import { applyOwnSelect, applySelect } from "../present/select.ts";
import type { BatchRequest, Result } from "../types.ts";
import { admitBatch, checkOperations, type Operation } from "./batch-request.ts";
import { batchDuplicateRule } from "./duplicates.ts";
import { orThrow } from "./execute.ts";
import { planWithFiles } from "./extras.ts";
import { toLedgerOperation } from "./ledger.ts";
import { runPipeline } from "./pipeline.ts";
import type { Plan, RequestContext } from "./types.ts";

/** Takes a batch through the pipeline. All its operations are checked and authorized before the first is sent. */
export async function batch(context: RequestContext, given: BatchRequest): Promise<Result> {
  const pending = { kind: "batch" as const, name: "batch", context, startedAt: performance.now() };
  const admitted = await admitBatch(context, given).catch(toFailure);
  const result = admitted.ok
    ? await runPipeline({ ...pending, request: admitted.request, tools: admitted.ops.map(({ tool }) => tool) }, () =>
        planWithFiles(context, admitted.ops, (own, ops) => planBatch(own, admitted.request, ops)),
      )
    : await runPipeline({ ...pending, request: given, tools: [] }, admitted);
  if (!result.ok) return result;
  const whole = await cutToSize(context, result);
  if (!admitted.ok || !admitted.request.summary || result.dry_run || !Array.isArray(result.data)) return whole;
  return cutToSize(context, { ...result, data: summarize(admitted.ops, result.data) }, { kind: "part", result: whole });
}

/** Counts the operations, and keeps the results that the caller has asked for or must see: reads, selections and warnings. */
function summarize(ops: Operation[], results: { warnings?: string[] }[]) {
  const succeeded: Record<string, number> = {};
  for (const { tool } of ops) succeeded[tool.name] = (succeeded[tool.name] ?? 0) + 1;
  const isWanted = ({ tool, select }: Operation, index: number) =>
    tool.effect === "read" || select || results[index]?.warnings;
  return {
    succeeded,
    results: ops.flatMap((op, index) => (isWanted(op, index) ? [{ index, ...results[index] }] : [])),
  };
}

async function planBatch(context: RequestContext, request: BatchRequest, ops: Operation[]): Promise<Plan> {
  const { idempotency_key: key, allow_irreversible } = request;
  const previews = await checkOperations(context, request, ops);
  const tools = ops.map(({ tool }) => tool);
  const calls = ops.map(({ tool, args, handle }) => ({ tool: tool.name, args, handle }));
  const ledgerOps = toLedgerOperations(context, ops, key);
  return {
    context,
    tools,
    approval: { tools, question: { calls } },
    async preview() {
      const irreversible = irreversibleOp({ allow_irreversible, ops: ledgerOps });
      if (irreversible) orThrow(irreversible);
      return calls.map(({ tool, handle }, index) => ({ tool, handle, request: previews[index] }));
    },
    async write(ledger, authorize) {
      const written = await ledger.batch({
        caller: context.caller,
        key,
        args: toPlainJson(calls),
        account: await combinedSenderHash(context, tools),
        ops: ledgerOps,
        allow_irreversible,
        signal: context.signal,
        refuse_duplicate: await batchDuplicateRule(context, ops, key),
        prepare: authorize,
      });
      if (!written.ok) return written;
      const results = [];
      for (const [index, each] of (written.data ?? []).entries())
        results.push(await toOperationResult(context, each, ops[index] as Operation));
      return { ...written, data: { data: written.data && results } };
    },
  };
}

function toLedgerOperations(context: RequestContext, ops: Operation[], key: string | undefined): BatchOp[] {
  return ops.map(({ tool, args, handle }) => {
    const resolveArgs = async (earlier: unknown[]) => {
      notify(() => context.onProgress?.({ tool: tool.name, done: earlier.length, total: ops.length }));
      const replies = (earlier as Reply[]).map((reply, index) => applyOwnSelect((ops[index] as Operation).tool, reply));
      const roots = {
        $prev: replies.at(-1),
        ...Object.fromEntries(replies.map((data, index) => [`@${ops[index]?.handle ?? ""}`, data])),
      };
      const resolved = resolveReferences(args, roots, viewSchema(tool.input));
      return orThrow(await checkFairly(context.caller, tool, resolved)).args;
    };
    return toLedgerOperation(context, tool, { handle, resolveArgs, key });
  });
}

async function toOperationResult(
  { caller }: RequestContext,
  { handle, data: reply }: OpResult,
  { tool, select }: Operation,
) {
  const { status, warnings = [], next_page } = reply as Reply;
  const { data, warning } = await applySelect(caller, tool, reply as Reply, select);
  const paging = next_page !== undefined && "This is the first page only; read it by itself for the rest.";
  const all = [...warnings, warning, paging].filter(Boolean);
  return { ok: true, tool: tool.name, handle, status, data, ...(all.length > 0 && { warnings: all }) };
}
