import Sqlite from "better-sqlite3";

const DAY_MS = 24 * 60 * 60 * 1000;

// A million commits would take most of an hour, so the rows go in by SQL, as copies of one that the ledger wrote.
// One in ten is undone, and they belong to ten callers. Keys are random, which is the worst case for their index.
const COPIES = `
  WITH RECURSIVE numbers (n) AS (SELECT @first UNION ALL SELECT n + 1 FROM numbers WHERE n < @last),
  fresh AS MATERIALIZED (
    SELECT printf('%s%012d', @prefix, n) AS id, 'agent-' || (n / 10 % 10) AS caller, hex(randomblob(16)) AS key,
      iif(n % 10, 'succeeded', 'undone') AS state FROM numbers)
  INSERT INTO writes
  SELECT fresh.id, fresh.caller, fresh.key, model.fingerprint, NULL, fresh.state, model.revision, @due,
    json_set(model.record, '$.id', fresh.id, '$.caller', fresh.caller, '$.key', fresh.key, '$.state', fresh.state,
      '$.created_at', @made),
    NULL, NULL
  FROM (SELECT * FROM writes WHERE id = @prefix) AS model, fresh`;

/** Brings a ledger up to `rows` rows. The new ones are a day old, and sort straight after their model, `modelId`. */
export function fillLedger(file: string, modelId: string, rows: number): void {
  const database = new Sqlite(file);
  database.pragma("cache_size = -500000");
  const count = Number(database.prepare("SELECT count(*) FROM writes").pluck().get());
  const times = { made: BigInt(Date.now() - DAY_MS), due: BigInt(Date.now() + 29 * DAY_MS) };
  const values = { first: BigInt(count + 1), last: BigInt(rows), ...times };
  database.prepare(COPIES).run({ ...values, prefix: modelId });
  database.pragma("wal_checkpoint(TRUNCATE)");
  database.close();
}
