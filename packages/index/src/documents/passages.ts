import type { Passage } from "@toolrail/schema-core/catalog";
import { termsOf } from "@toolrail/search";
import type { Database } from "@toolrail/sqlite";
import type { Chunk } from "./chunk.ts";

const MAX_TERMS = 48;

// This database is a cache. To change its tables, change the file's name; no migration is needed.
export const FILE = "documents-2.db";
export const TABLES = `
  CREATE TABLE documents (file TEXT PRIMARY KEY, stamp TEXT NOT NULL, error TEXT) STRICT;
  CREATE TABLE passages (id INTEGER PRIMARY KEY, file TEXT NOT NULL, passage TEXT NOT NULL) STRICT;
  CREATE INDEX passages_by_file ON passages (file);
  CREATE VIRTUAL TABLE terms USING fts5(heading, text);
`;

/** One file as it was read: its chunks, or why it gave none. */
type Document = { name: string; file: string; stamp: string; chunks: Chunk[]; error?: string };

export type Passages = ReturnType<typeof preparePassages>;

/** The statements that keep and rank the passages of documents. */
export function preparePassages(database: Database) {
  const removals = [
    "DELETE FROM terms WHERE rowid IN (SELECT id FROM passages WHERE file = ?)",
    "DELETE FROM passages WHERE file = ?",
    "DELETE FROM documents WHERE file = ?",
  ].map((text) => database.prepare(text));
  const addDocument = database.prepare("INSERT INTO documents VALUES (?, ?, ?)");
  const addPassage = database.prepare("INSERT INTO passages (file, passage) VALUES (?, ?)");
  const addTerms = database.prepare("INSERT INTO terms (rowid, heading, text) VALUES (?, ?, ?)");
  const stamps = database.prepare<[], [string, string]>("SELECT file, stamp FROM documents").raw();
  const errors = database.prepare<[], string>("SELECT error FROM documents WHERE error IS NOT NULL LIMIT 3").pluck();
  const ranked = database.prepare<[string, number], { file: string; passage: string; score: number }>(
    `SELECT file, passage, score FROM (
       SELECT rowid AS id, -bm25(terms, 2, 1) AS score FROM terms WHERE terms MATCH ? ORDER BY score DESC LIMIT ?
     ) JOIN passages USING (id) ORDER BY score DESC, id`,
  );

  function remove(file: string): void {
    for (const removal of removals) removal.run(file);
  }

  function store({ name, file, stamp, chunks, error }: Document): void {
    remove(file);
    addDocument.run(file, stamp, error);
    for (const { first, last, heading, text } of chunks) {
      const { lastInsertRowid } = addPassage.run(file, JSON.stringify({ lines: [first, last], heading, text }));
      const terms = [`${name.replace(/\.\w+$/, "")} ${heading}`, text].map((each) => termsOf(each).join(" "));
      addTerms.run(lastInsertRowid, ...terms);
    }
  }

  return {
    remove: database.transaction(remove).immediate,
    store: database.transaction(store).immediate,
    stamps: () => new Map(stamps.all()),
    errors: () => errors.all(),
    /** The best passages, each with its file's path. */
    search(query: string, limit: number): Passage[] {
      const terms = [...new Set(termsOf(query))].slice(0, MAX_TERMS);
      if (terms.length === 0) return [];
      return ranked
        .all(terms.map((term) => `"${term}"`).join(" OR "), limit)
        .map(({ file, passage, score }) => ({ file, score: Number(score.toPrecision(3)), ...JSON.parse(passage) }));
    },
  };
}
