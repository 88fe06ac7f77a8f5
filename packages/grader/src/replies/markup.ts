import { isErrorXml } from "@toolrail/schema-core/calls";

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
export const isEmptyXml = (text: string) => text.length < MAX_SCANNED_LENGTH && EMPTY_XML.test(text);

/** Classifies an HTML page or an XML error. Any other text gives undefined. */
export function kindOfMarkup(whole: string, mediaType = ""): "login" | "error" | "blank" | "page" | undefined {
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
