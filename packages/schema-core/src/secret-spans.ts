import { unescape as percentDecode } from "node:querystring";

// An echo can be escaped several times over: a URL inside a URL inside JSON.
const MAX_LAYERS = 3;

const ESCAPE =
  /\\u[\da-f]{4}|\\["\\/]|%[0-7][\da-f]|%[c-f][\da-f](?:%[89ab][\da-f]){1,3}|&#\d{2,3};|&#x[\da-f]{2};|&(?:amp|lt|gt|quot|apos);/gi;
const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'" };

// Most secrets need no escaping, and most replies escape nothing that could be part of one. Those take one scan.
const UNRESERVED = /^[\w.~-]+$/;
const MAY_HIDE_UNRESERVED = /\\u00|&(?:amp;)*#|%(?:2[356de]|3[\db]|[4-7])/i;
const ESCAPE_MARKS = ["\\", "%", "&"];

/** Whether a secret is written the same way in a URL, a form, JSON and HTML. */
export const isUnreserved = (secret: string) => UNRESERVED.test(secret);

const mayHideUnreserved = (text: string) =>
  ESCAPE_MARKS.some((mark) => text.includes(mark)) && MAY_HIDE_UNRESERVED.test(text);

export type Span = [start: number, end: number];

/** Whether a match counts, given the text around it. */
export type Accept = (text: string, span: Span) => boolean;

/** Finds where any of `forms` stands in a text, however it is escaped. */
export function spanFinder(forms: string[], accept?: Accept): (text: string) => Span[] {
  if (forms.length === 0) return () => [];
  const isPlain = !accept && forms.every(isUnreserved);

  // Servers differ in which characters they escape, so the text is unescaped, rather than every spelling tried.
  const find = (text: string, layers: number): Span[] => {
    const spans: Span[] = [];
    for (const form of forms) addMatches(spans, text, form, accept);
    const plain = layers > 0 ? withoutEscapes(text) : text;
    const inner = plain.length < text.length ? find(plain, layers - 1) : [];
    if (inner.length === 0) return spans;
    const origins = originsOf(text, plain.length);
    return spans.concat(inner.map(([start, end]) => [origins[start] ?? 0, origins[end] ?? text.length]));
  };
  return (text) => find(text, isPlain && !mayHideUnreserved(text) ? 0 : MAX_LAYERS);
}

/** `text` with one layer of URL, JSON and HTML escapes undone. */
export function withoutEscapes(text: string): string {
  return text.replace(ESCAPE, decode);
}

function addMatches(spans: Span[], text: string, form: string, accept?: Accept): void {
  for (let at = text.indexOf(form); at >= 0; ) {
    const span: Span = [at, at + form.length];
    const counts = accept?.(text, span) ?? true;
    if (counts) spans.push(span);
    at = text.indexOf(form, counts ? span[1] : at + 1);
  }
}

function decode(escaped: string): string {
  if (escaped[0] === "%") return percentDecode(escaped);
  if (escaped.length === 2) return escaped.slice(1);
  if (escaped[0] === "\\") return String.fromCharCode(Number.parseInt(escaped.slice(2), 16));
  return ENTITIES[escaped.toLowerCase()] ?? String.fromCharCode(Number(`0${escaped.slice(2, -1)}`));
}

/** For each position in the unescaped text, the position in `text` that it came from. */
function originsOf(text: string, length: number): Uint32Array {
  const origins = new Uint32Array(length + 1);
  let [from, to] = [0, 0];
  for (const { 0: escaped, index } of text.matchAll(ESCAPE)) {
    while (from < index) origins[to++] = from++;
    for (let left = decode(escaped).length; left > 0; left--) origins[to++] = from;
    from += escaped.length;
  }
  while (to <= length) origins[to++] = from++;
  return origins;
}
