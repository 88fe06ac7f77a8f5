import type { HttpTool } from "@toolrail/schema-core";
import { defined, type Json, textOf } from "./values.ts";

const MAX_LINE_LENGTH = 200;
const MAX_DETAILS_LENGTH = 2000;

const HTML_TAG = /<\/?(?:p|br|div|ul|ol|li|h[1-6]|note|important|fullname)(?:\s[^<>]*)?\/?>/gi;
const HTML_STYLE = /<\/?(?:a|b|i|em|strong|code|span)(?:\s[^<>]*)?>/gi;
const MARKDOWN_LINK = /!?\[([^[\]]*)\]\([^()\s]*\)/g;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs))[.!?](?=\s)|。|\n\s*\n/;

/** A document's text on one line, without markup. */
export function oneLine(value: unknown, maxLength = MAX_LINE_LENGTH): string {
  if (value === undefined) return "";
  const text = withoutHtml(value, maxLength).replace(MARKDOWN_LINK, "$1");
  return shorten(text.replace(/\s+/g, " ").replace(/^#+ /, ""), maxLength);
}

/** Returns an operation's one-line description, and the rest of its text as details. */
export function describeOperation(operation: Json, fallback: string): Pick<HttpTool, "description" | "details"> {
  const text = withoutHtml(operation.description, MAX_DETAILS_LENGTH);
  const summary = withoutHtml(operation.summary, MAX_DETAILS_LENGTH);
  const end = SENTENCE_END.exec(text);
  const lead = summary || (end ? text.slice(0, end.index + end[0].length) : text);
  const description = oneLine(lead);
  const rest = text.startsWith(lead) && (!summary || text === summary) ? text.slice(lead.length) : text;
  // If the first sentence had to be cut, the details repeat it in full.
  const details = description.endsWith("…") ? `${lead.trim()}\n\n${rest.trim()}` : rest;
  return defined({
    description: description || oneLine(fallback),
    details: shorten(details.trim(), MAX_DETAILS_LENGTH) || undefined,
  });
}

function withoutHtml(value: unknown, maxLength: number): string {
  // Markup may be most of a text, but there is no need to read all of a very long one.
  const start = textOf(value).slice(0, maxLength * 4);
  return start
    .replace(HTML_STYLE, "")
    .replace(HTML_TAG, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, "")
    .replace(/\n\s*\n/g, "\n\n")
    .trim();
}

function shorten(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}
