import type { Engine } from "./engines.ts";
import type { TestSet } from "./sets.ts";

/** Percentages. A miss is a request with no right tool among five hits. */
export type Score = {
  /** Requests whose first hit is right. */
  hit1: number;
  /** Requests with a right hit among five. */
  hit5: number;
  /** Right tools that are among five hits. */
  recall5: number;
  /** The weak-match warning's recall. */
  missesWarned: number;
  hitsWarned: number;
  /** Warnings that were given for a miss. */
  warningPrecision: number;
};

export async function score({ tools, requests }: TestSet, engine: Engine): Promise<Score> {
  const sums = { hit1: 0, hit5: 0, recall5: 0, missesWarned: 0, hitsWarned: 0 };
  for (const { query, relevant, any_of } of requests) {
    const right = new Set((relevant ?? any_of ?? []).map((label) => tools.get(label)?.name ?? unknown(label)));
    const { hits, isWeak } = await engine.search(query);
    const found = hits.filter((name) => right.has(name)).length;
    sums.hit1 += Number(right.has(hits[0] ?? ""));
    sums.hit5 += Number(found > 0);
    sums.recall5 += relevant ? found / right.size : Number(found > 0);
    if (isWeak) sums[found > 0 ? "hitsWarned" : "missesWarned"]++;
  }
  const percent = (sum: number, total = requests.length) => Math.round((1000 * sum) / (total || 1)) / 10;
  return {
    hit1: percent(sums.hit1),
    hit5: percent(sums.hit5),
    recall5: percent(sums.recall5),
    missesWarned: percent(sums.missesWarned, requests.length - sums.hit5),
    hitsWarned: percent(sums.hitsWarned, sums.hit5),
    warningPrecision: percent(sums.missesWarned, sums.missesWarned + sums.hitsWarned),
  };
}

function unknown(label: string): never {
  throw new Error(`A request names ${label}, which is not among the tools`);
}
