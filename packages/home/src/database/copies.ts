import type { Postgres } from "@toolrail/postgres";

const MIGRATIONS = ['CREATE TABLE toolrail_copies (newest_write text COLLATE "C" PRIMARY KEY);'];

/**
 * The SQLite ledgers that have been copied to their end, each known by its newest write. The writes themselves are no
 * proof: they are pruned in time, and one in conflict is never copied.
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
