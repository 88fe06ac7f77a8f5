export { sqliteContinuations } from "./stores/sqlite-continuations.ts";
