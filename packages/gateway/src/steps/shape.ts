import { isRecord } from "@toolrail/error-shape";
import { type Reply, type Tool, toPlainJson } from "@toolrail/schema-core";
import { outputMismatch, selectFrom } from "@toolrail/schema-core/calls";
import { firstPart } from "../continue.ts";
import type { CallRequest, Scope, Success } from "../types.ts";

/** A reply as a result: selected from, cut to size, and with a token for whatever follows. */
export function shape(
  scope: Scope,
  tool: Tool,
  request: CallRequest,
  reply: Partial<Reply> = {},
  write: Omit<Success, "ok"> = {},
): Promise<Success> {
  const selected = scope.pretest ? { data: reply.data } : selectedFrom(tool, reply, request.select);
  const mismatch = isJson(reply) && tool.output && outputMismatch(tool.output, reply.data);
  const warnings = [
    ...(write.warnings ?? []),
    ...(reply.warnings ?? []),
    ...(mismatch ? [`The reply differs from the API's own description: ${mismatch}`] : []),
    ...(selected.warning ? [selected.warning] : []),
  ];
  const result: Success = {
    ok: true,
    status: reply.status,
    ...(selected.data !== undefined && { data: selected.data }),
    ...(reply.content && { content: reply.content }),
    ...(scope.pretest && { media_type: reply.media_type }),
    ...write,
    ...(warnings.length > 0 && { warnings }),
  };
  const hasMore = reply.next_page !== undefined && tool.effect === "read";
  return firstPart(
    scope,
    result,
    hasMore ? { kind: "page", request: toPlainJson(request), page: reply.next_page } : undefined,
  );
}

/** What the caller is shown of a reply: its own selection, or else the tool's, which is meant for JSON. */
export function selectedFrom(tool: Tool, reply: Partial<Reply>, own?: string): { data: unknown; warning?: string } {
  const expression = own || (isJson(reply) && tool.select);
  return expression && reply.data !== undefined ? select(reply.data, expression) : { data: reply.data };
}

const isJson = ({ data, media_type }: Partial<Reply>) =>
  typeof data === "object" && (media_type?.includes("json") ?? true);

/** The call has happened by now, so a selection that fails gives the whole reply rather than losing it. */
function select(data: unknown, expression: string): { data: unknown; warning?: string } {
  try {
    const selected = selectFrom(data, expression);
    if (selected !== null) return { data: selected };
    const kind = Array.isArray(data)
      ? "a list, so start with []"
      : isRecord(data)
        ? "an object"
        : "not an object or a list";
    return { data: null, warning: `select gave null. The reply is ${kind}; describe shows its fields.` };
  } catch (error) {
    return { data, warning: `select was not applied: ${(error as Error).message.slice(0, 200)}` };
  }
}
