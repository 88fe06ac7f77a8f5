const LONGEST_COMPARED = 128;

/** The candidate that `word` is a slip for (a typing mistake, another case or separator), if only one is closest. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > LONGEST_COMPARED) return undefined;
  const typed = plain(word);
  let best: string[] = [];
  let least = Math.min(3, Math.floor((typed.length + 1) / 4));
  for (const candidate of candidates) {
    const meant = plain(candidate);
    if (Math.abs(meant.length - typed.length) > least) continue;
    // Other digits make another value (eu-1 and eu-2), not a slip.
    if (digits(meant) !== digits(typed)) continue;
    const distance = editDistance(typed, meant);
    if (distance < least) best = [];
    if (distance <= least) best.push(candidate);
    least = Math.min(least, distance);
  }
  return best.length === 1 ? best[0] : undefined;
}

const plain = (word: string) => word.toLowerCase().replace(/[\s_-]/g, "");
const digits = (word: string) => word.replace(/\D/g, "");

/** Insertions, deletions, substitutions and swaps of neighbours each count as one. */
function editDistance(a: string, b: string): number {
  const width = b.length + 1;
  const table = new Uint16Array((a.length + 1) * width);
  const at = (i: number, j: number) => table[i * width + j] ?? 0;
  for (let i = 0; i <= a.length; i++) {
    for (let j = 0; j <= b.length; j++) {
      let cost = i + j;
      if (i > 0 && j > 0) {
        cost = Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + (a[i - 1] === b[j - 1] ? 0 : 1));
      }
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) cost = Math.min(cost, at(i - 2, j - 2) + 1);
      table[i * width + j] = cost;
    }
  }
  return at(a.length, b.length);
}
