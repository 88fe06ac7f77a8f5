import { unknownField } from "@toolrail/error-shape";
import { type Args, checkArguments, type Tool } from "@toolrail/schema-core";
import { invalidSelect, isTask } from "@toolrail/schema-core/calls";
import { senderOf } from "./account.ts";
import { firstPart } from "./continue.ts";
import { admit } from "./steps/admit.ts";
import { cachedRead } from "./steps/cache.ts";
import { confirm, permitFor } from "./steps/confirm.ts";
import { duplicateRule } from "./steps/duplicates.ts";
import { observed } from "./steps/emit.ts";
import { execute, preview } from "./steps/execute.ts";
import { guarded } from "./steps/guard.ts";
import { ledgerOf, toWrite, writeFields } from "./steps/record.ts";
import { shape } from "./steps/shape.ts";
import { wasWrite } from "./steps/was-write.ts";
import type { CallRequest, Result, Scope } from "./types.ts";

const FIELDS = ["tool", "args", "select", "idempotency_key", "dry_run"] satisfies (keyof CallRequest)[];

type Mode = { isReadOnly?: boolean; page?: unknown };

/** The pipeline that every call goes through, from every door. */
export function call(scope: Scope, request: CallRequest, { isReadOnly, page }: Mode = {}): Promise<Result> {
  return observed(scope, request.tool, async () => {
    const admitted = unknownField(request, FIELDS) ?? (await admit(scope, request.tool, isReadOnly));
    if (!admitted.ok) return admitted;
    const { tool } = admitted;
    scope.secrets.notePayload(tool, "input", request.args);
    // Ahead of the guard, so that a bad selection is not held against good arguments.
    const badSelection = request.select && invalidSelect(request.select);
    if (badSelection) return badSelection;

    const run = async () => {
      const checked = checkArguments(tool, request.args);
      if (!checked.ok) return checked;
      if (isTask(tool)) return (await import("./task/task.ts")).callTask(scope, tool, checked.args, request);
      if (request.dry_run) return dryRun(scope, tool, checked.args);
      if (tool.effect === "read" && (await wasWrite(scope, tool, request)))
        return write(scope, { ...tool, effect: "write" }, checked.args, request);
      return tool.effect === "read"
        ? read(scope, tool, checked.args, request, page)
        : write(scope, tool, checked.args, request);
    };
    const attempt = {
      name: tool.name,
      tools: [tool],
      request: [request.args ?? {}, page],
      key: request.idempotency_key,
    };
    return request.dry_run ? run() : guarded(scope, attempt, run);
  });
}

async function read(scope: Scope, tool: Tool, args: Args, request: CallRequest, page: unknown): Promise<Result> {
  const unconfirmed = page === undefined && (await confirm(scope, [tool], { calls: [{ tool: tool.name, args }] }));
  if (unconfirmed) return unconfirmed;
  const sent = () => [args, page, senderOf(scope, tool)];
  const noRetry = request.idempotency_key !== undefined;
  const found = await cachedRead(scope, tool, sent, () => execute(scope, tool, args, { page, noRetry }));
  return found.ok ? shape(scope, tool, request, found.reply, found.fields) : found;
}

/** The ledger looks up the key, then has the call confirmed, records it and sends it. */
async function write(scope: Scope, tool: Tool, args: Args, request: CallRequest): Promise<Result> {
  const planned = await toWrite(scope, tool, args, permitFor(scope, [tool], { calls: [{ tool: tool.name, args }] }));
  const key = request.idempotency_key;
  const written = await ledgerOf(scope).write({ ...planned, key, refuse_duplicate: duplicateRule(scope, [tool], key) });
  return written.ok ? shape(scope, tool, request, written.data, writeFields(scope, [tool], written)) : written;
}

async function dryRun(scope: Scope, tool: Tool, args: Args): Promise<Result> {
  const previewed = await preview(scope, tool, args);
  return previewed.ok ? firstPart(scope, { ok: true, dry_run: true, data: previewed.request }) : previewed;
}
