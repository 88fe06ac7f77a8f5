import type { Profile } from "../entries/entry.ts";
import { fitTo } from "./fit.ts";
import type { Request } from "./request.ts";

/** The share of a word's evidence that a tool borrows from another on the same subject, which may explain it better. */
const BORROWED = 0.3;
/** How much of a word's weight a hit uses up, in a request long enough to need several tools. */
const USED_UP = 0.2;
const SHORT_REQUEST = 3;
/** The share of a hit's score that passes to the supplier of an id. */
const PASSED = { withName: 1, withoutName: 0.2 };

/** A tool in the running, with its evidence for each word of the request. */
export type Candidate = { name: string; profile: Profile; evidence: number[] };

export type Ranked = Candidate & { score: number };

type Standing = Ranked & { fit: number; passed: number };

/**
 * The best `limit` tools, chosen one at a time. Each choice passes score to the tools that supply its ids, which `find`
 * gives if they may be shown, and leaves the words that it has not explained to count for more.
 */
export function rank(
  request: Request,
  candidates: Candidate[],
  limit: number,
  find: (name: string) => Candidate | undefined,
): Ranked[] {
  const fit = fitTo(request);
  // Field by field, here and below: spreading a hundred objects is a tenth of a search.
  const enter = ({ name, profile, evidence }: Candidate): Standing => {
    return { name, profile, evidence, fit: fit(profile), passed: 0, score: 0 };
  };
  const waiting = new Map(shareEvidence(candidates).map((candidate) => [candidate.name, enter(candidate)]));
  const most = mostOfEach(candidates);
  const usedUp = request.words.length > SHORT_REQUEST ? USED_UP : 0;
  const passed = request.hasName ? PASSED.withName : PASSED.withoutName;
  let weights = most.map(() => 1);
  const chosen: Ranked[] = [];

  while (chosen.length < limit && waiting.size > 0) {
    const best = bestOf([...waiting.values()], weights);
    waiting.delete(best.name);
    // A supplier that matches well itself would otherwise outscore the hit that it follows.
    chosen.push({ ...best, score: Math.min(best.score, chosen.at(-1)?.score ?? best.score) });
    weights = weights.map((weight, word) => weight * (1 - (usedUp * (best.evidence[word] ?? 0)) / (most[word] || 1)));

    for (const { suppliers } of best.profile.needs.filter(({ isId }) => isId)) {
      const supplier = suppliers.map(find).find(Boolean);
      if (!supplier || chosen.some(({ name }) => name === supplier.name)) continue;
      const standing = waiting.get(supplier.name) ?? enter(supplier);
      standing.passed = Math.max(standing.passed, passed * best.score);
      waiting.set(supplier.name, standing);
    }
  }
  return chosen;
}

function bestOf(standings: Standing[], weights: number[]): Standing {
  for (const each of standings) {
    each.score =
      each.passed + each.fit * weights.reduce((sum, weight, word) => sum + weight * (each.evidence[word] ?? 0), 0);
  }
  return standings.reduce((a, b) => (b.score > a.score || (b.score === a.score && b.name < a.name) ? b : a));
}

function mostOfEach(candidates: Candidate[]): number[] {
  const [first] = candidates;
  return (first?.evidence ?? []).map((_, word) => Math.max(...candidates.map(({ evidence }) => evidence[word] ?? 0)));
}

function shareEvidence(candidates: Candidate[]): Candidate[] {
  const families = new Map<string, Candidate[]>();
  for (const candidate of candidates) {
    const key = `${candidate.name.split("_")[0]} ${candidate.profile.subject}`;
    families.set(key, [...(families.get(key) ?? []), candidate]);
  }
  return [...families.values()].flatMap((family) => {
    const most = mostOfEach(family);
    const borrow = (own: number, word: number) => own + BORROWED * ((most[word] ?? 0) - own);
    return family.map(({ name, profile, evidence }) => ({ name, profile, evidence: evidence.map(borrow) }));
  });
}
