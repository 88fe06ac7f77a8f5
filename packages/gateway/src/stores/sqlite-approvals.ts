import { asyncDatabase } from "@toolrail/sqlite";
import { type Approval, type ApprovalStore, DECISION_MS, type Decision, hasRoom } from "./approvals.ts";

const MIGRATIONS = [
  `CREATE TABLE approvals (
     id TEXT PRIMARY KEY, caller TEXT NOT NULL, fingerprint TEXT NOT NULL,
     is_granted INTEGER NOT NULL, expires_at INTEGER NOT NULL, approval TEXT NOT NULL
   ) STRICT;
   CREATE INDEX approvals_by_request ON approvals (caller, fingerprint);
   CREATE INDEX approvals_by_expiry ON approvals (expires_at);`,
  `CREATE TABLE refusals (
     caller TEXT NOT NULL, mark TEXT NOT NULL, expires_at INTEGER NOT NULL, PRIMARY KEY (caller, mark)
   ) STRICT;
   CREATE INDEX refusals_by_expiry ON refusals (expires_at);`,
  `CREATE TABLE decisions (
     id TEXT PRIMARY KEY, caller TEXT NOT NULL, state TEXT NOT NULL, expires_at INTEGER NOT NULL, decision TEXT NOT NULL
   ) STRICT;
   CREATE INDEX decisions_by_expiry ON decisions (expires_at);
   CREATE TABLE notices (subject TEXT PRIMARY KEY, expires_at INTEGER NOT NULL) STRICT;`,
];

const PENDING_BYTES = `SELECT sum(octet_length(approval)) AS bytes FROM approvals
  WHERE caller = ? AND NOT is_granted AND expires_at > ?`;

/** Approvals in a SQLite file, so that a person can answer from another process. */
export function sqliteApprovals(file: string): ApprovalStore & { close(): void } {
  const { sql, read, write, close } = asyncDatabase(file, { migrations: MIGRATIONS });
  const pendingWhere = (condition: string, ...values: unknown[]): Approval[] =>
    sql<{ approval: string }>(
      `SELECT approval FROM approvals WHERE NOT is_granted AND expires_at > ? AND ${condition} ORDER BY rowid`,
    )
      .all(Date.now(), ...values)
      .map(({ approval }) => JSON.parse(approval));
  /** Deletes one granted approval, and gives its id. */
  const endGrant = (state: Decision["state"], condition: string, ...values: unknown[]) =>
    write(() => {
      const granted = `SELECT id FROM approvals WHERE is_granted AND expires_at > ? AND ${condition} LIMIT 1`;
      const end = sql<{ id: string }>(`DELETE FROM approvals WHERE id = (${granted}) RETURNING id`);
      const id = end.all(Date.now(), ...values)[0]?.id;
      if (id) sql("UPDATE decisions SET state = ? WHERE id = ?").run(state, id);
      return id;
    });

  return {
    ask: (approval, seconds) =>
      write(() => {
        const { id, caller, fingerprint } = approval;
        const [earlier] = pendingWhere("caller = ? AND fingerprint = ?", caller, fingerprint);
        if (earlier) return earlier;
        const json = JSON.stringify(approval);
        if (!hasRoom(sql<{ bytes: number }>(PENDING_BYTES).get(caller, Date.now())?.bytes ?? 0, json)) return undefined;
        sql("DELETE FROM approvals WHERE expires_at <= ?").run(Date.now());
        sql("INSERT INTO approvals VALUES (?, ?, ?, 0, ?, ?)").run(
          id,
          caller,
          fingerprint,
          Date.now() + seconds * 1000,
          json,
        );
        return approval;
      }),
    pending: (id, caller) =>
      read(() => pendingWhere("id = coalesce(?, id) AND caller = coalesce(?, caller)", id, caller)),
    answer: (id, seconds, decision) =>
      write(() => {
        const now = Date.now();
        const update = sql(
          "UPDATE approvals SET is_granted = 1, expires_at = ? WHERE id = ? AND NOT is_granted AND expires_at > ?",
        );
        const isAnswered = update.run(now + seconds * 1000, id, now).changes === 1;
        if (isAnswered && decision) {
          sql("DELETE FROM decisions WHERE expires_at <= ?").run(now);
          const row = [id, decision.caller, decision.state, now + DECISION_MS, JSON.stringify(decision)];
          sql("INSERT INTO decisions VALUES (?, ?, ?, ?, ?)").run(row);
        }
        return isAnswered;
      }),
    take: (caller, fingerprint) => endGrant("used", "caller = ? AND fingerprint = ?", caller, fingerprint),
    withdraw: async (id) => (await endGrant("withdrawn", "id = ?", id)) !== undefined,
    decisions: (limit, caller) =>
      read(() =>
        sql<{ state: Decision["state"]; decision: string }>(
          `SELECT state, decision FROM decisions WHERE expires_at > ? AND caller = coalesce(?, caller)
         ORDER BY expires_at DESC, rowid DESC LIMIT ?`,
        )
          .all(Date.now(), caller, limit)
          .map(({ state, decision }) => ({ ...JSON.parse(decision), state })),
      ),
    refuse: (caller, marks, seconds) =>
      write(() => {
        sql("DELETE FROM refusals WHERE expires_at <= ?").run(Date.now());
        const put = sql("INSERT OR REPLACE INTO refusals SELECT ?, value, ? FROM json_each(?)");
        put.run(caller, Date.now() + seconds * 1000, JSON.stringify(marks));
      }),
    refused: (caller, marks) =>
      read(() =>
        sql<{ mark: string }>(
          "SELECT mark FROM refusals WHERE caller = ? AND mark IN (SELECT value FROM json_each(?)) AND expires_at > ?",
        )
          .all(caller, JSON.stringify(marks), Date.now())
          .map(({ mark }) => mark),
      ),
    claimNotice: (subject, seconds, isRenewal) =>
      write(() => {
        sql("DELETE FROM notices WHERE expires_at <= ? OR subject = ?").run(Date.now(), isRenewal ? subject : null);
        return (
          sql("INSERT OR IGNORE INTO notices VALUES (?, ?)").run(subject, Date.now() + seconds * 1000).changes === 1
        );
      }),
    close,
  };
}
