export { NOW, openPostgres, type Postgres, type Tables } from "./open.ts";
export type { Query } from "./query.ts";
