export { postgresTaskStore } from "./tasks/postgres-store.ts";
