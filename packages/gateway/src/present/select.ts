import { type Reply, type Tool, toPlainJson } from "@toolrail/schema-core";
import { jsonBytes, outputMismatch, sampledMismatch, selectFrom } from "@toolrail/schema-core/calls";
import type { Stages } from "../pipeline/types.ts";
import { cutToSize } from "./cut.ts";
import { outline } from "./outline.ts";

const MAX_UNSELECTED_BYTES = 2000;

type Payload = Partial<Pick<Reply, "data" | "media_type">>;
type Selected = { data: unknown; warning?: string };

/** Presents a result to a model: applies `select`, cuts the data to size, and adds a `next` token if there is more. */
export const presentReply: Stages["present"] = (context, tool, request, whole) => {
  if (whole.dry_run) return cutToSize(context, whole);
  const { next_page: page, media_type: _, warnings: __, ...result } = whole;
  const { data, warning } = applySelect(tool, whole, request.select);
  const warnings = [...replyWarnings(tool, whole, sampledMismatch), ...(warning ? [warning] : [])];
  return cutToSize(
    context,
    { ...result, ...(data !== undefined && { data }), ...(warnings.length > 0 && { warnings }) },
    page === undefined ? undefined : { kind: "page", request: toPlainJson(request), page },
  );
};

/** Presents a result with all its data and its media type, and without `next`. */
export const presentWhole: Stages["present"] = async (_context, tool, _request, { next_page: _, ...result }) => {
  const warnings = result.dry_run ? [] : replyWarnings(tool, result, outputMismatch);
  return { ...result, ...(warnings.length > 0 && { warnings }) };
};

/** Applies the caller's `select` expression or, without one, the tool's own, which is only for JSON replies. */
export function applySelect(tool: Tool, reply: Payload, select?: string): Selected {
  const expression = select || (isJson(reply) && tool.select);
  return expression && reply.data !== undefined
    ? trySelect(reply.data, expression, tool.effect === "read")
    : { data: reply.data };
}

function replyWarnings(tool: Tool, reply: Payload & { warnings?: string[] }, check: typeof outputMismatch): string[] {
  const mismatch = isJson(reply) && tool.output && check(tool.output, reply.data);
  return [
    ...(reply.warnings ?? []),
    ...(mismatch ? [`The reply differs from the API's own description: ${mismatch}`] : []),
  ];
}

const isJson = ({ data, media_type }: Payload) => typeof data === "object" && (media_type?.includes("json") ?? true);

/**
 * An expression that fails gives an outline in place of a long reply, from which to write a better one. A write cannot
 * be repeated for that, so its whole reply is kept.
 */
function trySelect(data: unknown, expression: string, canRepeat: boolean): Selected {
  try {
    const selected = selectFrom(data, expression);
    if (selected !== null) return { data: selected };
    const kind = Array.isArray(data) ? "a list, so start with []. It is " : "";
    return { data: null, warning: `select gave null. The reply is ${kind}${outline(data)}` };
  } catch (error) {
    const warning = `select was not applied: ${(error as Error).message.slice(0, 200)}`;
    if (!canRepeat || jsonBytes(data) <= MAX_UNSELECTED_BYTES) return { data, warning };
    return { data: null, warning: `${warning}. Call again with another. The reply is ${outline(data)}` };
  }
}
