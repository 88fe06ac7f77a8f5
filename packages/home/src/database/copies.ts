import type { Postgres } from "@toolrail/postgres";

const MIGRATIONS = ['CREATE TABLE toolrail_copies (newest_write text COLLATE "C" PRIMARY KEY);'];

/**
 * Records which SQLite ledgers were copied completely, each by the id of its newest write. The copied writes cannot
 * show this, because they are pruned in time and a conflicting one is never copied.
 */
export type Copies = {
  add(writeId: string): Promise<void>;
  remove(writeId: string): Promise<void>;
  has(writeId: string): Promise<boolean>;
};

export function postgresCopies(postgres: Postgres): Copies {
  const { query } = postgres.tables("copies", MIGRATIONS);
  return {
    add: async (id) => void (await query("INSERT INTO toolrail_copies VALUES ($1) ON CONFLICT DO NOTHING", id)),
    remove: async (id) => void (await query("DELETE FROM toolrail_copies WHERE newest_write = $1", id)),
    has: async (id) => (await query("SELECT FROM toolrail_copies WHERE newest_write = $1", id)).length === 1,
  };
}
