import { isRecord } from "@toolrail/error-shape";
import { keptText } from "../json-text.ts";
import { jsonBytes, jsonSizer } from "../sizes.ts";

/** The most data that one result carries. */
export const MAX_REPLY_BYTES = 32 * 1024;

// Parts are smaller, so that a whole result, with what it says about the cut, fits too.
const PART_BYTES = 30_000;
// Each part repeats the keys that lead to it. They may not take so much of it that the parts multiply.
const MIN_BUDGET = PART_BYTES / 4;

/** What a part of a cut reply leaves out. */
export type Truncated = { part: number; parts: number; left_out: string };

/** One part of a reply. It has the shape of the whole, so a path means the same in each. */
export type ReplyPart = { data: unknown; truncated?: Truncated };

/** `rest` names what comes after this piece within the same value. */
type Piece = { data: unknown; rest: string[] };

/** Where a value stands in the reply, and how many bytes each piece of it may have. */
type Place = { path: string; budget: number; sizeOf(value: unknown): number };

/**
 * Cuts `data` into parts of valid JSON that each fit a result, and that together hold all of it. If its keys are too
 * long for that, the parts are pieces of its JSON text.
 */
export function cutReply(data: unknown): ReplyPart[] {
  const text = keptText(data);
  if (text && Buffer.byteLength(text) <= MAX_REPLY_BYTES) return [{ data }];
  const sizeOf = jsonSizer();
  if (sizeOf(data) <= MAX_REPLY_BYTES) return [{ data }];
  const pieces = piecesOf(data, { path: "data", budget: PART_BYTES, sizeOf });
  return pieces.map(({ data, rest }, index) => ({
    data,
    truncated: {
      part: index + 1,
      parts: pieces.length,
      left_out: rest.length > 0 ? rest.join("; ").slice(0, 500) : "what the earlier parts held",
    },
  }));
}

function piecesOf(data: unknown, whole: Place): Piece[] {
  try {
    return split(data, whole);
  } catch {
    return splitText(JSON.stringify(data), { ...whole, path: "data's JSON text" });
  }
}

function split(value: unknown, place: Place): Piece[] {
  if (place.sizeOf(value) <= place.budget) return [{ data: value, rest: [] }];
  if (place.budget < MIN_BUDGET) throw new Error("The keys leave no room");
  if (Array.isArray(value)) return splitList(value, place);
  return isRecord(value) ? splitFields(value, place) : splitText(String(value), place);
}

function splitText(text: string, { path, budget }: Place): Piece[] {
  const pieces: Piece[] = [];
  for (let start = 0; start < text.length; ) {
    let length = budget;
    let slice: string;
    do {
      // A multiple of four keeps each part of base64 decodable by itself.
      length = Math.floor((length * 0.9) / 4) * 4;
      slice = text.slice(start, start + length);
    } while (jsonBytes(slice) > budget);
    if (start + slice.length < text.length) slice = slice.replace(/[\uD800-\uDBFF]$/, "");
    start += slice.length;
    const left = text.length - start;
    pieces.push({ data: slice, rest: left > 0 ? [`the last ${left} of ${text.length} characters of ${path}`] : [] });
  }
  return pieces;
}

function splitList(list: unknown[], { path, budget, sizeOf }: Place): Piece[] {
  const after = (end: number) =>
    end < list.length ? [`the last ${list.length - end} of ${list.length} items of ${path}`] : [];
  return pack(
    list.map((item) => sizeOf(item) + 1),
    budget - 2,
  ).flatMap(({ start, end }) => {
    if (end - start > 1) return [{ data: list.slice(start, end), rest: after(end) }];
    const pieces = split(list[start], { path: `${path}[${start}]`, budget: budget - 2, sizeOf });
    return pieces.map(({ data, rest }) => ({ data: [data], rest: [...rest, ...after(end)] }));
  });
}

function splitFields(record: Record<string, unknown>, { path, budget, sizeOf }: Place): Piece[] {
  const fields = Object.entries(record).map(([key, value]) => ({
    key,
    value,
    bytes: sizeOf(key) + sizeOf(value) + 2,
  }));
  type Field = (typeof fields)[number];
  const toRecord = (some: Field[]) => Object.fromEntries(some.map(({ key, value }) => [key, value]));

  // Small fields, such as a total, go in the first part beside the start of the large one.
  const small = fields.filter(({ bytes }) => bytes <= budget / 8);
  const smallBytes = small.reduce((sum, { bytes }) => sum + bytes, 0);
  const ridesAlong = smallBytes <= budget / 4 && budget - smallBytes >= PART_BYTES / 2;
  const others = ridesAlong ? fields.filter(({ bytes }) => bytes > budget / 8) : fields;
  const room = budget - 2 - (ridesAlong ? smallBytes : 0);

  const after = (end: number) => {
    const names = others.slice(end, end + 5).map(({ key }) => key.slice(0, 40));
    const more = others.length - end - names.length;
    return names.length > 0 ? [`the fields ${names.join(", ")}${more > 0 ? ` and ${more} more` : ""} of ${path}`] : [];
  };
  const pieces = pack(
    others.map(({ bytes }) => bytes),
    room,
  ).flatMap(({ start, end }) => {
    if (end - start > 1) return [{ data: toRecord(others.slice(start, end)), rest: after(end) }];
    const { key, value } = others[start] as Field;
    const inner = split(value, { path: `${path}.${key.slice(0, 40)}`, budget: room - sizeOf(key) - 1, sizeOf });
    return inner.map(({ data, rest }) => ({ data: { [key]: data }, rest: [...rest, ...after(end)] }));
  });
  if (ridesAlong && pieces[0]) pieces[0].data = { ...toRecord(small), ...pieces[0].data };
  return pieces;
}

/** Groups consecutive items so that each group fits the budget. An item that is too large forms a group by itself. */
function pack(sizes: number[], budget: number): { start: number; end: number }[] {
  const runs: { start: number; end: number }[] = [];
  let used = 0;
  for (const [index, size] of sizes.entries()) {
    const run = runs.at(-1);
    if (run && used + size <= budget) {
      run.end++;
      used += size;
    } else {
      runs.push({ start: index, end: index + 1 });
      used = size;
    }
  }
  return runs;
}
