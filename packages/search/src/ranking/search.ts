import type { Match, SearchOptions } from "@toolrail/schema-core/catalog";
import type { SearchStore } from "../store.ts";
import { addSpellingCorrections, evidenceIn, findTermMatches } from "./evidence.ts";
import { type Candidate, type Ranked, rank } from "./rank.ts";
import { readRequest } from "./request.ts";
import { strongest, totalEvidence } from "./shortlist.ts";
import { weaknessOf } from "./weakness.ts";

const CANDIDATES = 100;

/**
 * Returns the tools in `store` that best match `query`, best first. The postings score every tool by its terms, and
 * the top hundred are then ranked by how well their action and route fit the request.
 */
export function searchTools(store: SearchStore, query: string, options: SearchOptions): Match[] {
  const { limit, namespace, accept = () => true, similarity } = options;
  const request = readRequest(query);
  addSpellingCorrections(request.words, store);
  const matchesByWord = request.words.map((word) => findTermMatches(word, store));
  const toCandidate = ({ id, name }: { id: number; name: string }): Candidate => ({
    name,
    profile: store.profile(id),
    evidence: matchesByWord.map((matches) => evidenceIn(id, matches)),
    similarity: similarity?.of(name),
  });
  const find = (name: string) => {
    const id = store.findId(name);
    return id && accept(name) && (!namespace || name.startsWith(`${namespace}_`))
      ? toCandidate({ id, name })
      : undefined;
  };

  const accepted = bestAccepted(store, totalEvidence(matchesByWord, store.lastId), accept);
  const nearest = similarity?.nearest.flatMap((name) => find(name) ?? []) ?? [];
  const ranked = rank(request, [...accepted.map(toCandidate), ...nearest], limit, find);
  const named = find(query.trim());
  const hits = named
    ? [{ ...named, fit: 1, score: ranked[0]?.score ?? 1 }, ...ranked.filter(({ name }) => name !== named.name)]
    : ranked;
  return hits.slice(0, limit).map((hit) => ({
    tool: store.tool(store.findId(hit.name) as number),
    score: hit.score,
    ...needsOf(hit, accept),
    ...(hit.name !== named?.name && weaknessOf(hit, request, matchesByWord)),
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
