import { ToolrailError, toFailure } from "@toolrail/error-shape";
import pg from "pg";
import { grouped } from "./grouped.ts";
import { createQuery, type Query, unavailable } from "./query.ts";

const SETTINGS: pg.PoolConfig = {
  max: 10,
  connectionTimeoutMillis: 5000,
  statement_timeout: 10_000,
  // For a server that has stopped responding, and so cannot report its own time-out.
  query_timeout: 12_000,
  // So that a frozen replica cannot keep a lock.
  idle_in_transaction_session_timeout: 10_000,
  keepAlive: true,
  allowExitOnIdle: true,
  fallback_application_name: "toolrail",
};

/** SQL for the database's clock, in whole milliseconds. Keep times as `float8`, which is read as a number. */
export const NOW = "floor(extract(epoch FROM statement_timestamp()) * 1000)::float8";

/** One store's tables, which its first statement creates or migrates. */
export type Tables = {
  query: Query;
  /** Runs `work` in a transaction, while no other process runs work under the same `lock`. */
  exclusively<Result>(lock: string[], work: (query: Query) => Promise<Result>): Promise<Result>;
  /** The database's clock, in milliseconds. */
  now(): Promise<number>;
  /** Deletes some rows whose `expires_at` has passed, and skips rows that are locked. */
  sweep(table: string): Promise<void>;
};

/** A pool of connections that stores share. */
export type Postgres = {
  /** `migrations` are SQL scripts, oldest first. The version is how many have run, so only ever add to the end. */
  tables(store: string, migrations: readonly string[]): Tables;
  close(): Promise<void>;
};

/**
 * Opens a pool that connects at the first statement, and again after any failure. No statement is ever sent twice.
 *
 * @example
 * const { query } = openPostgres(url).tables("notes", ["CREATE TABLE notes (name text PRIMARY KEY)"]);
 */
export function openPostgres(url: string): Postgres {
  const pool = new pg.Pool({ ...SETTINGS, connectionString: checkUrl(url) });
  // Without these listeners, a broken connection would crash the process. Its statement still fails with the error.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  let closed: Promise<void> | undefined;
  return {
    tables: (store, migrations) => createTables(pool, store, migrations),
    close: () => (closed ??= pool.end()),
  };
}

function checkUrl(url: string): string {
  // An @ after the host is the end of a password, whose pieces an error would show as a host or a database.
  if (/^postgres(ql)?:\/\/[^/?#]*([/?][^@#]*)?$/i.test(url) && URL.canParse(url)) return url;
  throw new ToolrailError(
    "INVALID_CONFIG",
    "The database's URL is not of the form postgres://USER:PASSWORD@HOST:PORT/DATABASE",
    "Correct it. In a password, write / as %2F, ? as %3F, # as %23 and @ as %40.",
  );
}

function createTables(pool: pg.Pool, store: string, migrations: readonly string[]): Tables {
  let migrated: Promise<void> | undefined;
  const ready = () =>
    (migrated ??= withLock(pool, ["migrations"], (query) => migrate(query, store, migrations)).catch((error) => {
      migrated = undefined;
      // No statement of the store's own has been sent yet, so this is safe to retry.
      const { code, message, next_step } = toFailure(error).error;
      throw new ToolrailError(code, message, next_step);
    }));
  const query: Query = (text, ...values) => ready().then(() => createQuery(pool)(text, ...values));
  const readClock = grouped(async (calls: undefined[]) => {
    const [row] = await query<{ now: number }>(`SELECT ${NOW} AS now`);
    return calls.map(() => Number(row?.now));
  });
  return {
    query,
    exclusively: (lock, work) => ready().then(() => withLock(pool, [store, ...lock], work)),
    now: () => readClock(undefined),
    async sweep(table) {
      const expired = `SELECT ctid FROM ${table} WHERE expires_at <= ${NOW} LIMIT 1000 FOR UPDATE SKIP LOCKED`;
      await query(`DELETE FROM ${table} WHERE ctid = ANY (ARRAY(${expired}))`);
    },
  };
}

async function withLock<Result>(pool: pg.Pool, lock: string[], work: (query: Query) => Promise<Result>) {
  const client = await pool.connect().catch(unavailable);
  const query = createQuery(client);
  try {
    // At a stricter level, statements would not see what the lock's last holder committed.
    await query("BEGIN ISOLATION LEVEL READ COMMITTED");
    await query("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", ["toolrail", ...lock].join(" "));
    const result = await work(query);
    await query("COMMIT");
    client.release();
    return result;
  } catch (error) {
    // Closing the connection rolls back, and cannot hang as ROLLBACK could.
    client.release(true);
    throw error;
  }
}

/** Brings one store's tables up to date. `query` must be in a transaction that holds the migration lock. */
async function migrate(query: Query, store: string, migrations: readonly string[]): Promise<void> {
  await query("CREATE TABLE IF NOT EXISTS toolrail_versions (store text PRIMARY KEY, version integer NOT NULL)");
  const [row] = await query<{ version: number }>("SELECT version FROM toolrail_versions WHERE store = $1", store);
  const version = row?.version ?? 0;
  if (version === migrations.length) return;
  if (version > migrations.length) {
    throw new ToolrailError(
      "DATA_TOO_NEW",
      `The database has format version ${version} of ${store}, and this release reads up to ${migrations.length}`,
      "Upgrade Toolrail. The database has not been changed.",
    );
  }
  for (const script of migrations.slice(version)) await query(script);
  const record = "INSERT INTO toolrail_versions VALUES ($1, $2) ON CONFLICT (store) DO UPDATE SET version = $2";
  await query(record, store, migrations.length);
}
