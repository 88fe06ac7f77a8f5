import type { Profile } from "../entries/entry.ts";
import { fitTo } from "./fit.ts";
import type { Request } from "./request.ts";

/** The share of a word's score that a tool takes from a better-described tool on the same subject. */
const BORROWED = 0.3;
/** How much a hit reduces the weight of the words that it matches, in a request long enough to need several tools. */
const USED_UP = 0.2;
const SHORT_REQUEST = 3;
/** The factor for the rest of a hit's family. If the hit is on the wrong subject, so are they. */
const REPEATED_SUBJECT = 0.85;
/** A tool is spared that factor if its score for some word is this many times the hit's. */
const MUCH_BETTER = 1.5;
/** The share of a hit's score that passes to the supplier of an id. */
const PASSED = { withName: 1, withoutName: 0.2 };

/** What a similarity of 1 adds to a tool's score, as a multiple of the best score from words alone. */
const SIMILARITY_WEIGHT = 3;

/** A tool being ranked, with its score for each word of the request, and a model's similarity if there is one. */
export type Candidate = { name: string; profile: Profile; evidence: number[]; similarity?: number };

/** `fit` is the factor for how well the kind of tool suits the request. */
export type Ranked = Candidate & { score: number; fit: number };

type Contender = Ranked & { family: string; passed: number };

const namespaceOf = (name: string) => name.slice(0, name.indexOf("_"));
/** Tools of one family act on the same subject in the same API. */
const familyOf = (name: string, { subject }: Profile) => `${namespaceOf(name)} ${subject}`;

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
  const enter = ({ name, profile, evidence, similarity }: Candidate): Contender => {
    return {
      name,
      profile,
      evidence,
      similarity,
      family: familyOf(name, profile),
      fit: fit(namespaceOf(name), profile),
      passed: 0,
      score: 0,
    };
  };
  const waiting = new Map(shareEvidence(candidates).map((candidate) => [candidate.name, enter(candidate)]));
  const most = maxEvidenceByWord(candidates);
  const usedUp = request.words.length > SHORT_REQUEST ? USED_UP : 0;
  const passed = request.hasName ? PASSED.withName : PASSED.withoutName;
  let weights = most.map(() => 1);
  const bestByWords = Math.max(1, ...[...waiting.values()].map((each) => wordScore(each, weights)));
  const chosen: Ranked[] = [];

  while (chosen.length < limit && waiting.size > 0) {
    const best = bestOf([...waiting.values()], weights, SIMILARITY_WEIGHT * bestByWords);
    waiting.delete(best.name);
    // A supplier that matches well itself would otherwise outscore the hit that it follows.
    chosen.push({ ...best, score: Math.min(best.score, chosen.at(-1)?.score ?? best.score) });
    weights = weights.map((weight, word) => weight * (1 - (usedUp * (best.evidence[word] ?? 0)) / (most[word] || 1)));
    for (const other of request.isOneStep ? waiting.values() : []) {
      if (other.family === best.family && !addsTo(best, other)) other.fit *= REPEATED_SUBJECT;
    }

    for (const { suppliers } of best.profile.needs.filter(({ isId }) => isId)) {
      const supplier = suppliers.map(find).find(Boolean);
      if (!supplier || chosen.some(({ name }) => name === supplier.name)) continue;
      const contender = waiting.get(supplier.name) ?? enter(supplier);
      contender.passed = Math.max(contender.passed, passed * wordScore(best, weights));
      waiting.set(supplier.name, contender);
    }
  }
  return chosen;
}

/** Whether `other` matches some word of the request much better than `hit` does. */
function addsTo(hit: Candidate, other: Candidate): boolean {
  return other.evidence.some((evidence, word) => evidence > MUCH_BETTER * (hit.evidence[word] ?? 0));
}

function wordScore({ fit, evidence }: Contender, weights: number[]): number {
  return fit * weights.reduce((sum, weight, word) => sum + weight * (evidence[word] ?? 0), 0);
}

function bestOf(contenders: Contender[], weights: number[], similarityWeight: number): Contender {
  for (const each of contenders) {
    each.score = each.passed + wordScore(each, weights) + similarityWeight * Math.max(0, each.similarity ?? 0);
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
    const key = familyOf(candidate.name, candidate.profile);
    families.set(key, [...(families.get(key) ?? []), candidate]);
  }
  return [...families.values()].flatMap((family) => {
    const most = maxEvidenceByWord(family);
    const borrow = (own: number, word: number) => own + BORROWED * ((most[word] ?? 0) - own);
    return family.map(({ name, profile, evidence, similarity }) => ({
      name,
      profile,
      similarity,
      evidence: evidence.map(borrow),
    }));
  });
}
