import { NOW, type Postgres } from "@toolrail/postgres";
import type { ContinuationStore } from "./continuations.ts";

const MIGRATIONS = [
  `CREATE TABLE toolrail_continuations (
     token text COLLATE "C" PRIMARY KEY, continuation text NOT NULL, caller text NOT NULL, expires_at float8 NOT NULL
   );
   CREATE INDEX ON toolrail_continuations (expires_at);`,
];

const PUT = `INSERT INTO toolrail_continuations SELECT *, $3, ${NOW} + $4 FROM unnest($1::text[], $2::text[])`;
const GET = `SELECT continuation FROM toolrail_continuations WHERE token = $1 AND caller = $2 AND expires_at > ${NOW}`;

/** Continuations in PostgreSQL, so that one machine can continue from another's result. */
export function postgresContinuations(postgres: Postgres): ContinuationStore {
  const { query, sweep } = postgres.tables("continuations", MIGRATIONS);
  return {
    async put(caller, byToken, seconds) {
      await sweep("toolrail_continuations");
      await query(PUT, [...byToken.keys()], [...byToken.values()], caller, seconds * 1000);
    },
    async get(caller, token) {
      const [row] = await query<{ continuation: string }>(GET, token, caller);
      return row && JSON.parse(row.continuation);
    },
  };
}
