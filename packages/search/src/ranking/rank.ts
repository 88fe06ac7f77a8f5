import type { Profile } from "../entries/entry.ts";
import { fitTo } from "./fit.ts";
import type { Request } from "./request.ts";

/** The share of a word's score that a tool takes from a better-described tool on the same subject. */
const BORROWED = 0.3;
/** How much a hit reduces the weight of the words that it matches, in a request long enough to need several tools. */
const USED_UP = 0.2;
const SHORT_REQUEST = 3;
/** The share of a hit's score that passes to the supplier of an id. */
const PASSED = { withName: 1, withoutName: 0.2 };

/** A tool being ranked, with its score for each word of the request. */
export type Candidate = { name: string; profile: Profile; evidence: number[] };

export type Ranked = Candidate & { score: number };

type Contender = Ranked & { fit: number; passed: number };

/**
 * Chooses the best `limit` tools, one at a time. Each choice boosts the tools that supply its ids, and lowers the
 * weight of the words that it matched. `find` returns a supplier only if the caller may see it.
 */
export function rank(
  request: Request,
  candidates: Candidate[],
  limit: number,
  find: (name: string) => Candidate | undefined,
): Ranked[] {
  const fit = fitTo(request);
  // Fields are copied one by one, here and below, because object spread would take a tenth of a search's time.
  const enter = ({ name, profile, evidence }: Candidate): Contender => {
    return { name, profile, evidence, fit: fit(profile), passed: 0, score: 0 };
  };
  const waiting = new Map(shareEvidence(candidates).map((candidate) => [candidate.name, enter(candidate)]));
  const most = maxEvidenceByWord(candidates);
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
      const contender = waiting.get(supplier.name) ?? enter(supplier);
      contender.passed = Math.max(contender.passed, passed * best.score);
      waiting.set(supplier.name, contender);
    }
  }
  return chosen;
}

function bestOf(contenders: Contender[], weights: number[]): Contender {
  for (const each of contenders) {
    each.score =
      each.passed + each.fit * weights.reduce((sum, weight, word) => sum + weight * (each.evidence[word] ?? 0), 0);
  }
  return contenders.reduce((a, b) => (b.score > a.score || (b.score === a.score && b.name < a.name) ? b : a));
}

function maxEvidenceByWord(candidates: Candidate[]): number[] {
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
    const most = maxEvidenceByWord(family);
    const borrow = (own: number, word: number) => own + BORROWED * ((most[word] ?? 0) - own);
    return family.map(({ name, profile, evidence }) => ({ name, profile, evidence: evidence.map(borrow) }));
  });
}
