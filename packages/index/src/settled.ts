import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { invalidFile, readText, writeWhole } from "@toolrail/schema-core/files";
import { stampOf, tryStat } from "./stamp.ts";

// A half-written YAML file may be valid, yet lack the restrictions in its second half. There is no portable way to know
// that a writer has finished, so a changed file is used only after it has stayed unchanged for a while.
const QUIET_MILLISECONDS = 100;
/** The longer wait for a file that appears to be in the middle of a save. */
const LONG_QUIET_MILLISECONDS = 2000;
const MAX_WAIT_MILLISECONDS = 5000;
const POLL_MILLISECONDS = 10;

/** Identifies a file's last complete text. It is stored on disk, so that a new process has it too. */
type Fingerprint = { length: number; hash: string };

/** A file's text, which is left out if there is no such file. `wasEmptied` says that it is blank, and once was not. */
export type Settled = { text?: string; wasEmptied: boolean };

/**
 * Reads a file, waiting for any save in progress to finish. Unchanged text and complete JSON are returned at once.
 * Throws `INVALID_FILE` if the file cannot be read, or keeps changing.
 */
export async function readSettled(file: string, cacheFolder: string): Promise<Settled> {
  const last = readFingerprint(file, cacheFolder);
  let seen = { stamp: "", at: 0 };
  // Waiting time is counted here too, because the file's timestamps may come from another machine's clock.
  for (let waited = 0; waited <= MAX_WAIT_MILLISECONDS; waited += POLL_MILLISECONDS) {
    const { stamp, stats, text, error } = readWithStats(file);
    if (stamp !== seen.stamp) seen = { stamp, at: waited };
    const isBlank = text?.trim() === "";
    if (text && text.length === last?.length && sha256(text) === last.hash) return { text, wasEmptied: false };

    const quiet = Math.max(waited - seen.at, readAge(stats ? file : dirname(file)));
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

/** Records that `text` is a file's complete content, or that the file is gone, so that readers need not wait. */
export function markSettled(file: string, text: string | undefined, cacheFolder: string): void {
  // A part of a JSON file is never valid.
  if (/\.json$/i.test(file)) return;
  const record = fingerprintPath(file, cacheFolder);
  try {
    if (text === undefined) rmSync(record, { force: true });
    else writeWhole(record, JSON.stringify({ length: text.length, hash: sha256(text) }), { flush: false });
  } catch {
    // A full or read-only cache stops no request. The file's own times still show a save.
  }
}

/** Whether a file that has just gone, or lost a part, is back within the time that a save may take. */
export async function waitForFile(file: string, isBack = () => tryStat(file) !== undefined): Promise<boolean> {
  for (let waited = 0; !isBack(); waited += POLL_MILLISECONDS) {
    if (Math.max(waited, readAge(tryStat(file) ? file : dirname(file))) >= LONG_QUIET_MILLISECONDS) return false;
    await sleep(POLL_MILLISECONDS);
  }
  return true;
}

function readWithStats(file: string): { stamp: string; stats?: Stats; text?: string; error?: unknown } {
  const stamp = stampOf([file]);
  const stats = tryStat(file);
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
  if (readAge(file) >= LONG_QUIET_MILLISECONDS) return 0;
  const mayBePartial = text.length <= (last?.length ?? 0) || isOverwritten(stats) || (!last && hasBackup(file));
  return mayBePartial ? LONG_QUIET_MILLISECONDS : QUIET_MILLISECONDS;
}

/** Whether a file was written to again after it was made, as by `cp`, `>` and many editors. */
function isOverwritten(stats: Stats | undefined): boolean {
  return stats !== undefined && stats.birthtimeMs > 0 && stats.mtimeMs - stats.birthtimeMs > 2 * POLL_MILLISECONDS;
}

/** The files that have a backup or a draft beside them, such as `a.yaml~` or `.a.yaml.tmp`, if the folder has just changed. */
export function findBackedUpFiles(folder: string): string[] {
  if (readAge(folder) >= LONG_QUIET_MILLISECONDS) return [];
  const originals = readdirSync(folder).flatMap((name) => /^\.?([^.].*?\.(?:ya?ml|json))[^a-z]/i.exec(name)?.[1] ?? []);
  return originals.map((name) => join(folder, name));
}

const hasBackup = (file: string) => findBackedUpFiles(dirname(file)).includes(file);

function readAge(path: string): number {
  return Date.now() - (tryStat(path)?.ctimeMs ?? 0);
}

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");
const fingerprintPath = (file: string, cacheFolder: string) => join(cacheFolder, "settled", sha256(file));

function readFingerprint(file: string, cacheFolder: string): Fingerprint | undefined {
  try {
    return JSON.parse(readFileSync(fingerprintPath(file, cacheFolder), "utf8")) ?? undefined;
  } catch {
    return undefined;
  }
}
