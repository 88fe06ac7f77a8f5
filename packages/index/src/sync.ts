import { dirname } from "node:path";
import type { Problem, Source } from "@toolrail/schema-core";
import type { Database } from "@toolrail/sqlite";
import { type Found, scanFolders } from "./scan.ts";
import { findBackedUpFiles, waitForFile } from "./settled.ts";
import { findOwner, removeSource, type SourceRow, sourceRows, storeSource, wrappedFiles } from "./sources.ts";
import { packedStampOf, readStamped, stampOf, tryStat } from "./stamp.ts";

type Row = { listing: string; others: string; stamp: Buffer };

export type SyncOptions = {
  source: Source;
  /** Names the code that turns files into tools. Every file is read again when it changes. */
  revision?: string;
  /** Called before a file is read, for showing progress. */
  onLoad?(file: string): void;
  /**
   * Offers a changed file to another thread, which passes it to `indexFile` of an index of its own. `bytes` is its size,
   * with the files that it last referred to. If this resolves to false, the file is read here.
   */
  delegate?(file: StaleFile, bytes: number): Promise<boolean>;
};

/** A file that must be read again, and the files that it referred to when it was last read. */
export type StaleFile = Found & { lastUsed: string[] };

/** Reads one file into the index. Returns the document that it wraps, if any. */
export async function indexFile(database: Database, stale: StaleFile, { source, revision = "" }: SyncOptions) {
  const { result, stamp } = await readStamped(stale.file, stale.lastUsed, () => source.load(stale.file));
  storeSource(database, stale, result, revision + stamp);
  return result.wraps;
}

/** Whether a row is up to date with its files. */
export function isFresh(row: Pick<SourceRow, "file" | "files" | "stamp">, { revision = "" }: SyncOptions): boolean {
  return row.stamp === revision + stampOf([row.file, ...JSON.parse(row.files)]);
}

/** What a sync found. `problems` are the folders that could not be read. */
export type Synced = { problems: Problem[]; fileCount: number; hasChanged: boolean };

/** Syncs the index with the folders, reading only the files that changed. */
export async function sync(database: Database, folders: readonly string[], options: SyncOptions): Promise<Synced> {
  const { found, problems } = scanFolders(folders);
  const snapshot = openSnapshot(database, found, options.revision);
  const update = async () => {
    const keep = snapshot.take();
    const hasChanged = await updateSources(database, folders, found, options);
    if (!hasChanged) keep();
    return hasChanged;
  };
  const isCurrent = snapshot.isCurrent();
  if (!isCurrent && (await missedSave(found))) return sync(database, folders, options);
  const hasChanged = !isCurrent && (await update());
  // A change can free a namespace or a document that an unchanged file was waiting for.
  if (hasChanged) await update();
  return { problems, fileCount: found.length, hasChanged };
}

/** Whether a scan missed a file that an editor had renamed, and has now put back. The index may never have known it. */
async function missedSave(found: Found[]): Promise<boolean> {
  const present = new Set(found.map(({ file }) => file));
  const directories = new Set(found.map(({ file }) => dirname(file)));
  const missing = [...directories]
    .flatMap(findBackedUpFiles)
    .filter((file) => !present.has(file) && !tryStat(file)?.isDirectory());
  return (await Promise.all(missing.map((file) => waitForFile(file)))).includes(true);
}

async function updateSources(
  database: Database,
  folders: readonly string[],
  found: Found[],
  options: SyncOptions,
): Promise<boolean> {
  const rows = new Map(sourceRows(database).map((row) => [row.file, row]));
  const gone = await findRemovedFiles([...rows.values()], found, folders);
  for (const file of gone) removeSource(database, file);

  const wrapped = wrappedFiles(database);
  const isStale = ({ file, folder }: Found) => {
    const row = rows.get(file);
    if (!row || row.folder !== folder || !isFresh(row, options)) return true;
    return !row.active && row.namespace !== null && findOwner(database, row.namespace) === undefined;
  };
  // Smallest first, so that a schema file claims its document before that is read as a namespace of its own.
  const stale = found
    .filter((entry) => !wrapped.has(entry.file) && isStale(entry))
    .map((entry) => ({ ...entry, size: tryStat(entry.file)?.size ?? 0 }))
    .sort((a, b) => a.size - b.size);

  for (const entry of stale) {
    if (wrapped.has(entry.file)) continue;
    options.onLoad?.(entry.file);
    const lastUsed: string[] = JSON.parse(rows.get(entry.file)?.files ?? "[]");
    const file = { ...entry, lastUsed };
    const bytes = lastUsed.reduce((sum, used) => sum + (tryStat(used)?.size ?? 0), entry.size);
    const isDelegated = !database.memory && (await options.delegate?.(file, bytes));
    const wraps = isDelegated ? wrappedFiles(database) : [await indexFile(database, file, options)];
    for (const document of wraps) if (document) wrapped.add(document);
  }
  return gone.length + stale.length > 0;
}

/**
 * The indexed files that have left the folders. An editor takes a file away while it saves, so one is waited for if its
 * document, or another file with its namespace, would give tools without its settings.
 */
async function findRemovedFiles(rows: SourceRow[], found: Found[], folders: readonly string[]): Promise<string[]> {
  const present = new Set(found.map(({ file }) => file));
  const contested = new Set(rows.filter(({ active }) => !active).map(({ namespace }) => namespace));
  const gone: string[] = [];
  for (const { file, folder, namespace, active, wraps } of rows.filter(({ file }) => !present.has(file))) {
    const hidesAnother = (wraps !== null && present.has(wraps)) || (active && contested.has(namespace));
    if (!(hidesAnother && folders.includes(folder) && (await waitForFile(file)))) gone.push(file);
  }
  return gone;
}

/**
 * A snapshot of all files' stats from the last sync that found no change. Comparing this one row is several times
 * faster than comparing a row for each file. Any change to the sources deletes it.
 */
function openSnapshot(database: Database, found: Found[], revision = "") {
  const files = found.map(({ file }) => file);
  const listing = [revision, ...new Set(found.map(({ folder }) => folder)), "", ...files].join("\0");
  const stampWith = (others: string) => packedStampOf(files.concat(JSON.parse(others)));
  const readVersion = () => database.pragma("data_version", { simple: true });

  return {
    isCurrent(): boolean {
      const row = database.prepare<[], Row>("SELECT listing, others, stamp FROM snapshot").get();
      return row?.listing === listing && row.stamp.equals(stampWith(row.others));
    },
    /** Takes a snapshot, and returns a function that saves it once the sources are known to match. */
    take(): () => void {
      const version = readVersion();
      const othersRead = database.prepare<[], string>("SELECT json_group_array(value) FROM sources, json_each(files)");
      const others = othersRead.pluck().get() ?? "[]";
      const stamp = stampWith(others);
      const replace = database.prepare("REPLACE INTO snapshot VALUES (1, ?, ?, ?)");
      return database.transaction(() => {
        if (readVersion() === version) replace.run(listing, others, stamp);
      }).immediate;
    },
  };
}
