import type { Engine } from "./engines.ts";
import type { TestSet } from "./sets.ts";

/** Percentages: requests whose first hit is right, requests with a right hit among five, and right tools among five. */
export type Score = { hit1: number; hit5: number; recall5: number };

export async function score({ tools, requests }: TestSet, engine: Engine): Promise<Score> {
  const sums = { hit1: 0, hit5: 0, recall5: 0 };
  for (const { query, relevant, any_of } of requests) {
    const right = new Set((relevant ?? any_of ?? []).map((label) => tools.get(label)?.name ?? unknown(label)));
    const hits = await engine.search(query);
    const found = hits.filter((name) => right.has(name)).length;
    sums.hit1 += Number(right.has(hits[0] ?? ""));
    sums.hit5 += Number(found > 0);
    sums.recall5 += relevant ? found / right.size : Number(found > 0);
  }
  const percent = (sum: number) => Math.round((1000 * sum) / requests.length) / 10;
  return { hit1: percent(sums.hit1), hit5: percent(sums.hit5), recall5: percent(sums.recall5) };
}

function unknown(label: string): never {
  throw new Error(`A request names ${label}, which is not among the tools`);
}
