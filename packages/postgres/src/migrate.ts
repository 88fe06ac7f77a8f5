import { ToolrailError } from "@toolrail/error-shape";
import type { Query } from "./query.ts";

/** Brings one store's tables up to date. `query` must be in a transaction that holds the migration lock. */
export async function migrate(query: Query, store: string, migrations: readonly string[]): Promise<void> {
  await query("CREATE TABLE IF NOT EXISTS toolrail_versions (store text PRIMARY KEY, version integer NOT NULL)");
  const [row] = await query<{ version: number }>("SELECT version FROM toolrail_versions WHERE store = $1", store);
  const version = row?.version ?? 0;
  if (version === migrations.length) return;
  if (version > migrations.length) {
    throw new ToolrailError(
      "DATA_TOO_NEW",
      `The database has format version ${version} of ${store}, and this release reads up to ${migrations.length}`,
      "Upgrade Toolrail. The database has not been changed.",
    );
  }
  for (const script of migrations.slice(version)) await query(script);
  const record = "INSERT INTO toolrail_versions VALUES ($1, $2) ON CONFLICT (store) DO UPDATE SET version = $2";
  await query(record, store, migrations.length);
}
