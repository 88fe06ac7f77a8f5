import { lazyDatabase } from "@toolrail/sqlite";
import type { Approval, ApprovalStore } from "./approvals.ts";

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
];

/** Approvals in a SQLite file, so that a person can answer from another process. */
export function sqliteApprovals(file: string): ApprovalStore & { close(): void } {
  const { sql, transaction, close } = lazyDatabase(file, { migrations: MIGRATIONS });
  const pendingWhere = (condition: string, ...values: unknown[]): Approval[] =>
    sql<{ approval: string }>(
      `SELECT approval FROM approvals WHERE NOT is_granted AND expires_at > ? AND ${condition} ORDER BY rowid`,
    )
      .all(Date.now(), ...values)
      .map(({ approval }) => JSON.parse(approval));

  return {
    ask: async (approval, seconds) =>
      transaction(() => {
        const { id, caller, fingerprint } = approval;
        const [earlier] = pendingWhere("caller = ? AND fingerprint = ?", caller, fingerprint);
        if (earlier) return earlier;
        sql("DELETE FROM approvals WHERE expires_at <= ?").run(Date.now());
        sql("INSERT INTO approvals VALUES (?, ?, ?, 0, ?, ?)").run(
          id,
          caller,
          fingerprint,
          Date.now() + seconds * 1000,
          JSON.stringify(approval),
        );
        return approval;
      }),
    pending: async (id, caller) => pendingWhere("id = coalesce(?, id) AND caller = coalesce(?, caller)", id, caller),
    async answer(id, seconds) {
      const update = sql(
        "UPDATE approvals SET is_granted = 1, expires_at = ? WHERE id = ? AND NOT is_granted AND expires_at > ?",
      );
      return update.run(Date.now() + seconds * 1000, id, Date.now()).changes === 1;
    },
    async take(caller, fingerprint) {
      const granted =
        "SELECT id FROM approvals WHERE caller = ? AND fingerprint = ? AND is_granted AND expires_at > ? LIMIT 1";
      const take = sql<{ id: string }>(`DELETE FROM approvals WHERE id = (${granted}) RETURNING id`);
      return take.all(caller, fingerprint, Date.now())[0]?.id;
    },
    refuse: async (caller, marks, seconds) =>
      transaction(() => {
        sql("DELETE FROM refusals WHERE expires_at <= ?").run(Date.now());
        const put = sql("INSERT OR REPLACE INTO refusals SELECT ?, value, ? FROM json_each(?)");
        put.run(caller, Date.now() + seconds * 1000, JSON.stringify(marks));
      }),
    refused: async (caller, marks) =>
      sql<{ mark: string }>(
        "SELECT mark FROM refusals WHERE caller = ? AND mark IN (SELECT value FROM json_each(?)) AND expires_at > ?",
      )
        .all(caller, JSON.stringify(marks), Date.now())
        .map(({ mark }) => mark),
    close,
  };
}
