import { join } from "node:path";
import { lazyDatabase } from "@toolrail/sqlite";

export const KEEP_MS = 365 * 24 * 60 * 60 * 1000;

const MIGRATIONS = [
  `CREATE TABLE deliveries (
     webhook TEXT NOT NULL, digest TEXT NOT NULL, id TEXT, received_at INTEGER NOT NULL,
     is_taken INTEGER NOT NULL DEFAULT 0, payload TEXT, run_id TEXT,
     UNIQUE (webhook, digest), UNIQUE (webhook, id)
   ) STRICT;
   CREATE INDEX deliveries_waiting ON deliveries (webhook) WHERE is_taken = 0;
   CREATE INDEX deliveries_by_age ON deliveries (received_at);`,
];

/** `digest` is of the signed body; `id` is the sender's own, if it gave one. */
export type Delivery = { webhook: string; digest: string; id?: string; payload: unknown };

/** A delivery with what a store knows of it. */
export type KeptDelivery = { delivery: Delivery; received_at?: number; is_taken?: boolean; run_id?: string };

type KeptRow = Record<"webhook" | "digest", string> &
  Record<"received_at" | "is_taken", number> &
  Record<"id" | "payload" | "run_id", string | null>;

/** Each webhook's deliveries: those that wait, in order, and a year's record of those that started a run. */
export type DeliveryStore = {
  /** The earlier delivery that has this one's digest or id. */
  find(delivery: Delivery): Promise<{ run_id?: string } | undefined>;
  /** False if there is such an earlier one. */
  add(delivery: Delivery): Promise<boolean>;
  countWaiting(webhook: string): Promise<number>;
  /** The oldest that waits, which no other process can then take. */
  take(webhook: string): Promise<Delivery | undefined>;
  putBack(delivery: Delivery): Promise<void>;
  markStarted(delivery: Delivery, runId: string): Promise<void>;
  forget(delivery: Delivery): Promise<void>;
  close(): void;
};

export function sqliteDeliveries(folder: string): DeliveryStore & { all(): Iterable<KeptDelivery> } {
  const { sql, close } = lazyDatabase(join(folder, "deliveries.db"), { migrations: MIGRATIONS });
  const get = <Row>(text: string, ...values: unknown[]) => sql<Row>(text).get(...values);
  const run = (text: string, ...values: unknown[]) => sql(text).run(...values).changes;
  const change = async (sql: string, { webhook, digest }: Delivery, ...values: unknown[]) =>
    void run(`${sql} WHERE webhook = ? AND digest = ?`, ...values, webhook, digest);
  const WAITING = "FROM deliveries WHERE webhook = ? AND is_taken = 0";

  return {
    *all() {
      for (const row of sql<KeptRow>("SELECT * FROM deliveries ORDER BY rowid").iterate()) {
        const { webhook, digest, id, payload, received_at, is_taken, run_id } = row;
        const delivery = { webhook, digest, id: id ?? undefined, payload: payload && JSON.parse(payload) };
        yield { delivery, received_at, is_taken: is_taken === 1, run_id: run_id ?? undefined };
      }
    },
    async find({ webhook, digest, id }) {
      const sql = "SELECT run_id FROM deliveries WHERE webhook = ? AND (digest = ? OR id = ?)";
      const row = get<{ run_id: string | null }>(sql, webhook, digest, id);
      return row && { run_id: row.run_id ?? undefined };
    },
    async add({ webhook, digest, id, payload }) {
      run("DELETE FROM deliveries WHERE received_at < ?", Date.now() - KEEP_MS);
      const sql = "INSERT OR IGNORE INTO deliveries (webhook, digest, id, received_at, payload) VALUES (?, ?, ?, ?, ?)";
      return run(sql, webhook, digest, id, Date.now(), JSON.stringify(payload)) > 0;
    },
    countWaiting: async (webhook) => get<{ count: number }>(`SELECT count(*) AS count ${WAITING}`, webhook)?.count ?? 0,
    async take(webhook) {
      const sql = `UPDATE deliveries SET is_taken = 1 WHERE rowid = (SELECT min(rowid) ${WAITING}) RETURNING digest, id, payload`;
      const row = get<{ digest: string; id: string | null; payload: string }>(sql, webhook);
      return row && { webhook, digest: row.digest, id: row.id ?? undefined, payload: JSON.parse(row.payload) };
    },
    putBack: (delivery) => change("UPDATE deliveries SET is_taken = 0", delivery),
    markStarted: (delivery, runId) => change("UPDATE deliveries SET payload = NULL, run_id = ?", delivery, runId),
    forget: (delivery) => change("DELETE FROM deliveries", delivery),
    close,
  };
}
