import type { Database } from "@toolrail/sqlite";
import { countOf, type Postings } from "../postings.ts";
import { remember } from "../remember.ts";

/** A term that this many tools have is costly to read and likely to be asked for again. There can only be few. */
const COMMON = 500;

/** The terms of a whole catalog, or of one namespace. */
export type Lexicon = {
  toolCount: number;
  lastId: number;
  postings(term: string): Postings;
  /** Those of `terms` that some tool has. */
  known(terms: string[]): string[];
};

/** The ids of the first and last source to look in, and how many tools they hold. */
type Scope = { first: number; last: number; toolCount: number; lastId: number };

/** Gives a lexicon that lasts for one search. */
export function prepareLexicon(database: Database): (namespace?: string) => Lexicon {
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
  const withMemory = (scope: Scope | undefined) => ({ ...(scope as Scope), common: new Map<string, Postings>() });
  const wholeCatalog = remember(database, () => withMemory(all.get()));

  return (namespace) => {
    const { first, last, toolCount, lastId, common } = namespace ? withMemory(one.get(namespace)) : wholeCatalog();
    const rare = new Map<string, Postings>();
    const read = (term: string) => {
      const bytes = entries.get({ term, first, last }) ?? new Uint8Array();
      const postings = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
      (countOf(postings) < COMMON ? rare : common).set(term, postings);
      return postings;
    };
    return {
      toolCount,
      lastId,
      postings: (term) => common.get(term) ?? rare.get(term) ?? read(term),
      known: (terms) => known.all({ terms: JSON.stringify(terms), first, last }),
    };
  };
}
