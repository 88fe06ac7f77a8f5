import { NOW, type Postgres, type Query, verbatim } from "@toolrail/postgres";
import { type ContinuationStore, deserialize, MAX_CALLER_BYTES, serialize } from "./continuations.ts";

const MIGRATIONS = [
  `CREATE TABLE toolrail_continuations (
     token text COLLATE "C" PRIMARY KEY, continuation text NOT NULL, caller text NOT NULL, expires_at float8 NOT NULL
   );
   CREATE INDEX ON toolrail_continuations (expires_at);`,
  // `caller_bytes` is a running total of what the row's caller has stored, up to and including its `put`.
  `ALTER TABLE toolrail_continuations ADD COLUMN caller_bytes bigint NOT NULL DEFAULT 0;
   CREATE INDEX toolrail_continuations_by_caller ON toolrail_continuations (caller, caller_bytes);`,
];

/** Puts that run together count as one unless they hold a lock, which is worth its round trips only for a large one. */
const MIN_LOCKED_BYTES = 4096;

const PUT = `WITH total AS (SELECT coalesce(max(caller_bytes), 0) + $5 AS bytes FROM toolrail_continuations WHERE caller = $3),
  evicted AS (
    DELETE FROM toolrail_continuations WHERE ctid = ANY (ARRAY(
      SELECT ctid FROM toolrail_continuations
      WHERE caller = $3 AND caller_bytes <= (SELECT bytes FROM total) - ${MAX_CALLER_BYTES} FOR UPDATE SKIP LOCKED
    ))
  )
  INSERT INTO toolrail_continuations
  SELECT *, $3, ${NOW} + $4, (SELECT bytes FROM total) FROM unnest($1::text[], $2::text[])`;
const GET = `SELECT continuation FROM toolrail_continuations WHERE token = $1 AND caller = $2 AND expires_at > ${NOW}`;

/** Continuations in PostgreSQL, so that one machine can continue from another's result. */
export function postgresContinuations(postgres: Postgres): ContinuationStore {
  const { query, exclusively, sweep } = postgres.tables("continuations", MIGRATIONS);
  return {
    async put(caller, byToken, seconds) {
      await sweep("toolrail_continuations");
      const { texts, bytes } = await serialize(caller, byToken);
      const put = (run: Query) =>
        run(PUT, [...texts.keys()], [...texts.values()].map(verbatim), caller, seconds * 1000, bytes);
      await (bytes < MIN_LOCKED_BYTES ? put(query) : exclusively([caller], put));
    },
    async get(caller, token) {
      const [row] = await query<{ continuation: string }>(GET, token, caller);
      return row && deserialize(row.continuation);
    },
  };
}
