import { postgresTaskStore } from "@toolrail/a2a-adapter/postgres";
import { postgresStores } from "@toolrail/gateway/postgres";
import { postgresDeliveries } from "@toolrail/loop-runtime/postgres";
import { postgresConnections } from "@toolrail/oauth/postgres";
import { openPostgres, type Postgres } from "@toolrail/postgres";

const MIGRATIONS = ['CREATE TABLE toolrail_copies (newest_write text COLLATE "C" PRIMARY KEY);'];

/**
 * Records which SQLite ledgers were copied completely, each by the id of its newest write. The copied writes cannot
 * show this, because they are pruned in time and a conflicting one is never copied.
 */
type Copies = {
  add(writeId: string): Promise<void>;
  remove(writeId: string): Promise<void>;
  has(writeId: string): Promise<boolean>;
};

/** Everything that replicas share. */
export type SharedStores = ReturnType<typeof sharedStores>;

export function sharedStores(url: string) {
  const postgres = openPostgres(url);
  return {
    ...postgresStores(postgres),
    tasks: postgresTaskStore(postgres),
    deliveries: postgresDeliveries(postgres),
    connections: postgresConnections(postgres),
    copies: postgresCopies(postgres),
    measureTables: () => measureTables(postgres),
    close: postgres.close,
  };
}

async function measureTables(postgres: Postgres): Promise<Record<string, number>> {
  const rows = await postgres.tables("copies", MIGRATIONS).query<{ name: string; bytes: number }>(
    `SELECT relname AS name, pg_total_relation_size(oid)::float8 AS bytes FROM pg_class
     WHERE relkind = 'r' AND starts_with(relname, 'toolrail_') AND pg_table_is_visible(oid)`,
  );
  return Object.fromEntries(rows.map(({ name, bytes }) => [name, bytes]));
}

function postgresCopies(postgres: Postgres): Copies {
  const { query } = postgres.tables("copies", MIGRATIONS);
  return {
    add: async (id) => void (await query("INSERT INTO toolrail_copies VALUES ($1) ON CONFLICT DO NOTHING", id)),
    remove: async (id) => void (await query("DELETE FROM toolrail_copies WHERE newest_write = $1", id)),
    has: async (id) => (await query("SELECT FROM toolrail_copies WHERE newest_write = $1", id)).length === 1,
  };
}
