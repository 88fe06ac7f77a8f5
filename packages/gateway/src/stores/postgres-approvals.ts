import { NOW, type Postgres, type Query, verbatim } from "@toolrail/postgres";
import { type Approval, type ApprovalStore, DECISION_MS, type Decision, hasRoom } from "./approvals.ts";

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
  `CREATE TABLE toolrail_decisions (
     id text COLLATE "C" PRIMARY KEY, caller text COLLATE "C" NOT NULL, state text NOT NULL,
     expires_at float8 NOT NULL, decision text NOT NULL
   );
   CREATE INDEX ON toolrail_decisions (expires_at);
   CREATE TABLE toolrail_notices (subject text COLLATE "C" PRIMARY KEY, expires_at float8 NOT NULL);`,
];

const IS_PENDING = `NOT is_granted AND expires_at > ${NOW}`;
const PENDING_BYTES = `SELECT sum(octet_length(approval))::float8 AS bytes FROM toolrail_approvals
  WHERE caller = $1 AND ${IS_PENDING}`;
const INSERT = `INSERT INTO toolrail_approvals VALUES ($1, $2, $3, false, ${NOW} + $4, $5)`;
const ANSWER = `WITH answered AS (
    UPDATE toolrail_approvals SET is_granted = $2::float8 > 0, expires_at = sign($2) * (${NOW} + $2)
    WHERE id = $1 AND ${IS_PENDING} RETURNING id, caller
  ), kept AS (
    INSERT INTO toolrail_decisions SELECT id, caller, $3::text, ${NOW} + ${DECISION_MS}, $4 FROM answered WHERE $3 IS NOT NULL
  ) SELECT id FROM answered`;
/** Deletes one granted approval, and gives its decision the state `$1`. */
const endGrant = (condition: string) => `WITH ended AS (
    DELETE FROM toolrail_approvals WHERE id = (
      SELECT id FROM toolrail_approvals WHERE ${condition} AND is_granted AND expires_at > ${NOW}
      LIMIT 1 FOR UPDATE SKIP LOCKED
    ) RETURNING id
  ), kept AS (UPDATE toolrail_decisions SET state = $1 WHERE id IN (SELECT id FROM ended)) SELECT id FROM ended`;
const TAKE = endGrant("caller = $2 AND fingerprint = $3");
const WITHDRAW = endGrant("id = $2");
const DECISIONS = `SELECT state, decision FROM toolrail_decisions
  WHERE expires_at > ${NOW} AND caller = coalesce($2, caller) ORDER BY expires_at DESC LIMIT $1`;
const CLAIM_NOTICE = `INSERT INTO toolrail_notices VALUES ($1, ${NOW} + $2) ON CONFLICT (subject)
  DO UPDATE SET expires_at = excluded.expires_at WHERE $3 OR toolrail_notices.expires_at <= ${NOW} RETURNING subject`;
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
      return exclusively([caller], async (locked) => {
        const [earlier] = await pendingWhere(locked, "caller = $1 AND fingerprint = $2", caller, fingerprint);
        if (earlier) return earlier;
        const json = JSON.stringify(approval);
        const [pending] = await locked<{ bytes: number }>(PENDING_BYTES, caller);
        if (!hasRoom(pending?.bytes ?? 0, json)) return undefined;
        await locked(INSERT, id, caller, fingerprint, seconds * 1000, verbatim(json));
        return approval;
      });
    },
    pending: (id, caller) => pendingWhere(query, "id = coalesce($1, id) AND caller = coalesce($2, caller)", id, caller),
    async answer(id, seconds, decision) {
      if (decision) await sweep("toolrail_decisions");
      return (await query(ANSWER, id, seconds * 1000, decision?.state, decision)).length === 1;
    },
    take: async (caller, fingerprint) => (await query<{ id: string }>(TAKE, "used", caller, fingerprint))[0]?.id,
    withdraw: async (id) => (await query(WITHDRAW, "withdrawn", id)).length === 1,
    async decisions(limit, caller) {
      const rows = await query<{ state: Decision["state"]; decision: string }>(DECISIONS, limit, caller);
      return rows.map(({ state, decision }) => ({ ...JSON.parse(decision), state }));
    },
    async refuse(caller, marks, seconds) {
      await sweep("toolrail_refusals");
      await query(REFUSE, caller, marks, seconds * 1000);
    },
    refused: async (caller, marks) => (await query<{ mark: string }>(REFUSED, caller, marks)).map(({ mark }) => mark),
    async claimNotice(subject, seconds, isRenewal = false) {
      await sweep("toolrail_notices");
      return (await query(CLAIM_NOTICE, subject, seconds * 1000, isRenewal)).length === 1;
    },
  };
}

async function pendingWhere(query: Query, condition: string, ...values: unknown[]): Promise<Approval[]> {
  const text = `SELECT approval FROM toolrail_approvals WHERE ${IS_PENDING} AND ${condition} ORDER BY position`;
  return (await query<{ approval: string }>(text, ...values)).map(({ approval }) => JSON.parse(approval));
}
