import type { Database } from "@toolrail/sqlite";

// An entry is the term's strength in a tool, in one byte, and then the tool's id in four.
const ENTRY_BYTES = 5;
const FULL_STRENGTH = 255;

/** The tools that have a term, packed in order of id. */
export type Postings = DataView;

export const countOf = (postings: Postings) => postings.byteLength / ENTRY_BYTES;
export const idAt = (postings: Postings, index: number) => postings.getUint32(index * ENTRY_BYTES + 1, true);
export const strengthAt = (postings: Postings, index: number) => postings.getUint8(index * ENTRY_BYTES) / FULL_STRENGTH;

/** The term's strength in one tool, found by halving. */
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

/** Collects the terms of one source's tools, and stores them as one row for each term. */
export function postingsWriter(database: Database, source: number | bigint) {
  const lists = new Map<string, number[]>();
  return {
    add(id: number, strengths: Map<string, number>): void {
      for (const [term, strength] of strengths) {
        const list = lists.get(term) ?? [];
        if (list.length === 0) lists.set(term, list);
        list.push(id * (FULL_STRENGTH + 1) + Math.ceil(strength * FULL_STRENGTH));
      }
    },
    store(): void {
      const insert = database.prepare("INSERT INTO postings (term, source, entries) VALUES (?, ?, ?)");
      for (const [term, list] of lists) {
        const entries = Buffer.allocUnsafe(list.length * ENTRY_BYTES);
        for (const [index, entry] of list.entries()) entries.writeUIntLE(entry, index * ENTRY_BYTES, ENTRY_BYTES);
        insert.run(term, source, entries);
      }
    },
  };
}
