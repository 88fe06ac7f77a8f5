import type { Database } from "@toolrail/sqlite";

/** Caches the result of `make` until this process or another changes the database. */
export function cacheUntilChanged<Value>(database: Database, make: () => Value): () => Value {
  const readVersion = database
    .prepare("SELECT data_version || ' ' || total_changes() FROM pragma_data_version")
    .pluck();
  let last: { version: unknown; value: Value } | undefined;
  return () => {
    const version = readVersion.get();
    if (!last || last.version !== version) last = { version, value: make() };
    return last.value;
  };
}
