import type { Among, Match } from "@toolrail/schema-core/catalog";
import type { SearchStore } from "../store.ts";
import { addSpellingCorrections, evidenceIn, findTermMatches } from "./evidence.ts";
import { type Candidate, type Ranked, rank } from "./rank.ts";
import { type Request, readRequest, type Word } from "./request.ts";
import { strongest, totalEvidence } from "./shortlist.ts";

const CANDIDATES = 100;
/** A match is weak if the words that it misses, names and values aside, weigh more than this share of the others. */
const MAX_MISSED = 0.8;

/**
 * Returns the tools in `store` that best match `query`, best first. The postings score every tool by its terms, and
 * the top hundred are then ranked by how well their action and route fit the request.
 */
export function searchTools(store: SearchStore, query: string, options: Among & { limit: number }): Match[] {
  const { limit, namespace, accept = () => true } = options;
  const request = readRequest(query);
  addSpellingCorrections(request.words, store);
  const matchesByWord = request.words.map((word) => findTermMatches(word, store));
  const toCandidate = ({ id, name }: { id: number; name: string }): Candidate => ({
    name,
    profile: store.profile(id),
    evidence: matchesByWord.map((matches) => evidenceIn(id, matches)),
  });
  const find = (name: string) => {
    const id = store.findId(name);
    return id && accept(name) && (!namespace || name.startsWith(`${namespace}_`))
      ? toCandidate({ id, name })
      : undefined;
  };

  const accepted = bestAccepted(store, totalEvidence(matchesByWord, store.lastId), accept);
  const ranked = rank(request, accepted.map(toCandidate), limit, find);
  const named = find(query.trim());
  const hits = named
    ? [{ ...named, score: ranked[0]?.score ?? 1 }, ...ranked.filter(({ name }) => name !== named.name)]
    : ranked;
  return hits.slice(0, limit).map((hit) => ({
    tool: store.tool(store.findId(hit.name) as number),
    score: hit.score,
    ...needsOf(hit, accept),
    ...weaknessOf(hit, request),
  }));
}

/** Picks the tools to rank. If `accept` rejects some of the best, it looks further down the list. */
function bestAccepted(store: SearchStore, totals: Float32Array, accept: (name: string) => boolean) {
  for (let count = CANDIDATES; ; count *= 8) {
    const best = strongest(totals, count).map((id) => ({ id, name: store.name(id) }));
    const accepted = best.filter(({ name }) => name && accept(name));
    if (accepted.length >= CANDIDATES || best.length < count) return accepted.slice(0, CANDIDATES);
  }
}

function needsOf({ profile }: Ranked, accept: (name: string) => boolean): Pick<Match, "needs"> {
  const needs = profile.needs
    .map(({ argument, suppliers }): [string, string[]] => [argument, suppliers.filter((name) => accept(name))])
    .filter(([, suppliers]) => suppliers.length > 0);
  return needs.length > 0 ? { needs: Object.fromEntries(needs) } : {};
}

function weaknessOf({ evidence }: Ranked, { words }: Request): Pick<Match, "missed"> {
  const explained = words.filter((_, index) => evidence[index]);
  const missed = words.filter((word, index) => !evidence[index] && !word.isLiteral);
  const weightOf = (some: Word[]) => some.reduce((sum, { weight }) => sum + weight, 0);
  return weightOf(missed) > MAX_MISSED * weightOf(explained) ? { missed: missed.map(({ text }) => text) } : {};
}
