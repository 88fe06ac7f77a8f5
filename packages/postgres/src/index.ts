export { grouped } from "./grouped.ts";
export { NOW, openPostgres, type Postgres, type Tables } from "./open.ts";
export { type Query, verbatim } from "./query.ts";
