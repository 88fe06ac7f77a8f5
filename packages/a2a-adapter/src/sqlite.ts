export { sqliteTaskStore } from "./tasks/sqlite-store.ts";
