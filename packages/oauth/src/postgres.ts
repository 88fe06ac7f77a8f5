import { type Postgres, verbatim } from "@toolrail/postgres";
import type { ConnectionStore } from "./store.ts";

const MIGRATIONS = ['CREATE TABLE toolrail_connections (id text COLLATE "C" PRIMARY KEY, record text NOT NULL)'];

/** Connections in PostgreSQL, for replicas that share a secret key. */
export function postgresConnections(postgres: Postgres): ConnectionStore {
  const tables = postgres.tables("connections", MIGRATIONS);
  // Ids and records are read back, so they must not be escaped or hashed as lookup keys are.
  const query = <Row>(text: string, ...values: (string | undefined)[]) =>
    tables.query<Row>(text, ...values.map((value) => value && verbatim(value)));
  const INSERT = "INSERT INTO toolrail_connections VALUES ($1, $2) ON CONFLICT (id)";
  const WHERE = "WHERE id = $1 AND record = $2 RETURNING id";
  return {
    get: async (id) =>
      (await query<{ record: string }>("SELECT record FROM toolrail_connections WHERE id = $1", id))[0]?.record,
    async put(id, record) {
      await query(`${INSERT} DO UPDATE SET record = $2`, id, record);
    },
    ids: async () =>
      (await query<{ id: string }>("SELECT id FROM toolrail_connections ORDER BY id")).map(({ id }) => id),
    async swap(id, expected, next) {
      if (expected === undefined) return (await query(`${INSERT} DO NOTHING RETURNING id`, id, next)).length === 1;
      const rows = await (next === undefined
        ? query(`DELETE FROM toolrail_connections ${WHERE}`, id, expected)
        : query(`UPDATE toolrail_connections SET record = $3 ${WHERE}`, id, expected, next));
      return rows.length === 1;
    },
  };
}
