import { unescape as percentDecode } from "node:querystring";
import { isRecord } from "@toolrail/error-shape";
import { MASK } from "./undo.ts";

// Anything shorter turns up in ordinary text by chance, and masking it would ruin replies while hiding nothing.
const SHORTEST_SECRET = 4;
// An echo can be escaped several times over: a URL inside a URL inside JSON.
const MOST_LAYERS = 3;

const ESCAPE =
  /\\u[\da-f]{4}|\\["\\/]|%[0-7][\da-f]|%[c-f][\da-f](?:%[89ab][\da-f]){1,3}|&#\d{2,3};|&#x[\da-f]{2};|&(?:amp|lt|gt|quot|apos);/gi;
const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'" };

// Most secrets need no escaping, and most replies escape nothing that could be part of one. Those take one scan.
const UNRESERVED = /^[\w.~-]+$/;
const MAY_HIDE_UNRESERVED = /\\u00|&(?:amp;)*#|%(?:2[356de]|3[\db]|[4-7])/i;

type Span = [start: number, end: number];

/** Hides secrets, however they are escaped. */
export type Masker = {
  finds(text: string): boolean;
  text(text: string): string;
  bytes(bytes: Buffer): Buffer;
  /** A copy of JSON with its keys, strings and numbers masked. */
  json(value: unknown): unknown;
};

/** Makes a masker. A secret of under four characters is not masked. */
export function createMasker(secrets: readonly string[]): Masker {
  const forms = [...new Set(secrets.flatMap(formsOf))].filter((form) => form.length >= SHORTEST_SECRET);
  const isPlain = forms.every((form) => UNRESERVED.test(form));
  const layersIn = (text: string) => (isPlain && !MAY_HIDE_UNRESERVED.test(text) ? 0 : MOST_LAYERS);
  const spansIn = (text: string) => (forms.length > 0 ? findSpans(text, forms, layersIn(text)) : []);
  const text = (original: string) => cover(original, spansIn(original));
  const json = (value: unknown): unknown => {
    if (typeof value === "string") return text(value);
    if (typeof value === "number") return spansIn(String(value)).length > 0 ? MASK : value;
    if (Array.isArray(value)) return value.map(json);
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [text(key), json(child)]));
  };
  return {
    finds: (original) => spansIn(original).length > 0,
    text,
    bytes: (bytes) => (forms.length > 0 ? Buffer.from(text(bytes.toString("latin1")), "latin1") : bytes),
    json,
  };
}

/** A secret as it is, as a form writes its spaces, as UTF-8 read byte by byte, and as a server might decode it. */
function formsOf(secret: string): string[] {
  if (secret.length < SHORTEST_SECRET) return [];
  return [secret, secret.replaceAll(" ", "+"), Buffer.from(secret).toString("latin1"), secret.replace(ESCAPE, decode)];
}

// Servers differ in which characters they escape, so the text is unescaped, rather than every spelling tried.
function findSpans(text: string, forms: string[], layers: number): Span[] {
  const spans: Span[] = [];
  for (const form of forms) {
    for (let at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + form.length)) {
      spans.push([at, at + form.length]);
    }
  }
  const plain = layers > 0 ? text.replace(ESCAPE, decode) : text;
  const inner = plain.length < text.length ? findSpans(plain, forms, layers - 1) : [];
  if (inner.length === 0) return spans;
  const origins = originsOf(text, plain.length);
  return spans.concat(inner.map(([start, end]) => [origins[start] ?? 0, origins[end] ?? text.length]));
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

function cover(text: string, spans: Span[]): string {
  let covered = "";
  let done = 0;
  for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
    if (start >= done) covered += text.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return covered + text.slice(done);
}
