// `JSON.parse` cannot be interrupted, so a large text is given to it in pieces. Each piece is a run of members of one list
// or object, between that container's own brackets, so the native parser still checks every byte.

import { parseJson } from "@toolrail/schema-core";

const PIECE_BYTES = 512 * 1024;
/** How deeply a reply may be nested. A deeper text is not cut, and is refused once it is parsed. */
export const MAX_DEPTH = 200;

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** A range of the text. If it has `inner`, it is one member, whose value is that container. */
type Piece = { start: number; end: number; inner?: Container };
/** A list or an object that is larger than a piece, with its brackets. */
type Container = { start: number; end: number; pieces: Piece[] };
type Open = { start: number; pieceStart: number; memberStart: number; pieces?: Piece[]; inner?: Container };

/** What one pass over a text finds. It has no `root` if it cannot be cut. */
export type Scan = { hasTooManyContainers?: boolean; root?: Container };

/** Counts the lists and objects of a JSON text, and chooses where to cut it. It awaits `betweenSteps` on the way. */
export async function scanJson(
  body: Buffer,
  maxContainers: number,
  betweenSteps: () => Promise<void>,
  pieceBytes = PIECE_BYTES,
): Promise<Scan> {
  const outer: Open[] = [];
  const top: Open = { start: 0, pieceStart: 0, memberStart: 0 };
  let open = top;
  let containers = 0;
  let isTooDeep = false;

  /** Gives the place at which to go on. */
  function scanStep(from: number): number {
    const until = Math.min(from + PIECE_BYTES, body.length);
    let at = from;
    for (; at < until; at++) {
      const byte = body[at];
      if (byte === QUOTE) {
        while (++at < body.length && body[at] !== QUOTE) if (body[at] === BACKSLASH) at++;
      } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
        if (++containers > maxContainers) return body.length;
        if (outer.push(open) > MAX_DEPTH) isTooDeep = true;
        open = { start: at, pieceStart: at + 1, memberStart: at + 1, pieces: undefined, inner: undefined };
      } else if (open !== top && (byte === COMMA || byte === CLOSE_LIST || byte === CLOSE_OBJECT)) {
        if (open.inner || at - open.pieceStart > pieceBytes || (byte !== COMMA && open.pieces)) endPiece(open, at);
        open.memberStart = at + 1;
        if (byte === COMMA) continue;
        const { start, pieces } = open;
        open = outer.pop() as Open;
        if (pieces) open.inner = { start, end: at + 1, pieces };
      }
    }
    return at;
  }

  for (let at = scanStep(0); at < body.length; at = scanStep(at)) await betweenSteps();
  if (containers > maxContainers) return { hasTooManyContainers: true };
  return { root: isTooDeep ? undefined : top.inner };
}

function endPiece(open: Open, end: number): void {
  const { pieceStart, memberStart, inner } = open;
  open.pieces ??= [];
  if (inner && memberStart > pieceStart) open.pieces.push({ start: pieceStart, end: memberStart - 1 });
  open.pieces.push({ start: inner ? memberStart : pieceStart, end, inner });
  open.pieceStart = end + 1;
  open.inner = undefined;
}

/** Gives what `parseJson` would, and awaits `beforePiece` on the way. It gives nothing for a text that it cannot take. */
export async function parseInPieces(
  body: Buffer,
  root: Container,
  beforePiece: () => Promise<void>,
): Promise<object | undefined> {
  const text = (start: number, end = start + 1) => body.toString("utf8", start, end);
  const withoutInner = ({ start, end, inner }: Piece) =>
    inner ? `${text(start, inner.start)}[]${text(inner.end, end)}` : text(start, end);

  async function parse({ start, end, pieces }: Container): Promise<object> {
    const whole: object = body[start] === OPEN_LIST ? [] : {};
    for (const piece of pieces) {
      await beforePiece();
      const parsed = parseJson(text(start) + withoutInner(piece) + text(end - 1)) as object;
      const members = Array.isArray(parsed) ? parsed : Object.values(parsed);
      if (members.length === 0) throw new SyntaxError("A comma has no member beside it");
      if (piece.inner) members[0] = await parse(piece.inner);
      if (Array.isArray(whole)) for (const member of members) whole.push(member);
      else for (const [at, key] of Object.keys(parsed).entries()) setField(whole, key, members[at]);
    }
    return whole;
  }

  try {
    JSON.parse(withoutInner({ start: 0, end: body.length, inner: root }));
    return await parse(root);
  } catch {
    return undefined;
  }
}

/** An assignment would take `__proto__` for the prototype. */
const setField = (object: object, key: string, value: unknown) =>
  Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
