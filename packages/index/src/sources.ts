import type { Loaded, Problem } from "@toolrail/schema-core";
import type { Namespace, Prompt } from "@toolrail/schema-core/catalog";
import { entriesOf, postingsBuilder } from "@toolrail/search";
import type { Database } from "@toolrail/sqlite";
import { otherNamesWriter } from "./other-names.ts";
import type { Found } from "./scan.ts";

export type SourceRow = Found & {
  namespace: string | null;
  active: number;
  wraps: string | null;
  stamp: string;
  files: string;
};

export function sourceRows(database: Database): SourceRow[] {
  return database
    .prepare<[], SourceRow>("SELECT file, folder, namespace, active, wraps, stamp, files FROM sources")
    .all();
}

/** The file whose tools a namespace has. */
export function findOwner(database: Database, namespace: string | null | undefined): string | undefined {
  return database
    .prepare<[unknown], string>("SELECT file FROM sources WHERE namespace = ? AND active")
    .pluck()
    .get(namespace ?? null);
}

export function wrappedFiles(database: Database): Set<string> {
  return new Set(database.prepare<[], string>("SELECT wraps FROM sources WHERE wraps != file").pluck().all());
}

export function removeSource(database: Database, file: string): void {
  const remove = database.transaction(() => {
    removeTools(database, file);
    database.prepare("DELETE FROM sources WHERE file = ?").run(file);
  });
  remove.immediate();
}

function removeTools(database: Database, file: string): void {
  const source = "(SELECT id FROM sources WHERE file = ?)";
  database.prepare(`DELETE FROM postings WHERE source = ${source}`).run(file);
  database.prepare(`DELETE FROM tools WHERE source = ${source}`).run(file);
  database.prepare(`DELETE FROM inner_tools WHERE source = ${source}`).run(file);
}

/** Replaces what the index holds for one file, in one transaction, so that no reader sees half of it. */
export function storeSource(database: Database, { file, folder }: Found, loaded: Loaded, stamp: string): void {
  const store = database.transaction(() => {
    // While a schema file is broken, its document must not appear bare, without that file's settings.
    const wrappedBefore = database.prepare("SELECT wraps FROM sources WHERE file = ?").pluck().get(file);
    const wraps = loaded.namespace ? loaded.wraps : wrappedBefore;
    removeSource(database, file);
    if (loaded.wraps) removeSource(database, loaded.wraps);

    const active = loaded.namespace !== undefined && claimNamespace(database, loaded.namespace, file);
    const { lastInsertRowid } = database
      .prepare(
        `INSERT INTO sources (file, folder, namespace, description, active, tool_count, wraps, stamp, files, prompts, problems)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      )
      .run(
        file,
        folder,
        loaded.namespace ?? null,
        loaded.description ?? "",
        Number(active),
        loaded.tools.length,
        wraps ?? null,
        stamp,
        JSON.stringify(loaded.files),
        JSON.stringify(loaded.prompts),
        JSON.stringify(loaded.problems),
      );
    if (!active) return;
    insertTools(database, lastInsertRowid, loaded);
    insertInnerTools(database, lastInsertRowid, loaded);
  });
  store.immediate();
}

/** Of two files with one namespace the first by path has it, whichever was indexed first. */
function claimNamespace(database: Database, namespace: string, file: string): boolean {
  const owner = findOwner(database, namespace);
  if (owner === undefined) return true;
  if (owner < file) return false;
  removeTools(database, owner);
  database.prepare("UPDATE sources SET active = 0 WHERE file = ?").run(owner);
  return true;
}

function insertTools(database: Database, source: number | bigint, { tools }: Loaded): void {
  const insertTool = database.prepare("INSERT INTO tools (source, name, profile, tool) VALUES (?, ?, ?, ?)");
  const postings = postingsBuilder();
  const insertOtherNames = otherNamesWriter(database);
  for (const { tool, profile, strengths } of entriesOf(tools)) {
    const { lastInsertRowid } = insertTool.run(source, tool.name, JSON.stringify(profile), JSON.stringify(tool));
    postings.add(Number(lastInsertRowid), strengths);
    insertOtherNames(lastInsertRowid, tool);
  }
  const insertPostings = database.prepare("INSERT INTO postings (term, source, entries) VALUES (?, ?, ?)");
  for (const [term, bytes] of postings.pack()) insertPostings.run(term, source, bytes);
}

function insertInnerTools(database: Database, source: number | bigint, { tools, excluded = [] }: Loaded): void {
  const insert = database.prepare("INSERT INTO inner_tools (source, name, tool) VALUES (?, ?, ?)");
  for (const tool of excluded) insert.run(source, tool.name, JSON.stringify(tool));
  for (const tool of [...tools, ...excluded]) {
    if (tool.renamed_from) insert.run(source, tool.renamed_from, JSON.stringify(tool));
  }
}

export function readPrompts(database: Database): Prompt[] {
  const sql = "SELECT prompts FROM sources WHERE active AND prompts IS NOT NULL ORDER BY namespace";
  return database
    .prepare<[], string>(sql)
    .pluck()
    .all()
    .flatMap((prompts) => JSON.parse(prompts));
}

export function readNamespaces(database: Database): Namespace[] {
  const sql =
    "SELECT namespace AS name, description, tool_count AS tools, file FROM sources WHERE active ORDER BY name";
  return database.prepare<[], Namespace>(sql).all();
}

export function readProblems(database: Database): Problem[] {
  const withProblems = database.prepare<[], SourceRow & { problems: string }>(
    "SELECT file, namespace, active, problems FROM sources WHERE problems != '[]' OR NOT active ORDER BY file",
  );
  const rows = withProblems.all();
  // A part of a split document has no namespace of its own, which is not an error.
  const partsUsed = database.prepare("SELECT value FROM sources, json_each(files) WHERE value != file").pluck();
  const parts = new Set(rows.some(({ namespace }) => namespace === null) ? partsUsed.all() : []);
  return rows.flatMap(({ file, namespace, active, problems }): Problem[] => {
    if (namespace === null) return parts.has(file) ? [] : JSON.parse(problems);
    if (active) return JSON.parse(problems);
    const message = `is not used: ${findOwner(database, namespace)} has the namespace ${namespace} too`;
    return [{ severity: "error", file, message }];
  });
}
