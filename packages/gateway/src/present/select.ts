import { ToolrailError } from "@toolrail/error-shape";
import { type Reply, type Tool, toPlainJson } from "@toolrail/schema-core";
import {
  hasKeptText,
  jsonBytes,
  outputMismatch,
  passedLimit,
  sampledMismatch,
  selectFrom,
} from "@toolrail/schema-core/calls";
import { continueInTurn, isShared } from "@toolrail/workers";
import { selectFairly } from "../heavy/offload.ts";
import type { Stages } from "../pipeline/types.ts";
import { cutToSize } from "./cut.ts";
import { outline } from "./outline.ts";

const MAX_UNSELECTED_BYTES = 2000;
const LIGHT_DATA = { depth: 256, values: 20_000 };

type Payload = Partial<Pick<Reply, "data" | "media_type">>;
type Selected = { data: unknown; warning?: string };

/** Presents a result to a model: applies `select`, cuts the data to size, and adds a `next` token if there is more. */
export const presentReply: Stages["present"] = async (context, tool, request, whole) => {
  if (isShared() && !hasKeptText(whole.data) && passedLimit(whole.data, LIGHT_DATA))
    await continueInTurn(context.caller);
  if (whole.dry_run) return cutToSize(context, whole);
  const { next_page: page, media_type: _, warnings: __, ...result } = whole;
  const { data, warning } = await applySelect(context.caller, tool, whole, request.select);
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
export function applySelect(caller: string, tool: Tool, reply: Payload, select?: string): Selected | Promise<Selected> {
  const { data } = reply;
  const expression = select || (isJson(reply) && tool.select);
  if (!expression || data === undefined) return { data };
  return selectFairly(caller, data, expression).then(
    (selected) => explainNull(data, selected),
    (error: Error) => explainFailure(data, error, tool.effect === "read"),
  );
}

/** The data that a reference to a reply sees. This cannot wait for a thread, and no caller chooses its expression. */
export function applyOwnSelect(tool: Tool, reply: Payload): unknown {
  try {
    return tool.select && isJson(reply) ? selectFrom(reply.data, tool.select) : reply.data;
  } catch (error) {
    return explainFailure(reply.data, error as Error, tool.effect === "read").data;
  }
}

function replyWarnings(tool: Tool, reply: Payload & { warnings?: string[] }, check: typeof outputMismatch): string[] {
  const mismatch = isJson(reply) && tool.output && check(tool.output, reply.data);
  return [
    ...(reply.warnings ?? []),
    ...(mismatch ? [`The reply differs from the API's own description: ${mismatch}`] : []),
  ];
}

const isJson = ({ data, media_type }: Payload) => typeof data === "object" && (media_type?.includes("json") ?? true);

function explainNull(data: unknown, selected: unknown): Selected {
  if (selected !== null) return { data: selected };
  const kind = Array.isArray(data) ? "a list, so start with []. It is " : "";
  return { data: null, warning: `select gave null. The reply is ${kind}${outline(data)}` };
}

/**
 * An expression that fails gives an outline in place of a long reply, from which to write a better one. A write cannot
 * be repeated for that, so its whole reply is kept.
 */
function explainFailure(data: unknown, error: Error, canRepeat: boolean): Selected {
  const warning = `select was not applied: ${error.message.slice(0, 200)}`;
  if (!canRepeat || jsonBytes(data) <= MAX_UNSELECTED_BYTES) return { data, warning };
  const nextStep = error instanceof ToolrailError ? "Call again when those have ended" : "Call again with another";
  return { data: null, warning: `${warning}. ${nextStep}. The reply is ${outline(data)}` };
}
