import { grouped, NOW, type Postgres } from "@toolrail/postgres";
import type { GuardStore } from "./store.ts";

const MIGRATIONS = [
  `CREATE TABLE toolrail_streaks (
     id text COLLATE "C" PRIMARY KEY, scopes text[] NOT NULL, version text NOT NULL, signature text NOT NULL,
     failure text NOT NULL, count integer NOT NULL, expires_at float8 NOT NULL
   );
   CREATE INDEX ON toolrail_streaks (expires_at);`,
];

const GET = `SELECT position::integer, failure, count, (expires_at - ${NOW}) / 1000 AS seconds_left
  FROM unnest($1::text[]) WITH ORDINALITY AS wanted (id, position) JOIN toolrail_streaks USING (id)
  WHERE expires_at > ${NOW}`;
const ADD = `INSERT INTO toolrail_streaks AS last VALUES ($1, $2, $3, $4, $5, 1, ${NOW} + $6)
  ON CONFLICT (id) DO UPDATE SET scopes = $2, version = $3, signature = $4, failure = $5, expires_at = ${NOW} + $6,
    count = CASE WHEN last.version = $3 AND last.signature = $4 AND last.expires_at > ${NOW}
      THEN last.count + 1 ELSE 1 END`;

/** Streaks in PostgreSQL, so that the guard holds across machines. */
export function postgresGuardStore(postgres: Postgres): GuardStore {
  const { query, sweep } = postgres.tables("guard", MIGRATIONS);
  return {
    get: grouped(async (ids: string[]) => {
      const rows = await query<{ position: number; failure: string; count: number; seconds_left: number }>(GET, ids);
      return ids.map((_, index) => {
        const row = rows.find(({ position }) => position === index + 1);
        return row && { ...JSON.parse(row.failure), count: row.count, seconds_left: row.seconds_left };
      });
    }),
    async add(id, { seconds_left, ...failure }) {
      await sweep("toolrail_streaks");
      await query(ADD, id, failure.scopes, failure.version, failure.signature, failure, seconds_left * 1000);
    },
    clear: async (id) => void (await query("DELETE FROM toolrail_streaks WHERE id = $1", id)),
    clearScope: grouped(async (scopes: string[]) => {
      await query("DELETE FROM toolrail_streaks WHERE scopes && $1", [...new Set(scopes)]);
      return scopes.map(() => undefined);
    }),
  };
}
