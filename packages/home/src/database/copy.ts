import { existsSync } from "node:fs";
import { join } from "node:path";
import { sqliteTaskStore } from "@toolrail/a2a-adapter/sqlite";
import { failure, toFailure } from "@toolrail/error-shape";
import type { Result, Stores } from "@toolrail/gateway";
import { sqliteStores } from "@toolrail/gateway/sqlite";
import type { WriteRecord } from "@toolrail/idempotency";
import { sqliteDeliveries } from "@toolrail/loop-runtime/deliveries";
import { sqliteConnections } from "@toolrail/oauth/sqlite";
import type { Parts } from "../parts.ts";
import { DATABASE_URL } from "../settings/variables.ts";
import { isFrozen, markMoved } from "./one-ledger.ts";
import { type SharedStores, sharedStores } from "./postgres.ts";

const PAGE = 200;

/** How many records of each kind were added or updated. `conflicts` are the writes whose key was already in use. */
export type Copied = {
  writes: number;
  grades: number;
  tasks: number;
  deliveries: number;
  connections: number;
  conflicts: string[];
};

/** Copies the records that PostgreSQL lacks. It loses no record, so it can be run again after any failure. */
export async function copyToDatabase({ paths, credentials }: Parts): Promise<Result<Copied>> {
  const url = credentials(DATABASE_URL)?.trim();
  if (!url)
    return failure("INVALID_CONFIG", `${DATABASE_URL} is not set`, `Set it in the environment or ${paths.env}.`);
  const [from, to] = [sqliteStores(paths.data), sharedStores(url)];
  const has = (file: string) => existsSync(join(paths.data, file));
  try {
    // This query reports a wrong URL even when there is nothing to copy.
    await to.ledger.now();
    // An earlier copy no longer counts if the home has used SQLite again since.
    const [newest] = has("ledger.db") && !isFrozen(paths.data) ? await from.ledger.list({ limit: 1 }) : [];
    if (newest) await to.copies.remove(newest.id);
    // Mark the home before copying, so that a process still on SQLite cannot add a write that the copy misses.
    markMoved(paths.data);
    const { writes, conflicts } = has("ledger.db") ? await copyWrites(from, to) : { writes: 0, conflicts: [] };
    const grades = await copyGrades(from, to);
    for (const { caller, seconds } of has("activity.db") ? await from.activity.untrusted() : [])
      await to.activity?.markUntrusted(caller, seconds);
    const tasks = has("tasks.db")
      ? await copyAll(sqliteTaskStore(join(paths.data, "tasks.db")), async (task) => !(await to.tasks.insert(task)))
      : 0;
    const deliveries = has("deliveries.db") ? await copyAll(sqliteDeliveries(paths.data), to.deliveries.restore) : 0;
    const connections = await moveConnections(join(paths.data, "connections.db"), to);
    return { ok: true, data: { writes, grades, tasks, deliveries, connections, conflicts } };
  } catch (thrown) {
    return { ok: false, error: { ...toFailure(thrown).error, safe_to_retry: true } };
  } finally {
    from.close();
    await to.close();
  }
}

async function copyWrites(from: Stores, to: SharedStores): Promise<Pick<Copied, "writes" | "conflicts">> {
  let writes = 0;
  const conflicts: string[] = [];
  let page = await from.ledger.list({ limit: PAGE });
  const [newest] = page;
  for (; page.length > 0; page = await from.ledger.list({ before: page.at(-1)?.id, limit: PAGE })) {
    for (const record of page) {
      const existing = await to.ledger.insert(record, { unlessTwin: false });
      if (!existing) writes++;
      else if (existing.id !== record.id) conflicts.push(record.id);
      else if (await bringUpToDate(to, existing, record)) writes++;
    }
  }
  if (newest) await to.copies.add(newest.id);
  return { writes, conflicts };
}

/** Updates a write that was undone or resolved on SQLite after it was copied. An undo in either ledger is kept. */
async function bringUpToDate({ ledger }: SharedStores, copy: WriteRecord, record: WriteRecord): Promise<boolean> {
  const hasChanged = record.revision > copy.revision && !record.is_pruned && copy.state !== "undo_unknown";
  if (copy.lease || copy.state === "undone" || !(hasChanged || record.state === "undone")) return false;
  const revision = Math.max(record.revision, copy.revision + 1);
  return ledger.swap(copy.id, copy.revision, { ...record, revision, is_stale: record.is_stale || copy.is_stale });
}

async function copyGrades(from: Stores, to: SharedStores): Promise<number> {
  const known = new Set((await to.grades.list()).map(({ name }) => name));
  const missing = (await from.grades.list()).filter(({ name }) => !known.has(name));
  await to.grades.put(missing);
  return missing.length;
}

/** Sign-ins are moved, because a refresh token that is used from two places is revoked. */
async function moveConnections(file: string, { connections: to }: SharedStores): Promise<number> {
  const from = sqliteConnections(file);
  let moved = 0;
  try {
    for (const id of await from.ids()) {
      const record = await from.get(id);
      if (record === undefined) continue;
      if (await to.swap(id, undefined, record)) moved++;
      await from.swap(id, record, undefined);
    }
    return moved;
  } finally {
    from.close();
  }
}

async function copyAll<Item>(source: { all(): Iterable<Item>; close(): void }, add: (item: Item) => Promise<boolean>) {
  let added = 0;
  try {
    for (const item of source.all()) if (await add(item)) added++;
    return added;
  } finally {
    source.close();
  }
}
