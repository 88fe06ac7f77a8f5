// An entry is the term's strength in a tool, in one byte, and then the tool's id in four.
const ENTRY_BYTES = 5;
const FULL_STRENGTH = 255;

/** The tools that have a term, packed in order of id. */
export type Postings = DataView;

/** How many tools have the term. */
export const countOf = (postings: Postings) => postings.byteLength / ENTRY_BYTES;
export const idAt = (postings: Postings, index: number) => postings.getUint32(index * ENTRY_BYTES + 1, true);
export const strengthAt = (postings: Postings, index: number) => postings.getUint8(index * ENTRY_BYTES) / FULL_STRENGTH;

/** The term's strength in one tool, found by binary search. */
export function strengthIn(postings: Postings, id: number): number {
  let [low, high] = [0, countOf(postings)];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const found = idAt(postings, middle);
    if (found === id) return strengthAt(postings, middle);
    if (found < id) low = middle + 1;
    else high = middle;
  }
  return 0;
}

/** Appends `second` to `first`, and adds `offset` to the ids of `second` so that they stay in order. */
export function joinPostings(first: Postings, second: Postings, offset: number): Postings {
  if (second.byteLength === 0) return first;
  const bytes = Buffer.concat(
    [first, second].map((each) => new Uint8Array(each.buffer, each.byteOffset, each.byteLength)),
  );
  for (let at = first.byteLength + 1; at < bytes.length; at += ENTRY_BYTES) {
    bytes.writeUInt32LE(bytes.readUInt32LE(at) + offset, at);
  }
  return toPostings(bytes);
}

/** Reads packed bytes as postings, without copying them. With no bytes, no tool has the term. */
export function toPostings(bytes?: Uint8Array | null): Postings {
  return bytes ? new DataView(bytes.buffer, bytes.byteOffset, bytes.length) : new DataView(new ArrayBuffer(0));
}

/** Collects the terms of tools, which must be added in order of id, and packs them into one list for each term. */
export function postingsBuilder() {
  const lists = new Map<string, number[]>();
  return {
    add(id: number, strengths: Map<string, number>): void {
      for (const [term, strength] of strengths) {
        const list = lists.get(term) ?? [];
        if (list.length === 0) lists.set(term, list);
        list.push(id * (FULL_STRENGTH + 1) + Math.ceil(strength * FULL_STRENGTH));
      }
    },
    *pack(): Generator<[term: string, bytes: Buffer]> {
      for (const [term, list] of lists) {
        const bytes = Buffer.allocUnsafe(list.length * ENTRY_BYTES);
        for (const [index, entry] of list.entries()) bytes.writeUIntLE(entry, index * ENTRY_BYTES, ENTRY_BYTES);
        yield [term, bytes];
      }
    },
  };
}
