import { NOW, type Postgres, type Query } from "@toolrail/postgres";
import type { Approval, ApprovalStore } from "./approvals.ts";

const MIGRATIONS = [
  `CREATE TABLE toolrail_approvals (
     id text COLLATE "C" PRIMARY KEY, caller text COLLATE "C" NOT NULL, fingerprint text COLLATE "C" NOT NULL,
     is_granted boolean NOT NULL, expires_at float8 NOT NULL, approval text NOT NULL,
     position bigint GENERATED ALWAYS AS IDENTITY
   );
   CREATE INDEX ON toolrail_approvals (caller, fingerprint);
   CREATE INDEX ON toolrail_approvals (expires_at);`,
  `CREATE TABLE toolrail_refusals (
     caller text COLLATE "C", mark text COLLATE "C", expires_at float8 NOT NULL, PRIMARY KEY (caller, mark)
   );
   CREATE INDEX ON toolrail_refusals (expires_at);`,
];

const IS_PENDING = `NOT is_granted AND expires_at > ${NOW}`;
const INSERT = `INSERT INTO toolrail_approvals VALUES ($1, $2, $3, false, ${NOW} + $4, $5)`;
const ANSWER = `UPDATE toolrail_approvals SET is_granted = $2::float8 > 0, expires_at = sign($2) * (${NOW} + $2)
  WHERE id = $1 AND ${IS_PENDING} RETURNING id`;
const TAKE = `DELETE FROM toolrail_approvals WHERE id = (
    SELECT id FROM toolrail_approvals WHERE caller = $1 AND fingerprint = $2 AND is_granted AND expires_at > ${NOW}
    LIMIT 1 FOR UPDATE SKIP LOCKED
  ) RETURNING id`;
// Rows are inserted in order, so that two refusals with marks in common cannot deadlock.
const REFUSE = `INSERT INTO toolrail_refusals
  SELECT $1, mark, sign($3::float8) * (${NOW} + $3) FROM unnest($2::text[]) AS mark GROUP BY mark ORDER BY mark
  ON CONFLICT (caller, mark) DO UPDATE SET expires_at = excluded.expires_at`;
const REFUSED = `SELECT mark FROM toolrail_refusals WHERE caller = $1 AND mark = ANY ($2) AND expires_at > ${NOW}`;

/** Approvals in PostgreSQL, so that a person can answer on another machine. */
export function postgresApprovals(postgres: Postgres): ApprovalStore {
  const { query, exclusively, sweep } = postgres.tables("approvals", MIGRATIONS);
  return {
    async ask(approval, seconds) {
      const { id, caller, fingerprint } = approval;
      await sweep("toolrail_approvals");
      return exclusively([caller, fingerprint], async (locked) => {
        const [earlier] = await pendingWhere(locked, "caller = $1 AND fingerprint = $2", caller, fingerprint);
        if (!earlier) await locked(INSERT, id, caller, fingerprint, seconds * 1000, approval);
        return earlier ?? approval;
      });
    },
    pending: (id, caller) => pendingWhere(query, "id = coalesce($1, id) AND caller = coalesce($2, caller)", id, caller),
    answer: async (id, seconds) => (await query(ANSWER, id, seconds * 1000)).length === 1,
    take: async (caller, fingerprint) => (await query<{ id: string }>(TAKE, caller, fingerprint))[0]?.id,
    async refuse(caller, marks, seconds) {
      await sweep("toolrail_refusals");
      await query(REFUSE, caller, marks, seconds * 1000);
    },
    refused: async (caller, marks) => (await query<{ mark: string }>(REFUSED, caller, marks)).map(({ mark }) => mark),
  };
}

async function pendingWhere(query: Query, condition: string, ...values: unknown[]): Promise<Approval[]> {
  const text = `SELECT approval FROM toolrail_approvals WHERE ${IS_PENDING} AND ${condition} ORDER BY position`;
  return (await query<{ approval: string }>(text, ...values)).map(({ approval }) => JSON.parse(approval));
}
