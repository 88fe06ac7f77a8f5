import { isRecord } from "@toolrail/error-shape";
import { type Accept, isUnreserved, type Span, spanFinder, withoutEscapes } from "./secret-spans.ts";

/** The text that replaces a credential in a reply. */
export const MASK = "[masked]";

// Anything shorter turns up in ordinary text by chance, and masking it would ruin replies while hiding nothing.
const MIN_SECRET_LENGTH = 4;
// Anything shorter may be a word or a number, such as `admin` or `12345`, and so part of ordinary data.
const MIN_LONG_SECRET_LENGTH = 12;

// Scripts that are written without spaces are left out: a secret beside them stands by itself.
const IN_TEXT = /[\w\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{M}]/u;
const IN_BYTES = /\w/;

/** Hides secrets, however they are escaped: long ones anywhere, and short ones where they are a whole word or number. */
export type Masker = {
  finds(text: string): boolean;
  text(text: string): string;
  bytes(bytes: Buffer): Buffer;
  /** JSON with strings and numbers masked, and long secrets in keys too. With its `source` text, a value that holds no secret is not traversed. */
  json(value: unknown, source?: string): unknown;
  /** For text that has to stay usable, such as a document or a media type. */
  longOnly(text: string): string;
  /** Whether a short secret has been masked so far, which may have been data that only looked like it. */
  hasMaskedShort(): boolean;
};

/** Whether a secret is too long to appear in ordinary data by chance. */
export const isLongSecret = (secret: string) => secret.length >= MIN_LONG_SECRET_LENGTH;

/**
 * Makes a masker. A secret of under four characters is not masked.
 *
 * @example
 * const safeReply = createMasker([token]).json(reply);
 */
export function createMasker(secrets: readonly string[]): Masker {
  const long = formsOf(secrets.filter(isLongSecret));
  const short = formsOf(secrets.filter((secret) => !isLongSecret(secret)));
  const [findLong, findAny] = [spanFinder(long), spanFinder([...long, ...short])];
  const [findInText, findInBytes] = [spanFinder(short, isWhole(IN_TEXT)), spanFinder(short, isWhole(IN_BYTES))];
  let hasMaskedShort = false;

  const longOnly = (original: string) => cover(original, findLong(original));
  const mask = (original: string, findShort: (text: string) => Span[]) => {
    const spans = findShort(original);
    hasMaskedShort ||= spans.length > 0;
    return cover(original, findLong(original).concat(spans));
  };
  const text = (original: string) => mask(original, findInText);
  const json = (value: unknown): unknown => {
    if (typeof value === "string") return text(value);
    if (typeof value === "number") return (value < 0 ? longOnly : text)(String(value)) === String(value) ? value : MASK;
    if (Array.isArray(value)) return value.map(json);
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [longOnly(key), json(child)]));
  };
  return {
    finds: (original) => findLong(original).length + findInText(original).length > 0,
    text,
    bytes: (bytes) => (secrets.length > 0 ? Buffer.from(mask(bytes.toString("latin1"), findInBytes), "latin1") : bytes),
    json: (value, source) => (source === undefined || findAny(source).length > 0 ? json(value) : value),
    longOnly,
    hasMaskedShort: () => hasMaskedShort,
  };
}

/** Each secret as it is, as a form writes its spaces, as UTF-8 read byte by byte, and as a server might decode it. */
function formsOf(secrets: string[]): string[] {
  const forms = new Set(secrets);
  for (const secret of secrets) {
    if (secret.length < MIN_SECRET_LENGTH || isUnreserved(secret)) continue;
    forms.add(secret.replaceAll(" ", "+")).add(Buffer.from(secret).toString("latin1")).add(withoutEscapes(secret));
  }
  return [...forms].filter((form) => form.length >= MIN_SECRET_LENGTH);
}

/** Accepts a match that is no part of a longer word, nor of a number with a decimal point. */
function isWhole(wordCharacter: RegExp): Accept {
  const joins = (text: string, at: number) => {
    const [before, after] = [text.slice(Math.max(0, at - 2), at), text.slice(at, at + 2)];
    if (/\d\.\|\d|\d\|\.\d/.test(`${before}|${after}`)) return true;
    return !/\\[nrt]/.test(before) && wordCharacter.test(before.slice(-1)) && wordCharacter.test(after.slice(0, 1));
  };
  return (text, [start, end]) => !joins(text, start) && !joins(text, end);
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
