import { countOf, type Postings, type Profile, type SearchStore, toPostings } from "@toolrail/search";
import type { Database } from "@toolrail/sqlite";
import { cacheUntilChanged } from "./cache-until-changed.ts";

/** Postings with this many tools are cached between searches: they are slow to read, often needed, and few. */
const MIN_CACHED_POSTINGS = 500;
const MAX_CACHED_PROFILES = 5000;

/** The ids of the first and last source to look in, and how many tools they hold. */
type Scope = { first: number; last: number; toolCount: number; lastId: number };

/** Returns a function that creates the store for one search, over the whole catalog or one namespace. */
export function prepareSearchStore(database: Database): (namespace?: string) => SearchStore {
  const inScope = "source BETWEEN @first AND @last";
  // Joined by SQLite, since a common term has thousands of rows. A later source has later tools, so ids stay in order.
  const entries = database
    .prepare<[object], Buffer | null>(
      `SELECT CAST(group_concat(entries, '') AS BLOB) FROM postings WHERE term = @term AND ${inScope}`,
    )
    .pluck();
  const known = database
    .prepare<[object], string>(
      `SELECT value FROM json_each(@terms) WHERE EXISTS (SELECT 1 FROM postings WHERE term = value AND ${inScope})`,
    )
    .pluck();
  const scopeOf = (condition: string) =>
    database.prepare<string[], Scope>(
      `SELECT min(id) AS first, max(id) AS last, total(tool_count) AS toolCount,
       (SELECT ifnull(max(id), 0) FROM tools) AS lastId FROM sources WHERE ${condition}`,
    );
  const [all, one] = [scopeOf("active"), scopeOf("active AND namespace = ?")];
  const withCache = (scope: Scope | undefined) => ({ ...(scope as Scope), common: new Map<string, Postings>() });
  const wholeCatalog = cacheUntilChanged(database, () => withCache(all.get()));
  const column = (name: string) => database.prepare<[number], string>(`SELECT ${name} FROM tools WHERE id = ?`).pluck();
  const [nameById, profileById, toolById] = [column("name"), column("profile"), column("tool")];
  const idByName = database.prepare<[string], number>("SELECT id FROM tools WHERE name = ?").pluck();
  const cachedProfiles = cacheUntilChanged(database, () => new Map<number, Profile>());

  return (namespace) => {
    const { first, last, toolCount, lastId, common } = namespace ? withCache(one.get(namespace)) : wholeCatalog();
    const profiles = cachedProfiles();
    if (profiles.size > MAX_CACHED_PROFILES) profiles.clear();
    const rare = new Map<string, Postings>();
    const read = (term: string) => {
      const postings = toPostings(entries.get({ term, first, last }));
      (countOf(postings) < MIN_CACHED_POSTINGS ? rare : common).set(term, postings);
      return postings;
    };
    return {
      toolCount,
      lastId,
      postings: (term) => common.get(term) ?? rare.get(term) ?? read(term),
      knownTerms: (terms) => known.all({ terms: JSON.stringify(terms), first, last }),
      findId: (name) => idByName.get(name),
      name: (id) => nameById.get(id) ?? "",
      profile(id) {
        if (!profiles.has(id)) profiles.set(id, JSON.parse(profileById.get(id) ?? ""));
        return profiles.get(id) as Profile;
      },
      tool: (id) => JSON.parse(toolById.get(id) ?? ""),
    };
  };
}
