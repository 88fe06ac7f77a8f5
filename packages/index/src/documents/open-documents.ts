import { join, relative, sep } from "node:path";
import { toFailure } from "@toolrail/error-shape";
import { type Library, type Passage, readText } from "@toolrail/schema-core";
import { deleteDatabase, isCorruption, lazyDatabase } from "@toolrail/sqlite";
import { termsOf } from "../language/terms.ts";
import type { IndexOptions } from "../open-index.ts";
import { scanFolders } from "../scan.ts";
import { readStamped, stampOf } from "../stamp.ts";
import { chunkMarkdown } from "./chunk.ts";

const MOST_TERMS = 48;

// A cache, so a change here gives the file another name, and needs no migration.
const FILE = "documents-1.db";
const TABLES = `
  CREATE TABLE documents (file TEXT PRIMARY KEY, stamp TEXT NOT NULL, fault TEXT) STRICT;
  CREATE TABLE passages (id INTEGER PRIMARY KEY, file TEXT NOT NULL, passage TEXT NOT NULL) STRICT;
  CREATE INDEX passages_by_file ON passages (file);
  CREATE VIRTUAL TABLE terms USING fts5(heading, text);
`;

/** The Markdown files in a catalog's folders. */
export type DocumentIndex = Omit<Library, "prompts"> & { close(): void };

/** Opens an index of passages that keeps itself in step with the files. Only a search touches the database. */
export function openDocuments({ cacheFolder, folders }: Pick<IndexOptions, "cacheFolder" | "folders">): DocumentIndex {
  const { sql, transaction, close } = lazyDatabase(join(cacheFolder, FILE), { migrations: [TABLES], durable: false });

  /** Paths by name. A name that an earlier folder has too starts with its own folder's number. */
  async function named(): Promise<Map<string, string>> {
    const roots = await folders();
    const paths = new Map<string, string>();
    for (const { file, folder } of scanFolders(roots, /\.(md|markdown)$/i).found) {
      const name = relative(folder, file).replaceAll(sep, "/");
      paths.set(paths.has(name) ? `${roots.indexOf(folder) + 1}/${name}` : name, file);
    }
    return paths;
  }

  function remove(file: string): void {
    sql("DELETE FROM terms WHERE rowid IN (SELECT id FROM passages WHERE file = ?)").run(file);
    sql("DELETE FROM passages WHERE file = ?").run(file);
    sql("DELETE FROM documents WHERE file = ?").run(file);
  }

  async function store(name: string, file: string): Promise<void> {
    const { result, stamp } = await readStamped(file, [], async () => {
      try {
        return { files: [], chunks: chunkMarkdown(readText(file)) };
      } catch (error) {
        return { files: [], chunks: [], fault: toFailure(error).error.message };
      }
    });
    transaction(() => {
      remove(file);
      sql("INSERT INTO documents VALUES (?, ?, ?)").run(file, stamp, result.fault);
      for (const { first, last, heading, text } of result.chunks) {
        const passage = JSON.stringify({ lines: [first, last], heading, text });
        const { lastInsertRowid } = sql("INSERT INTO passages (file, passage) VALUES (?, ?)").run(file, passage);
        const terms = [`${name.replace(/\.\w+$/, "")} ${heading}`, text].map((each) => termsOf(each).join(" "));
        sql("INSERT INTO terms (rowid, heading, text) VALUES (?, ?, ?)").run(lastInsertRowid, ...terms);
      }
    });
  }

  async function search(query: string, limit: number) {
    const names = new Map([...(await named())].map(([name, file]) => [file, name]));
    const stamps = new Map(
      sql<{ file: string; stamp: string }>("SELECT file, stamp FROM documents")
        .all()
        .map(({ file, stamp }) => [file, stamp]),
    );
    for (const file of stamps.keys()) if (!names.has(file)) transaction(() => remove(file));
    for (const [file, name] of names) if (stamps.get(file) !== stampOf([file])) await store(name, file);

    const match = [...new Set(termsOf(query))]
      .slice(0, MOST_TERMS)
      .map((term) => `"${term}"`)
      .join(" OR ");
    const ranked = sql<{ file: string; passage: string; score: number }>(
      `SELECT file, passage, score FROM (
         SELECT rowid AS id, -bm25(terms, 2, 1) AS score FROM terms WHERE terms MATCH ? ORDER BY score DESC LIMIT ?
       ) JOIN passages USING (id) ORDER BY score DESC, id`,
    );
    const passages = (match ? ranked.all(match, limit) : []).map(
      ({ file, passage, score }): Passage => ({
        file: names.get(file),
        score: Number(score.toPrecision(3)),
        ...JSON.parse(passage),
      }),
    );
    const faults = sql<{ fault: string }>("SELECT fault FROM documents WHERE fault IS NOT NULL LIMIT 3").all();
    return { passages, faults: faults.map(({ fault }) => fault) };
  }

  return {
    documents: async () => [...(await named()).keys()].sort(),
    async read(name) {
      const file = (await named()).get(name);
      return file && readText(file);
    },
    search: (query, limit) =>
      search(query, limit).catch((error) => {
        if (!isCorruption(error)) throw error;
        close();
        deleteDatabase(join(cacheFolder, FILE));
        return search(query, limit);
      }),
    close,
  };
}
