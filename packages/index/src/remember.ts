import type { Database } from "@toolrail/sqlite";

/** Gives what `make` returns, and calls it again only after this process or another has changed the database. */
export function remember<Value>(database: Database, make: () => Value): () => Value {
  const versionNow = database.prepare("SELECT data_version || ' ' || total_changes() FROM pragma_data_version").pluck();
  let last: { version: unknown; value: Value } | undefined;
  return () => {
    const version = versionNow.get();
    if (!last || last.version !== version) last = { version, value: make() };
    return last.value;
  };
}
