import { join } from "node:path";
import { asyncDatabase } from "@toolrail/sqlite";

/** How long a delivery is remembered, so that a repeat starts no second run. */
export const KEEP_MS = 365 * 24 * 60 * 60 * 1000;

/** How long a taken delivery is reserved. This is far longer than starting a run takes. */
export const LEASE_MS = 2 * 60 * 1000;

// `is_taken` is set once a delivery's run has started.
const MIGRATIONS = [
  `CREATE TABLE deliveries (
     webhook TEXT NOT NULL, digest TEXT NOT NULL, id TEXT, received_at INTEGER NOT NULL,
     is_taken INTEGER NOT NULL DEFAULT 0, payload TEXT, run_id TEXT,
     UNIQUE (webhook, digest), UNIQUE (webhook, id)
   ) STRICT;
   CREATE INDEX deliveries_waiting ON deliveries (webhook) WHERE is_taken = 0;
   CREATE INDEX deliveries_by_age ON deliveries (received_at);`,
  "ALTER TABLE deliveries ADD COLUMN lease_until INTEGER NOT NULL DEFAULT 0",
];

const WAITING = "FROM deliveries WHERE webhook = ? AND is_taken = 0";
const FIND = "SELECT run_id FROM deliveries WHERE webhook = ? AND (digest = ? OR id = ?)";
const INSERT = "INSERT OR IGNORE INTO deliveries (webhook, digest, id, received_at, payload) VALUES (?, ?, ?, ?, ?)";
const TAKE = `UPDATE deliveries SET lease_until = ?
  WHERE rowid = (SELECT min(rowid) ${WAITING}) AND lease_until <= ? RETURNING *`;

/** A webhook delivery. `digest` is the hash of the signed body, and `id` is the sender's own id, if it gave one. */
export type Delivery = { webhook: string; digest: string; id?: string; payload: unknown };

/** A delivery with its stored state. */
export type KeptDelivery = { delivery: Delivery; received_at?: number; is_taken?: boolean; run_id?: string };

type Row = Record<"webhook" | "digest", string> &
  Record<"received_at" | "is_taken", number> &
  Record<"id" | "payload" | "run_id", string | null>;

/** Each webhook's deliveries: those that wait, in order, and a year's record of those that started a run. */
export type DeliveryStore = {
  /** The earlier delivery that has this one's digest or id. */
  find(delivery: Delivery): Promise<{ run_id?: string } | undefined>;
  /** Adds a delivery. Gives false if there is an earlier one with its digest or id. */
  add(delivery: Delivery): Promise<boolean>;
  countWaiting(webhook: string): Promise<number>;
  /**
   * Leases the oldest waiting delivery. While that one is leased it gives undefined, which keeps deliveries in order.
   * If the lease expires before `markStarted` or `forget`, the delivery can be taken again.
   */
  take(webhook: string): Promise<Delivery | undefined>;
  putBack(delivery: Delivery): Promise<void>;
  markStarted(delivery: Delivery, runId: string): Promise<void>;
  forget(delivery: Delivery): Promise<void>;
};

/** Webhook deliveries in `deliveries.db` in `folder`. `all` lists them, for copying to another store. */
export function sqliteDeliveries(folder: string): DeliveryStore & { all(): Iterable<KeptDelivery>; close(): void } {
  const { sql, read, write, close } = asyncDatabase(join(folder, "deliveries.db"), { migrations: MIGRATIONS });
  const change = (text: string, { webhook, digest }: Delivery, ...values: unknown[]) =>
    write(() => void sql(`${text} WHERE webhook = ? AND digest = ?`).run(...values, webhook, digest));

  return {
    *all() {
      for (const row of sql<Row>("SELECT * FROM deliveries ORDER BY rowid").iterate()) {
        const { received_at, is_taken, run_id } = row;
        yield { delivery: deliveryIn(row), received_at, is_taken: is_taken === 1, run_id: run_id ?? undefined };
      }
    },
    async find({ webhook, digest, id }) {
      const row = await read(() => sql<Pick<Row, "run_id">>(FIND).get(webhook, digest, id));
      return row && { run_id: row.run_id ?? undefined };
    },
    add: ({ webhook, digest, id, payload }) =>
      write(() => {
        sql("DELETE FROM deliveries WHERE received_at < ?").run(Date.now() - KEEP_MS);
        return sql(INSERT).run(webhook, digest, id, Date.now(), JSON.stringify(payload)).changes > 0;
      }),
    countWaiting: (webhook) =>
      read(() => sql<{ count: number }>(`SELECT count(*) AS count ${WAITING}`).get(webhook)?.count ?? 0),
    async take(webhook) {
      const [row] = await write(() => sql<Row>(TAKE).all(Date.now() + LEASE_MS, webhook, Date.now()));
      return row && deliveryIn(row);
    },
    putBack: (delivery) => change("UPDATE deliveries SET lease_until = 0", delivery),
    markStarted: (delivery, runId) =>
      change("UPDATE deliveries SET is_taken = 1, payload = NULL, run_id = ?", delivery, runId),
    forget: (delivery) => change("DELETE FROM deliveries", delivery),
    close,
  };
}

function deliveryIn({ webhook, digest, id, payload }: Row): Delivery {
  return { webhook, digest, id: id ?? undefined, payload: payload && JSON.parse(payload) };
}
