import type { Among, Match } from "@toolrail/schema-core/catalog";
import type { Database } from "@toolrail/sqlite";
import { remember } from "../remember.ts";
import { cluesTo, evidenceIn, respell } from "./evidence.ts";
import { prepareLexicon } from "./lexicon.ts";
import { type Candidate, type Ranked, rank } from "./rank.ts";
import { type Request, readRequest, type Word } from "./request.ts";
import { strongest, totalEvidence } from "./shortlist.ts";

const CANDIDATES = 100;
const MAX_PARSED = 5000;
/** A match is weak if the words that it misses, names and values aside, weigh more than this share of the others. */
const MAX_MISSED = 0.8;

type Row = { id: number; name: string; profile: string };
type Options = Among & { limit: number };

/** Search: the postings give every tool's evidence, and the few with most are ranked by what they are. */
export function prepareSearch(database: Database): (query: string, options: Options) => Match[] {
  const lexiconOf = prepareLexicon(database);
  const parsedProfiles = remember(database, () => new Map<number, Candidate["profile"]>());
  const byId = database.prepare<[number], Row>("SELECT id, name, profile FROM tools WHERE id = ?");
  const byName = database.prepare<[string], Row>("SELECT id, name, profile FROM tools WHERE name = ?");
  const toolNamed = database.prepare<[string], string>("SELECT tool FROM tools WHERE name = ?").pluck();

  /** Looks further down for as long as `accept` turns tools away. */
  function acceptedRows(totals: Float32Array, accept: (name: string) => boolean): Row[] {
    for (let count = CANDIDATES; ; count *= 8) {
      const rows = strongest(totals, count).flatMap((id) => byId.get(id) ?? []);
      const accepted = rows.filter(({ name }) => accept(name));
      if (accepted.length >= CANDIDATES || rows.length < count) return accepted.slice(0, CANDIDATES);
    }
  }

  // One transaction, so that another process cannot replace a file's tools halfway through.
  return database.transaction((query: string, { limit, namespace, accept = () => true }: Options) => {
    const profiles = parsedProfiles();
    if (profiles.size > MAX_PARSED) profiles.clear();
    const request = readRequest(query);
    const lexicon = lexiconOf(namespace);
    respell(request.words, lexicon);
    const cluesByWord = request.words.map((word) => cluesTo(word, lexicon));
    const toCandidate = ({ id, name, profile }: Row): Candidate => ({
      name,
      profile: profiles.get(id) ?? keep(profiles, id, JSON.parse(profile)),
      evidence: cluesByWord.map((clues) => evidenceIn(id, clues)),
    });
    const find = (name: string) => {
      const row = byName.get(name);
      return row && accept(name) && (!namespace || name.startsWith(`${namespace}_`)) ? toCandidate(row) : undefined;
    };

    const rows = acceptedRows(totalEvidence(cluesByWord, lexicon.lastId), accept);
    const ranked = rank(request, rows.map(toCandidate), limit, find);
    const named = find(query.trim());
    const hits = named
      ? [{ ...named, score: ranked[0]?.score ?? 1 }, ...ranked.filter(({ name }) => name !== named.name)]
      : ranked;
    return hits.slice(0, limit).map((hit) => ({
      tool: JSON.parse(toolNamed.get(hit.name) ?? ""),
      score: hit.score,
      ...needsOf(hit, accept),
      ...weaknessOf(hit, request),
    }));
  });
}

function keep<Value>(map: Map<number, Value>, id: number, value: Value): Value {
  map.set(id, value);
  return value;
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
