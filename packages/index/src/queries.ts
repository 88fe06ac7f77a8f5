import type { Match, Tool } from "@toolrail/schema-core";
import type { Database } from "@toolrail/sqlite";
import type { SourceRow } from "./sources.ts";
import { toMatchQuery, WEIGHTS } from "./words.ts";

export type ToolRow = Pick<SourceRow, "file" | "folder" | "files" | "stamp"> & { tool: string };

export type Queries = ReturnType<typeof prepareQueries>;

export function prepareQueries(database: Database) {
  const byName = database.prepare<[string], ToolRow>(
    "SELECT tool, file, folder, files, stamp FROM tools JOIN sources ON sources.id = source WHERE name = ?",
  );
  const ranked = database.prepare<
    [{ match: string; limit: number; namespace: string | null }],
    { tool: string; score: number }
  >(
    `SELECT tool, score FROM (
       SELECT rowid AS id, -bm25(words, ${Object.values(WEIGHTS).join()}) AS score
       FROM words WHERE words MATCH @match AND (@namespace IS NULL OR +rowid IN (
         SELECT tools.id FROM sources JOIN tools ON source = sources.id WHERE namespace = @namespace AND active
       ))
       ORDER BY score DESC LIMIT @limit
     ) JOIN tools USING (id) ORDER BY score DESC, name`,
  );
  const inRange = "FROM tools WHERE name > ? AND name < ? ORDER BY name";
  const page = database.prepare<[string, string, number], string>(`SELECT tool ${inRange} LIMIT ?`).pluck();
  const names = database.prepare<[string, string], string>(`SELECT name ${inRange}`).pluck();

  return {
    row: (name: string) => byName.get(name),
    search(query: string, limit: number, namespace: string | null = null): Match[] {
      const match = toMatchQuery(query);
      return match
        ? ranked.all({ match, limit, namespace }).map(({ tool, score }) => ({ tool: JSON.parse(tool), score }))
        : [];
    },
    list(namespace: string | undefined, after: string | undefined, limit: number): Tool[] {
      const [first, last] = nameRange(namespace);
      return page.all(after ?? first, last, limit).map((tool) => JSON.parse(tool));
    },
    names: (namespace?: string) => names.all(...nameRange(namespace)),
  };
}

/** Names are ASCII and start with `NAMESPACE_`, so a namespace is one range of the name index. */
function nameRange(namespace: string | undefined): [string, string] {
  return namespace === undefined ? ["", "\x7f"] : [`${namespace}_`, `${namespace}_\x7f`];
}
