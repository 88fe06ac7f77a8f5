import { isErrorXml } from "@toolrail/schema-core/calls";

/** Pages and faults show what they are near their start. */
const LOOKED_AT = 200_000;

const HTML = /^\s*(?:<\?xml[^>]{0,200}>\s*)?<(?:!doctype html|html|head|body|form|title)\b/i;
const PASSWORD_FIELD = /<input\b[^>]{0,500}\btype\s*=\s*["']?password/i;
const HEADING = /<(?:title|h1)\b[^>]{0,200}>([^<]{0,200})/gi;
const LOGIN_HEADING =
  /(?:^|[-|:·–] )(?:please )?(?:(?:log|sign)[ -]?(?:in|on)(?: to\b| required|\s*$| [-|:·–])|single sign-on|authentication required)/i;
const ERROR_HEADING =
  /^(?:error\b\W*(?:\d|$)|[45]\d\d\b)|\b(?:not found|server error|bad gateway|unavailable|access denied|forbidden|under maintenance|went wrong|just a moment)\b/i;
const EMPTY_XML = /^\s*(?:<\?xml[^>]*>\s*)?<([\w:.-]+)(?:\s+xmlns[\w:]*="[^"]*")*\s*(?:\/>|>\s*<\/\1>)\s*$/;

/** Whether text is an XML document with nothing in it but its root. */
export const isEmptyXml = (text: string) => text.length < LOOKED_AT && EMPTY_XML.test(text);

/** What a page or an XML document is, if it is not an answer or needs a second look. */
export function kindOfMarkup(whole: string, mediaType = ""): "login" | "error" | "blank" | "page" | undefined {
  const text = whole.slice(0, LOOKED_AT);
  if (isErrorXml(text)) return "error";
  if (!HTML.test(text) && !(mediaType.includes("html") && /<\w/.test(text))) return undefined;
  const headings = [...text.matchAll(HEADING)].map(([, heading = ""]) => heading.trim());
  if (PASSWORD_FIELD.test(text) || headings.some((heading) => LOGIN_HEADING.test(heading))) return "login";
  if (headings.some((heading) => ERROR_HEADING.test(heading))) return "error";
  return whole.length > LOOKED_AT || showsAnything(text) ? "page" : "blank";
}

/** An app's shell, which a server sends for any path that it does not know, shows nothing until its scripts run. */
function showsAnything(html: string): boolean {
  return html.split("<").some((piece) => {
    const end = piece.indexOf(">");
    if (/^(?:script|style|title|noscript)\b/i.test(piece)) return false;
    return /^(?:img|svg)\b/i.test(piece) || (end >= 0 && piece.slice(end + 1).trim() !== "");
  });
}
