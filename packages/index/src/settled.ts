import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { invalidFile, readText, writeWhole } from "@toolrail/schema-core/files";
import { stampOf, statOf } from "./stamp.ts";

// Any first part of a YAML file may be valid, and lacks the restrictions in the rest. No portable call says whether a
// writer has finished, so a changed file is believed only once it has been left alone for a while.
const QUIET_MILLISECONDS = 100;
/** For a file that looks as it would in the middle of a save. */
const LONG_QUIET_MILLISECONDS = 2000;
const MAX_WAIT_MILLISECONDS = 5000;
const POLL_MILLISECONDS = 10;

/** Enough to recognise the text that a file last settled on. It is kept on disk, so that a new process has it too. */
type Fingerprint = { length: number; hash: string };

/** A file's text, which is left out if there is no such file. `wasEmptied` says that it is blank, and once was not. */
export type Settled = { text?: string; wasEmptied: boolean };

/**
 * Reads a file that someone may be saving. The text that it had before, and whole JSON, are given at once. Throws
 * `INVALID_FILE` if it cannot be read, or does not stop changing.
 */
export async function readSettled(file: string, cacheFolder: string): Promise<Settled> {
  const last = readFingerprint(file, cacheFolder);
  let seen = { stamp: "", at: 0 };
  // Time is counted as well as read from the file, whose clock may be another machine's.
  for (let waited = 0; waited <= MAX_WAIT_MILLISECONDS; waited += POLL_MILLISECONDS) {
    const { stamp, stats, text, error } = look(file);
    if (stamp !== seen.stamp) seen = { stamp, at: waited };
    const isBlank = text?.trim() === "";
    if (text && text.length === last?.length && sha256(text) === last.hash) return { text, wasEmptied: false };

    const quiet = Math.max(waited - seen.at, ageOf(stats ? file : dirname(file)));
    // Truncating sets the size before the time, so a blank file is looked at twice.
    const isSteady = stamp === stampOf([file]) && (!isBlank || waited > seen.at);
    if (isSteady && quiet >= quietNeeded(file, stats, text, last)) {
      if (error) throw error;
      if (!isBlank) markSettled(file, text, cacheFolder);
      return { text, wasEmptied: isBlank && (last !== undefined || isOverwritten(stats)) };
    }
    await sleep(POLL_MILLISECONDS);
  }
  throw invalidFile({ file, message: "keeps changing, and is not read until it has been saved" });
}

/** Notes that `text` is the whole of a file, or that there is no such file, so that nobody waits to be sure of it. */
export function markSettled(file: string, text: string | undefined, cacheFolder: string): void {
  // A part of a JSON file is never valid.
  if (/\.json$/i.test(file)) return;
  const record = recordOf(file, cacheFolder);
  try {
    if (text === undefined) rmSync(record, { force: true });
    else writeWhole(record, JSON.stringify({ length: text.length, hash: sha256(text) }), { flush: false });
  } catch {
    // A full or read-only cache stops no request. The file's own times still show a save.
  }
}

/** Whether a file that has just gone is back within the time that a save may take. */
export async function comesBack(file: string): Promise<boolean> {
  for (let waited = 0; !statOf(file); waited += POLL_MILLISECONDS) {
    if (Math.max(waited, ageOf(dirname(file))) >= LONG_QUIET_MILLISECONDS) return false;
    await sleep(POLL_MILLISECONDS);
  }
  return true;
}

function look(file: string): { stamp: string; stats?: Stats; text?: string; error?: unknown } {
  const stamp = stampOf([file]);
  const stats = statOf(file);
  try {
    return { stamp, stats, text: stats && readText(file) };
  } catch (error) {
    // It may be cut inside a character, or have gone since.
    return { stamp, stats, error };
  }
}

function quietNeeded(file: string, stats: Stats | undefined, text = "", last?: Fingerprint): number {
  if (!stats) return last || hasBackup(file) ? LONG_QUIET_MILLISECONDS : QUIET_MILLISECONDS;
  if (text.trimStart().startsWith("{") && text.trimEnd().endsWith("}")) return 0;
  // An old file needs no closer look, and most files are old.
  if (ageOf(file) >= LONG_QUIET_MILLISECONDS) return 0;
  const mayBePartial = text.length <= (last?.length ?? 0) || isOverwritten(stats) || (!last && hasBackup(file));
  return mayBePartial ? LONG_QUIET_MILLISECONDS : QUIET_MILLISECONDS;
}

/** Whether a file was written to again after it was made, as by `cp`, `>` and many editors. */
function isOverwritten(stats: Stats | undefined): boolean {
  return stats !== undefined && stats.birthtimeMs > 0 && stats.mtimeMs - stats.birthtimeMs > 2 * POLL_MILLISECONDS;
}

/** The files that have a backup or a draft beside them, such as `a.yaml~` or `.a.yaml.tmp`, if the folder has just changed. */
export function backedUpIn(folder: string): string[] {
  if (ageOf(folder) >= LONG_QUIET_MILLISECONDS) return [];
  const originals = readdirSync(folder).flatMap((name) => /^\.?([^.].*?\.(?:ya?ml|json))[^a-z]/i.exec(name)?.[1] ?? []);
  return originals.map((name) => join(folder, name));
}

const hasBackup = (file: string) => backedUpIn(dirname(file)).includes(file);

function ageOf(path: string): number {
  return Date.now() - (statOf(path)?.ctimeMs ?? 0);
}

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");
const recordOf = (file: string, cacheFolder: string) => join(cacheFolder, "settled", sha256(file));

function readFingerprint(file: string, cacheFolder: string): Fingerprint | undefined {
  try {
    return JSON.parse(readFileSync(recordOf(file, cacheFolder), "utf8")) ?? undefined;
  } catch {
    return undefined;
  }
}
