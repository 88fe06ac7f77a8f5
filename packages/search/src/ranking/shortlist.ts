// The inner loops here run for every tool that has a word, which can be most of a catalog.
import { countOf, idAt, strengthAt } from "../postings.ts";
import { type Clue, combine } from "./evidence.ts";

/** Past this many entries, the clues that are worth least choose no candidates. They still count in ranking them. */
const MAX_ENTRIES = 50_000;

/** Every tool's evidence, by id, summed over the words. */
export function totalEvidence(cluesByWord: Clue[][], lastId: number): Float32Array {
  const totals = new Float32Array(lastId + 1);
  const forWord = new Float32Array(lastId + 1);
  const affordable = worthMost(cluesByWord.flat());
  for (const clues of cluesByWord) {
    forWord.fill(0);
    for (const clue of clues) if (affordable.has(clue)) addClue(clue, forWord, totals);
  }
  return totals;
}

function worthMost(clues: Clue[]): Set<Clue> {
  const chosen = new Set<Clue>();
  let room = MAX_ENTRIES;
  for (const clue of clues.sort((a, b) => b.worth - a.worth)) {
    if (room > 0) chosen.add(clue);
    room -= countOf(clue.postings);
  }
  return chosen;
}

function addClue({ postings, worth }: Clue, forWord: Float32Array, totals: Float32Array): void {
  for (let index = 0, count = countOf(postings); index < count; index++) {
    const id = idAt(postings, index);
    const before = forWord[id] ?? 0;
    const after = combine(before, worth * strengthAt(postings, index));
    forWord[id] = after;
    totals[id] = (totals[id] ?? 0) + after - before;
  }
}

/** The ids of the `count` tools with most evidence, best first. */
export function strongest(totals: Float32Array, count: number): number[] {
  const best = (ids: number[]) => ids.sort((a, b) => (totals[b] ?? 0) - (totals[a] ?? 0)).slice(0, count);
  let kept: number[] = [];
  let floor = 0;
  for (let id = 0; id < totals.length; id++) {
    if ((totals[id] ?? 0) <= floor || kept.push(id) < 2 * count) continue;
    kept = best(kept);
    floor = totals[kept[count - 1] ?? id] ?? 0;
  }
  return best(kept);
}
