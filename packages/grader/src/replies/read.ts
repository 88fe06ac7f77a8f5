import { isRecord, viewSchema } from "@toolrail/error-shape";
import { type Args, isHttp, parseJson, type Tool } from "@toolrail/schema-core";
import { isErrorText, reportedError, selectFrom } from "@toolrail/schema-core/calls";
import type { Success } from "../types.ts";
import { hasData } from "./emptiness.ts";
import { isEmptyXml, kindOfMarkup } from "./markup.ts";

/** What came with a success status. */
export type Content = "DATA" | "EMPTY_REPLY" | "ERROR_BODY" | "LOGIN_PAGE" | "WEB_PAGE" | "BROKEN_JSON";

const BY_MARKUP = { login: "LOGIN_PAGE", error: "ERROR_BODY", blank: "WEB_PAGE", page: "DATA" } as const;
const STARTS_AS_JSON = /^\s*(?:[[{]|null\s*$)/;

/** Decides whether a successful reply is a real answer. */
export function classifyReply(tool: Tool, args: Args, { data, status, media_type = "" }: Success): Content {
  if (data === undefined) return isStatusTheAnswer(tool, status) ? "DATA" : "EMPTY_REPLY";
  if (isRecord(data) && typeof data.base64 === "string" && typeof data.media_type === "string") {
    // A page that is labelled as a download is still a page.
    const kind = kindOfMarkup(Buffer.from(data.base64.slice(0, 100_000), "base64").toString());
    if (data.base64 === "") return "EMPTY_REPLY";
    return kind ? BY_MARKUP[kind] : "DATA";
  }
  if (typeof data === "string") return classifyText(tool, args, data, media_type);
  const content = classifyJson(tool, args, data);
  return content === "DATA" && tool.select && !hasData(applyDefaultSelect(tool, data)) ? "EMPTY_REPLY" : content;
}

/** Applies the tool's default selection. As in a call, a selection that fails leaves the reply whole. */
export function applyDefaultSelect({ select }: Tool, data: unknown): unknown {
  try {
    return select && typeof data === "object" ? selectFrom(data, select) : data;
  } catch {
    return data;
  }
}

function classifyJson(tool: Tool, args: Args, data: unknown): Content {
  // The executor has applied `fails_when`, if it is set. This also catches mislabelled JSON and functions' results.
  if (tool.fails_when === undefined && reportedError(data, { tool, args }) === "failed") return "ERROR_BODY";
  return hasData(data, args) ? "DATA" : "EMPTY_REPLY";
}

function classifyText(tool: Tool, args: Args, text: string, mediaType: string): Content {
  const isLabelledJson = /[/+]json$/.test(mediaType);
  const kind = kindOfMarkup(text, mediaType);
  if (kind) return kind === "page" && (isLabelledJson || declaresJson(tool)) ? "WEB_PAGE" : BY_MARKUP[kind];
  if (isErrorText(text)) return "ERROR_BODY";
  if (isEmptyXml(text)) return "EMPTY_REPLY";
  try {
    return classifyJson(tool, args, STARTS_AS_JSON.test(text) ? parseJson(text) : text);
  } catch {
    return isLabelledJson ? "BROKEN_JSON" : "DATA";
  }
}

function declaresJson({ output = {} }: Tool): boolean {
  return viewSchema(output).types.some((type) => type === "object" || type === "array");
}

/** A HEAD has no body to give, and a check such as "is this starred?" says yes with 204. */
function isStatusTheAnswer(tool: Tool, status: number | undefined): boolean {
  const isHead = isHttp(tool) && ["HEAD", "OPTIONS"].includes(tool.binding.method);
  return isHead || (status === 204 && /^(?:check|test|ping)s?\b|\bwhether\b/i.test(tool.description));
}
