import { isRecord } from "@toolrail/error-shape";
import { keptText } from "../json-text.ts";
import { jsonBytes, jsonSizer } from "../sizes.ts";

/** The most data that one result carries. */
export const MAX_REPLY_BYTES = 32 * 1024;

// Parts are smaller, so that a whole result, with what it says about the cut, fits too.
const PART_BYTES = 30_000;
// Each part repeats the keys that lead to it. They may not take so much of it that the parts multiply.
const MIN_BUDGET = PART_BYTES / 4;
/** About how much is measured between two pauses. */
const STEP_BYTES = 256 * 1024;

/** What a part of a cut reply leaves out. */
export type Truncated = { part: number; parts: number; left_out: string };

/** One part of a reply. It has the shape of the whole, so a path means the same in each. */
export type ReplyPart = { data: unknown; truncated?: Truncated };

/** `rest` names what comes after this piece within the same value. */
type Piece = { data: unknown; rest: string[] };

/** Called between the steps of a cut, which waits for any promise that it gives. */
type Pause = () => Promise<void> | undefined;

/** Where a value stands in the reply, and how many bytes each piece of it may have. */
type Place = { path: string; budget: number; sizeOf(value: unknown): number; pause: Pause };

/**
 * Cuts `data` into parts of valid JSON that each fit a result, and that together hold all of it. If its keys are too
 * long for that, the parts are pieces of its JSON text.
 */
export async function cutReply(data: unknown, pause: Pause = () => undefined): Promise<ReplyPart[]> {
  const text = keptText(data);
  if (text && Buffer.byteLength(text) <= MAX_REPLY_BYTES) return [{ data }];
  // Whatever is larger gets split, so its exact size does not matter.
  const sizeOf = jsonSizer(MAX_REPLY_BYTES);
  if (sizeOf(data) <= MAX_REPLY_BYTES) return [{ data }];
  const pieces = await piecesOf(data, { path: "data", budget: PART_BYTES, sizeOf, pause });
  return pieces.map(({ data, rest }, index) => ({
    data,
    truncated: {
      part: index + 1,
      parts: pieces.length,
      left_out: rest.length > 0 ? rest.join("; ").slice(0, 500) : "what the earlier parts held",
    },
  }));
}

async function piecesOf(data: unknown, whole: Place): Promise<Piece[]> {
  try {
    return await split(data, whole);
  } catch {
    return splitText(JSON.stringify(data), { ...whole, path: "data's JSON text" });
  }
}

async function split(value: unknown, place: Place): Promise<Piece[]> {
  if (place.sizeOf(value) <= place.budget) return [{ data: value, rest: [] }];
  if (place.budget < MIN_BUDGET) throw new Error("The keys leave no room");
  if (Array.isArray(value)) return splitList(value, place);
  return isRecord(value) ? splitFields(value, place) : splitText(String(value), place);
}

async function splitText(text: string, { path, budget, pause }: Place): Promise<Piece[]> {
  const pieces: Piece[] = [];
  for (let start = 0; start < text.length; ) {
    await pause();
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

async function splitList(list: unknown[], place: Place): Promise<Piece[]> {
  const { path, budget, sizeOf, pause } = place;
  const after = (end: number) =>
    end < list.length ? [`the last ${list.length - end} of ${list.length} items of ${path}`] : [];
  const sizes = await measureEach(list, (item) => sizeOf(item) + 1, pause);
  const pieces: Piece[] = [];
  for (const { start, end } of pack(sizes, budget - 2)) {
    if (end - start > 1) pieces.push({ data: list.slice(start, end), rest: after(end) });
    else {
      const inner = await split(list[start], { ...place, path: `${path}[${start}]`, budget: budget - 2 });
      for (const { data, rest } of inner) pieces.push({ data: [data], rest: [...rest, ...after(end)] });
    }
  }
  return pieces;
}

async function splitFields(record: Record<string, unknown>, place: Place): Promise<Piece[]> {
  const { path, budget, sizeOf, pause } = place;
  const keys = Object.keys(record);
  const sizes = await measureEach(keys, (key) => sizeOf(key) + sizeOf(record[key]) + 2, pause);
  const fields = keys.map((key, index) => ({ key, value: record[key], bytes: sizes[index] as number }));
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
  const otherSizes = others.map(({ bytes }) => bytes);
  const pieces: Piece[] = [];
  for (const { start, end } of pack(otherSizes, room)) {
    await pause();
    if (end - start > 1) pieces.push({ data: toRecord(others.slice(start, end)), rest: after(end) });
    else {
      const { key, value } = others[start] as Field;
      const inner = await split(value, {
        ...place,
        path: `${path}.${key.slice(0, 40)}`,
        budget: room - sizeOf(key) - 1,
      });
      for (const { data, rest } of inner) pieces.push({ data: { [key]: data }, rest: [...rest, ...after(end)] });
    }
  }
  if (ridesAlong && pieces[0]) pieces[0].data = { ...toRecord(small), ...(pieces[0].data as object) };
  return pieces;
}

async function measureEach<Item>(items: Item[], sizeOf: (item: Item) => number, pause: Pause): Promise<number[]> {
  const sizes: number[] = [];
  while (sizes.length < items.length) {
    await pause();
    for (let bytes = 0; bytes < STEP_BYTES && sizes.length < items.length; ) {
      const size = sizeOf(items[sizes.length] as Item);
      sizes.push(size);
      bytes += size;
    }
  }
  return sizes;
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
