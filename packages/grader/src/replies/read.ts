import { isRecord, viewSchema } from "@toolrail/error-shape";
import { type Args, isHttp, parseJson, type Tool } from "@toolrail/schema-core";
import { isErrorText, isErrorXml, reportedError, selectFrom } from "@toolrail/schema-core/calls";
import type { Success } from "../types.ts";
import { hasData } from "./emptiness.ts";

/** The start of a page or an error document is enough to classify it. */
const MAX_SCANNED_LENGTH = 200_000;

const HTML = /^\s*(?:<\?xml[^>]{0,200}>\s*)?<(?:!doctype html|html|head|body|form|title)\b/i;
const PASSWORD_FIELD = /<input\b[^>]{0,500}\btype\s*=\s*["']?password/i;
const HEADING = /<(?:title|h1)\b[^>]{0,200}>([^<]{0,200})/gi;
const LOGIN_HEADING =
  /(?:^|[-|:·–] )(?:please )?(?:(?:log|sign)[ -]?(?:in|on)(?: to\b| required|\s*$| [-|:·–])|single sign-on|authentication required)/i;
const ERROR_HEADING =
  /^(?:error\b\W*(?:\d|$)|[45]\d\d\b)|\b(?:not found|server error|bad gateway|unavailable|access denied|forbidden|under maintenance|went wrong|just a moment)\b/i;
const EMPTY_XML = /^\s*(?:<\?xml[^>]*>\s*)?<([\w:.-]+)(?:\s+xmlns[\w:]*="[^"]*")*\s*(?:\/>|>\s*<\/\1>)\s*$/;

/** Whether text is an XML document with nothing in it but its root. */
const isEmptyXml = (text: string) => text.length < MAX_SCANNED_LENGTH && EMPTY_XML.test(text);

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

/** Classifies an HTML page or an XML error. Any other text gives undefined. */
function kindOfMarkup(whole: string, mediaType = ""): "login" | "error" | "blank" | "page" | undefined {
  const text = whole.slice(0, MAX_SCANNED_LENGTH);
  if (isErrorXml(text)) return "error";
  if (!HTML.test(text) && !(mediaType.includes("html") && /<\w/.test(text))) return undefined;
  const headings = [...text.matchAll(HEADING)].map(([, heading = ""]) => heading.trim());
  if (PASSWORD_FIELD.test(text) || headings.some((heading) => LOGIN_HEADING.test(heading))) return "login";
  if (headings.some((heading) => ERROR_HEADING.test(heading))) return "error";
  return whole.length > MAX_SCANNED_LENGTH || showsAnything(text) ? "page" : "blank";
}

/** Whether a page has visible content. A single-page app's shell, which is served for unknown paths, has none. */
function showsAnything(html: string): boolean {
  return html.split("<").some((piece) => {
    const end = piece.indexOf(">");
    if (/^(?:script|style|title|noscript)\b/i.test(piece)) return false;
    return /^(?:img|svg)\b/i.test(piece) || (end >= 0 && piece.slice(end + 1).trim() !== "");
  });
}
