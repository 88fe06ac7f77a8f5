// The inner loops here run for every tool that has a word, which can be most of a catalog.
import { countOf, idAt, strengthAt } from "../postings.ts";
import { combine, type TermMatch } from "./evidence.ts";

/** After this many postings, the lowest-scoring terms no longer select candidates. They still count in ranking. */
const MAX_ENTRIES = 50_000;

/** Every tool's evidence, by id, summed over the words. */
export function totalEvidence(matchesByWord: TermMatch[][], lastId: number): Float32Array {
  const totals = new Float32Array(lastId + 1);
  const forWord = new Float32Array(lastId + 1);
  const affordable = selectBestMatches(matchesByWord.flat());
  for (const matches of matchesByWord) {
    forWord.fill(0);
    for (const match of matches) if (affordable.has(match)) addMatch(match, forWord, totals);
  }
  return totals;
}

function selectBestMatches(matches: TermMatch[]): Set<TermMatch> {
  const chosen = new Set<TermMatch>();
  let room = MAX_ENTRIES;
  for (const match of matches.sort((a, b) => b.worth - a.worth)) {
    if (room > 0) chosen.add(match);
    room -= countOf(match.postings);
  }
  return chosen;
}

function addMatch({ postings, worth }: TermMatch, forWord: Float32Array, totals: Float32Array): void {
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
