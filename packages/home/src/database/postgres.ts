import { postgresTaskStore } from "@toolrail/a2a-adapter/postgres";
import { postgresStores } from "@toolrail/gateway/postgres";
import { postgresDeliveries } from "@toolrail/loop-runtime/postgres";
import { openPostgres } from "@toolrail/postgres";
import { postgresCopies } from "./copies.ts";

/** Everything that replicas share. */
export type SharedStores = ReturnType<typeof sharedStores>;

export function sharedStores(url: string) {
  const postgres = openPostgres(url);
  return {
    ...postgresStores(postgres),
    tasks: postgresTaskStore(postgres),
    deliveries: postgresDeliveries(postgres),
    copies: postgresCopies(postgres),
    close: postgres.close,
  };
}
