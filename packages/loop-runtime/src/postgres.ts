import { NOW, type Postgres } from "@toolrail/postgres";
import { type Delivery, type DeliveryStore, KEEP_MS, type KeptDelivery, LEASE_MS } from "./deliveries.ts";

const MIGRATIONS = [
  `CREATE TABLE toolrail_deliveries (
     webhook text COLLATE "C" NOT NULL, digest text COLLATE "C" NOT NULL, id text COLLATE "C",
     expires_at float8 NOT NULL, is_taken boolean NOT NULL, delivery text, run_id text,
     position bigint GENERATED ALWAYS AS IDENTITY,
     PRIMARY KEY (webhook, digest), UNIQUE (webhook, id)
   );
   CREATE INDEX ON toolrail_deliveries (webhook, position) WHERE NOT is_taken;
   CREATE INDEX ON toolrail_deliveries (expires_at);`,
  "ALTER TABLE toolrail_deliveries ADD COLUMN lease_until float8 NOT NULL DEFAULT 0",
];

const WAITING = "FROM toolrail_deliveries WHERE webhook = $1 AND NOT is_taken";
const FIND = "SELECT run_id FROM toolrail_deliveries WHERE webhook = $1 AND (digest = $2 OR id = $3)";
const INSERT = `INSERT INTO toolrail_deliveries VALUES ($1, $2, $3, coalesce($4, ${NOW}) + ${KEEP_MS}, $5, $6, $7)
  ON CONFLICT DO NOTHING RETURNING digest`;
const TAKE = `UPDATE toolrail_deliveries SET lease_until = ${NOW} + ${LEASE_MS}
  WHERE webhook = $1 AND digest = (SELECT digest ${WAITING} ORDER BY position LIMIT 1)
    AND NOT is_taken AND lease_until <= ${NOW}
  RETURNING delivery`;

/** Webhook deliveries in PostgreSQL. `restore` copies one from another store, and gives false if it is here already. */
export function postgresDeliveries(
  postgres: Postgres,
): DeliveryStore & { restore(kept: KeptDelivery): Promise<boolean> } {
  const { query, sweep } = postgres.tables("deliveries", MIGRATIONS);
  const change = async (text: string, { webhook, digest }: Delivery, ...values: unknown[]) =>
    void (await query(`${text} WHERE webhook = $1 AND digest = $2`, webhook, digest, ...values));
  const restore = async ({ delivery, received_at, is_taken = false, run_id }: KeptDelivery) => {
    const { webhook, digest, id } = delivery;
    return (await query(INSERT, webhook, digest, id, received_at, is_taken, delivery, run_id)).length === 1;
  };

  return {
    restore,
    async find({ webhook, digest, id }) {
      const [row] = await query<{ run_id: string | null }>(FIND, webhook, digest, id);
      return row && { run_id: row.run_id ?? undefined };
    },
    add: (delivery) => sweep("toolrail_deliveries").then(() => restore({ delivery })),
    countWaiting: async (webhook) =>
      (await query<{ count: number }>(`SELECT count(*)::integer AS count ${WAITING}`, webhook))[0]?.count ?? 0,
    async take(webhook) {
      const [row] = await query<{ delivery: string }>(TAKE, webhook);
      return row && JSON.parse(row.delivery);
    },
    putBack: (delivery) => change("UPDATE toolrail_deliveries SET lease_until = 0", delivery),
    markStarted: (delivery, runId) =>
      change("UPDATE toolrail_deliveries SET is_taken = true, delivery = NULL, run_id = $3", delivery, runId),
    forget: (delivery) => change("DELETE FROM toolrail_deliveries", delivery),
  };
}
